// What the improver did to a text: each edit and each move in its place, with its reason.
// The pieces come from cli/web/revision.py.

import { explainedOnTap } from "../common/callout.js";
import { html } from "../common/elements.js";
import { note, noteList, pin } from "../common/findings.js";
import { counted } from "../common/format.js";

const flattened = (pieces) => pieces.flatMap((piece) => [piece, ...flattened(piece.pieces ?? [])]);

export function revisionSummary(pieces) {
  const count = (kind) => flattened(pieces).filter((piece) => piece.kind === kind).length;
  const actions = [
    count("edit") && `makes ${counted(count("edit"), "edit")}`,
    count("moved") && `moves ${counted(count("moved"), "paragraph")}`,
  ];
  return actions.filter(Boolean).join(" and ") || "changes nothing";
}

export function revisionView(pieces) {
  const reasons = [...new Set(flattened(pieces).map(({ reason }) => reason))].filter(Boolean);
  const reasonPin = (reason) => pin(reasons.indexOf(reason) + 1);
  const reasonNote = (reason) => note(reasonPin(reason), reason);
  const explained = (reason, ...contents) =>
    reason
      ? explainedOnTap(html("span.explained", contents, reasonPin(reason)), () => reasonNote(reason))
      : contents;

  function draw({ kind, text, old, reason, pieces: inside }) {
    if (kind === "kept") return text;
    if (kind === "gap") return html("span.gap", explained(reason, `Moved from here: “${old}”`));
    if (kind === "moved")
      return html("span.moved", html("b", explained(reason, "Moved here")), inside.map(draw));
    const added = text.trimEnd() || (text.includes("\n") ? "¶" : text);
    const rest = added === text ? "" : text.slice(text.trimEnd().length);
    return [explained(reason, old && html("del", old), added && html("ins", added)), rest];
  }

  return {
    text: html("div.text", { dir: "auto" }, pieces.map(draw)),
    notes: reasons.length ? noteList(reasons.map(reasonNote)) : html("p.soft", "No reasons were recorded."),
  };
}
