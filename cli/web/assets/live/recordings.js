// Recorded runs of a real model, which need no key to watch.

import { button, byId, fill, html, pageData, showMessage } from "../common/elements.js";
import { fetchRecording } from "./server.js";

// `onOpen` gets a visit with no form, as a recording cannot be run again.
export function setUpRecordings(onOpen) {
  const open = async (name) => {
    try {
      onOpen({ id: name, run: await fetchRecording(name), seconds: null });
      showMessage(byId("error"));
    } catch (error) {
      showMessage(byId("error"), error.message);
    }
  };
  const item = ([name, title]) =>
    html(
      "li",
      button(title, () => open(name)),
    );
  fill(byId("recording-list"), Object.entries(pageData.recordings).map(item));
  byId("recordings").hidden = !byId("recording-list").hasChildNodes();
}
