// The pointer on the Map: a click chooses, and a drag pans, draws an arrow, moves one's end or changes a number.
import { edit } from "../editor/actions/edit.js";
import { titleOf } from "../editor/catalogue.js";
import { bounded } from "../editor/scrubbing.js";
import { doc } from "../editor/state.js";
import { closest, find } from "../page/dom.js";
import { settings } from "../page/settings.js";
import { fold, join, reaim, searchJoins, searchKinds } from "./actions.js";
import { inView, panBy, pointOf, zoomBy } from "./camera.js";
import { choose, hover } from "./chosen.js";
import { drawn } from "./drawing.js";
import { amountOf, endsOf, meaningsOf } from "./links.js";
import { view } from "./shown.js";
import { knobOf, nodeAt, sharedByRows, slotOf } from "./slots.js";
import { turned } from "./turning.js";

/** @import { DrawnBox } from "./drawing.js" */

/** @typedef {{move: (event: PointerEvent) => void, end?: (event: PointerEvent) => void, clear?: () => void}} Drag */

const SLOP = 4;
const STRAY = 20;
/** A number doubles for each of so many pixels that it is dragged. */
const DOUBLING = 70;
/** @type {Record<string, string>} The input behind the note of each kind of box. */
const NOTES = {
  parameter: "value",
  generator: "cost",
  upgrade: "cost",
  resource: "cap",
  store: "cap",
  modifier: "factor",
};

const [tether, tip] = [find("#map-tether path"), find("#map-tip")];
/** @type {{down: PointerEvent, drag?: Drag} | undefined} */
let press;
/** @type {Map<number, PointerEvent>} The fingers that are down. */
const fingers = new Map();

/** @param {Element | EventTarget | null} target */
function itemAt(target) {
  const found = target instanceof Element ? target.closest("[data-box], [data-arrow], [data-label]") : null;
  const { box = "", arrow, label } = /** @type {SVGElement | null} */ (found)?.dataset ?? {};
  return { box: drawn.boxes.get(box), arrow: drawn.arrows.get(arrow ?? label ?? "") };
}

/** @param {Event} event */
function knobAt(event) {
  const { box, arrow } = itemAt(event.target);
  if (doc.readOnly) return undefined;
  if (arrow && closest(event, ".fm-label")) return knobOf(amountOf(arrow));
  const held = box && ["starved", "blocked", "locked"].includes(box.element.dataset.state ?? "");
  const onNote = box && !box.rows && !held && closest(event, ".fm-note");
  return onNote ? knobOf(slotOf(box, NOTES[box.kind] ?? "")) : undefined;
}

/**
 * @param {NonNullable<ReturnType<typeof knobOf>>} knob
 * @param {PointerEvent} down
 * @returns {Drag}
 */
function turning({ slot, start, textOf }, down) {
  const node = nodeAt(slot.place);
  const { min = "", max = "" } = node?.type === "data.parameter" ? node.values : {};
  const row = sharedByRows(slot) ? "Every row's" : drawn.boxes.get(`${slot.place.node}#${slot.place.row}`)?.name;
  const owner = row ?? (node && titleOf(node));
  const { box, arrow } = itemAt(down.target);
  const factor = arrow?.verb === "boosts" || box?.kind === "modifier" || box?.kind === "parameter";
  let [text, doublings, x] = [slot.text, 0, down.clientX];
  return {
    move(event) {
      doublings += ((event.clientX - x) / DOUBLING) * (event.shiftKey ? 0.1 : 1);
      x = event.clientX;
      const value = turned(start, doublings, { fine: event.shiftKey, factor });
      text = Math.abs(doublings) < 0.01 ? slot.text : bounded(textOf(value), [min], [max]);
      const at = pointOf(event);
      tip.textContent = `${owner === slot.label ? "" : `${owner ?? ""} `}${slot.label}: ${slot.text} → ${text}`;
      tip.hidden = false;
      tip.style.translate = `${Math.max(0, Math.min(at.x + 14, view.clientWidth - tip.offsetWidth))}px ${Math.max(0, at.y - 36)}px`;
      doc.emit("trial", [slot.edit(text)]);
    },
    end: () => text !== slot.text && edit([slot.edit(text)]),
    clear() {
      tip.hidden = true;
      doc.emit("trial", []);
    },
  };
}

/**
 * Draws a line from a box to the pointer, and lights the boxes that it may end on.
 * @param {DrawnBox} from
 * @param {(box: DrawnBox) => boolean} suits
 * @param {(box: DrawnBox | undefined, at: {x: number, y: number}) => unknown} drop
 * @returns {Drag}
 */
function tethering(from, suits, drop) {
  for (const box of drawn.boxes.values()) box.element.classList.toggle("unsuited", box !== from && !suits(box));
  return {
    move(event) {
      const [{ x, y, w, h }, to] = [inView(from), pointOf(event)];
      tether.setAttribute(
        "d",
        `M${Math.max(x, Math.min(to.x, x + w))} ${Math.max(y, Math.min(to.y, y + h))}L${to.x} ${to.y}`,
      );
    },
    end({ clientX: x, clientY: y }) {
      const under = document.elementFromPoint(x, y);
      const { box } = itemAt(under);
      if (view.contains(under) && box?.key !== from.key) drop(box, { x, y });
    },
    clear() {
      tether.removeAttribute("d");
      for (const box of drawn.boxes.values()) box.element.classList.remove("unsuited");
    },
  };
}

/** @param {DrawnBox} box */
const joining = (box) =>
  tethering(
    box,
    (other) => meaningsOf(box, other).length > 0,
    (to, at) => (to ? join(box, to, at) : searchJoins(box, at)),
  );

/**
 * A box's number lies where a hand takes hold of the box, so a drag that strays from the sideways is a join from then on.
 * @param {Drag} turn
 * @param {DrawnBox} box
 * @param {PointerEvent} down
 * @returns {Drag}
 */
function turningOrJoining(turn, box, down) {
  let drag = turn;
  return {
    move(event) {
      if (
        drag === turn &&
        Math.abs(event.clientY - down.clientY) > STRAY + Math.abs(event.clientX - down.clientX) / 4
      ) {
        turn.clear?.();
        drag = joining(box);
      }
      drag.move(event);
    },
    end: (event) => drag.end?.(event),
    clear: () => drag.clear?.(),
  };
}

/**
 * @param {PointerEvent} down
 * @returns {Drag}
 */
function dragFrom(down) {
  // A finger pans wherever it lands, as there may be no empty place to take hold of.
  const edits = !doc.readOnly && down.button === 0 && down.pointerType !== "touch";
  const [{ box, arrow }, knob] = [itemAt(down.target), edits && knobAt(down)];
  if (knob) return box ? turningOrJoining(turning(knob, down), box, down) : turning(knob, down);
  if (edits && box && !(box.row && box.rows)) return joining(box);
  const { owner, named } = (edits && arrow && endsOf(arrow)) || {};
  if (arrow && owner && named) {
    const stocks = ["resource", "generator"];
    const suits = (/** @type {DrawnBox} */ other) =>
      other.kind === named.kind ||
      (arrow.verb !== "boosts" && stocks.includes(other.kind) && stocks.includes(named.kind));
    return tethering(owner, suits, (to) => to && to.key !== named.key && suits(to) && reaim(arrow, to));
  }
  let last = down;
  return {
    move(event) {
      panBy(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/** Gives up the drag under way, and tells whether there was one. */
export function cancelDrag() {
  const drag = press?.drag;
  press = undefined;
  drag?.clear?.();
  return Boolean(drag);
}

/** @param {PointerEvent} event The second of two fingers, or the first, which has moved. */
function pinch(event) {
  const [before, other] = [
    fingers.get(event.pointerId),
    [...fingers.values()].find((each) => each.pointerId !== event.pointerId),
  ];
  if (!before || !other) return;
  const span = (/** @type {PointerEvent} */ one) =>
    Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  zoomBy(span(event) / span(before), pointOf(other));
}

view.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "touch") fingers.set(event.pointerId, event);
  cancelDrag();
  if (event.button < 2 && fingers.size < 2) press = { down: event };
});
view.addEventListener("pointermove", (event) => {
  if (fingers.size > 1) pinch(event);
  if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
  if (
    !press ||
    (!press.drag && Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY) < SLOP)
  )
    return;
  if (!event.buttons) return void cancelDrag();
  if (!press.drag) view.setPointerCapture(event.pointerId);
  press.drag ??= dragFrom(press.down);
  press.drag.move(event);
});
view.addEventListener("pointerup", (event) => {
  fingers.delete(event.pointerId);
  const ended = press;
  ended?.drag?.end?.(event);
  if (cancelDrag() || !ended) return;
  const { box, arrow } = itemAt(ended.down.target);
  if (box && closest(ended.down, ".fm-fold")) fold(box);
  else choose((box ?? arrow)?.key ?? "");
});
view.addEventListener("pointercancel", (event) => {
  fingers.delete(event.pointerId);
  cancelDrag();
});
view.addEventListener("pointerover", (event) => {
  const { box, arrow } = itemAt(event.target);
  hover((box ?? arrow)?.key ?? "");
  closest(event, ".fm-label, .fm-note")?.classList.toggle("knob", Boolean(knobAt(event)));
});
view.addEventListener("pointerleave", () => hover(""));
view.addEventListener("dblclick", (event) => {
  const { box, arrow } = itemAt(event.target);
  if (closest(event, ".fm-fold")) return;
  if (box?.rows && !box.row) fold(box);
  else if (box || arrow) /** @type {HTMLInputElement | null} */ (document.querySelector("#map-detail input"))?.select();
  else if (!doc.readOnly) searchKinds({ x: event.clientX, y: event.clientY });
});
view.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const unit = [1, 32, view.clientHeight][event.deltaMode];
    if (event.ctrlKey || event.metaKey || settings.wheelZooms.on) {
      zoomBy(Math.exp(-Math.max(-20, Math.min(20, event.deltaY * unit)) / 100), pointOf(event));
    } else panBy(-event.deltaX * unit, -event.deltaY * unit);
  },
  { passive: false },
);
