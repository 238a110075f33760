// The report opens on the result of the run that is stored in its page.

import { byId, fill, html, pageData } from "./common/elements.js";
import { RunView } from "./run/view.js";

const view = new RunView({ titleTag: "h1" });
const date = pageData.session_metadata.timestamp.slice(0, 16).replace("T", " ");
fill(byId("report"), view.element, html("p.soft.small", date));
view.show(pageData);
view.player.goTo(Infinity);
