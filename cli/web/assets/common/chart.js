// Scores by round. Each series has a shape of its own as well as a colour.

import { html, svg } from "./elements.js";
import { shown } from "./format.js";

const PLOT = { width: 380, height: 236, left: 28, right: 378, top: 24, bottom: 204, inset: 30 };
const MOST_LABELS = 8;
const SHAPES = {
  circle: { symbol: "●", path: "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0" },
  square: { symbol: "■", path: "m-4.5 -4.5h9v9h-9z" },
  cross: { symbol: "✕", path: "m-6 -6l12 12m0 -12l-12 12" },
};

// A series is { name, shape, points: [{ round, score }] }. Crosses are not joined by a line.
export function scoreChart(allSeries, threshold = null) {
  const series = allSeries.filter(({ points }) => points.length);
  const everyPoint = series.flatMap(({ points }) => points);
  const lastRound = Math.max(0, ...everyPoint.map(({ round }) => round));
  const step = Math.ceil((lastRound + 1) / MOST_LABELS);
  const across = PLOT.right - PLOT.left - 2 * PLOT.inset;
  const x = (round) => PLOT.left + PLOT.inset + across * (lastRound ? round / lastRound : 0.5);
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / 10;
  const level = (selector, score) =>
    svg(selector, { x1: PLOT.left, x2: PLOT.right, y1: y(score), y2: y(score) });

  function value({ round, score }, shape) {
    const rivals = series.flatMap((other) =>
      other.shape === shape || other.shape === "cross" ? [] : other.points,
    );
    const isUnder = rivals.some(
      (rival) =>
        rival.round === round && (rival.score > score || (rival.score === score && shape === "circle")),
    );
    return svg(
      "text.value",
      { x: x(round), y: y(score) + (isUnder && score > 1.3 ? 25 : -12) },
      shown(score),
    );
  }

  function drawSeries({ shape, points }) {
    const joined = shape === "cross" ? [] : points;
    return svg(
      `g.${shape}`,
      svg("polyline", { points: joined.map(({ round, score }) => `${x(round)},${y(score)}`).join(" ") }),
      points.map(({ round, score }) =>
        svg("path.point", { d: `M${x(round)} ${y(score)}${SHAPES[shape].path}` }),
      ),
      joined.filter(({ round }) => round % step === 0).map((point) => value(point, shape)),
    );
  }

  const labelledRounds = Array.from({ length: Math.floor(lastRound / step) + 1 }, (_, index) => index * step);
  const roundName = (round) => (round === 0 ? "First" : lastRound < 5 ? `Round ${round}` : `${round}`);
  const inWords = series.map(
    ({ name, points }) => `${name}: ${points.map(({ score }) => shown(score)).join(", ")}.`,
  );
  return html(
    "figure.chart",
    svg(
      "svg",
      {
        viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
        role: "img",
        "aria-label": `Score by round. ${inWords.join(" ")}`,
      },
      [0, 2, 4, 6, 8, 10].map((score) => [
        level("line.grid", score),
        svg("text.scale", { x: PLOT.left - 8, y: y(score) + 5 }, `${score}`),
      ]),
      labelledRounds.map((round) => svg("text", { x: x(round), y: PLOT.height - 8 }, roundName(round))),
      threshold !== null && level("line.threshold", threshold),
      series.map(drawSeries),
    ),
    html(
      "figcaption.row.small",
      series.map(({ name, shape }) => html(`span.${shape}`, `${SHAPES[shape].symbol} ${name}`)),
      threshold !== null && html("span.soft", `- - Threshold ${shown(threshold)}`),
    ),
  );
}
