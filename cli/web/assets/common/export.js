// Take a text out of the page: to the clipboard, or as a file.

import { button, fill, html } from "./elements.js";

export function download(name, text, type = "text/plain") {
  const address = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

// navigator.clipboard needs HTTPS, and a class opens the page over plain HTTP.
function copy(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}

export function exportButtons(fileName, readText) {
  const outcome = html("span.soft.small", { role: "status" });
  return html(
    "div.buttons",
    button("Copy", () => fill(outcome, copy(readText()) ? "Copied." : "This browser would not copy it.")),
    button("Download", () => download(fileName, readText())),
    outcome,
  );
}
