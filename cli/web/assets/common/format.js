// Numbers and names, as the pages write them.

// Rounded down, so that a score shown as 8.0 has really reached 8.
export const shown = (score) => (Math.floor(score * 10 + 1e-6) / 10).toFixed(1);
export const percent = (share) => `${Math.round(share * 100)}%`;
export const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const clockTime = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

export function duration(seconds) {
  if (seconds < 1) return "less than a second";
  return seconds < 120 ? counted(Math.round(seconds), "second") : counted(Math.round(seconds / 60), "minute");
}
