// Wiring by choosing from lists: for the keyboard, and for ports that a card does not show.
import { toast } from "../../page/toast.js";
import { titleOf } from "../catalogue.js";
import { toWindow } from "../geometry/camera.js";
import { distance } from "../geometry/rect.js";
import { scene } from "../geometry/scene.js";
import { pick } from "../panels/picker.js";
import { offerChoices } from "./add.js";
import { connect, endsOf, matesOn, nameOf } from "./connect.js";

/** @import { Point } from "../geometry/rect.js" */
/** @import { Box, Link } from "../geometry/scene.js" */
/** @import { End } from "./connect.js" */

const MOST_NODES = 2000;

/**
 * @param {End} end
 * @param {string} title
 * @param {() => void} run
 */
const choiceFor = ({ node, port, output }, title, run) => ({
  title,
  type: node.type,
  detail: port.help,
  words: node.id,
  tag: `${port.type} ${output ? "output" : "input"}`,
  run,
});

/**
 * Asks what to wire a port to: a port in the graph, the nearest first, or a new node.
 * @param {End} end
 */
export function searchMates(end) {
  const home = scene.boxes.get(end.node.id) ?? { x: 0, y: 0 };
  const existing = [...scene.boxes.values()]
    .sort((a, b) => distance(a, home) - distance(b, home))
    .slice(0, MOST_NODES)
    .flatMap((box) => matesOn(box.node, end))
    .map((mate) => choiceFor(mate, nameOf(mate), () => connect([end], mate)));
  const added = offerChoices(undefined, end).map((choice) => ({ ...choice, title: `New ${choice.title}` }));
  pick(`Wire ${nameOf(end)} to`, [...existing, ...added]);
}

/**
 * Asks which of a node's ports to wire, and then what to.
 * @param {Box} box
 */
export function searchPorts({ node }) {
  const choices = endsOf(node).map((end) => choiceFor(end, end.port.label, () => searchMates(end)));
  pick(`Wire which port of ${titleOf(node)}?`, choices);
}

/**
 * Finishes wires that were dropped on a card and not on a pin. Where several ports fit, it asks which.
 * @param {End[]} ends
 * @param {Box} box
 * @param {Point} at
 * @param {Link[]} lifted
 */
export function connectToCard(ends, { node }, at, lifted) {
  const mates = matesOn(node, ends[0]);
  if (!mates.length) {
    return toast(
      `${titleOf(node)} has no ${ends[0].output ? "input" : "output"} that fits ${ends[0].port.type}.`,
      "bad",
    );
  }
  if (mates.length === 1) return connect(ends, mates[0], lifted);
  const choices = mates.map((mate) => choiceFor(mate, mate.port.label, () => connect(ends, mate, lifted)));
  pick(`Which port of ${titleOf(node)}?`, choices, toWindow(at));
}
