// The topics that the notes cover, to search and to click.

import { button, fill, html, pageData } from "../common/elements.js";
import { capitalised } from "../common/format.js";

// A folder with a name as short as "ai" is an abbreviation.
const subjectName = (folder) =>
  folder.length === 2 ? folder.toUpperCase() : capitalised(folder.replaceAll("-", " ")) || "Notes";

export const topicButtons = (titles, onChoose) =>
  html(
    "div.buttons.topics",
    titles.map((title) => button(title, () => onChoose(title))),
  );

export function topicList(onChoose) {
  const search = html("input", { type: "search" });
  const subjects = html("div.stack.subjects");
  const total = Object.values(pageData.topics).flat().length;

  function drawSubject([subject, titles]) {
    const name = subjectName(subject);
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = titles.filter((title) =>
      wanted.every((word) => `${name} ${title}`.toLowerCase().includes(word)),
    );
    const summary = html("summary", `${name} (${found.length})`);
    return (
      found.length > 0 &&
      html("details", wanted.length > 0 && { open: "" }, summary, topicButtons(found, onChoose))
    );
  }

  function drawSubjects() {
    const found = Object.entries(pageData.topics).map(drawSubject).filter(Boolean);
    fill(subjects, found.length ? found : html("p.soft", "No topic has that in its name."));
  }

  search.addEventListener("input", drawSubjects);
  drawSubjects();
  return html("div.stack", html("label", `Search the ${total} topics in the notes`, search), subjects);
}
