// Lint one file with harper.js, and print each finding with its suggestions, as `score` does.
// Usage: node with_harper.mjs PATH_OF_THE_HARPER_PACKAGE FILE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(folder, "dist", name)));
const [{ LocalLinter }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);

for (const lint of await new LocalLinter({ binary }).lint(readFileSync(file, "utf8"))) {
  const suggestions = lint.suggestions().map((each) => each.get_replacement_text());
  console.log(lint.span().start, lint.message(), suggestions.join(" | "));
}
