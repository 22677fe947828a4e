// The rest of the editor page, which first-draw.js loads once the graph is shown.
import { mountBalance } from "../balance/main.js";
import { connect } from "../document/connect.js";
import { mountMap } from "../map/main.js";
import "../page/widgets.js";
import { mountProject } from "../project/main.js";
import { mountRun } from "../run/main.js";
import { mountTables } from "../table/main.js";
import { doc, reveal } from "./api.js";
import "./bindings.js";
import "./panels/desk-commands.js";
import "./panels/graph-tabs.js";
import "./panels/outline.js";
import "./panels/palette.js";
import "./panels/shell.js";

doc.on("reveal", ({ graph, node }) => reveal(graph, node));
/** The script that a tab names imports this, and so starts after everything here. */
export const run = mountRun();
// These work on the project as it is now, and a replay shows it as it was.
if (!doc.replay) {
  mountProject(doc);
  mountBalance(run);
}
mountTables();
mountMap(run);
connect(doc);
