// Lint one file with harper.js, and print each finding with its suggestions as a line of JSON.
// Usage: node with_harper.mjs PATH_OF_THE_HARPER_PACKAGE FILE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(folder, "dist", name)));
const [{ LocalLinter, SuggestionKind }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);

for (const lint of await new LocalLinter({ binary }).lint(readFileSync(file, "utf8"))) {
  const { start, end } = lint.span();
  const mend = (each) => (each.kind() === SuggestionKind.InsertAfter ? lint.get_problem_text() : "") + each.get_replacement_text();
  console.log(JSON.stringify({ start, end, message: lint.message(), suggestions: lint.suggestions().map(mend) }));
}
