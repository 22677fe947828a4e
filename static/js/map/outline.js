// The Map in words: each box with how it stands, and what goes in and out.
import { element, find } from "../page/dom.js";
import { setText } from "../run/patch.js";
import { choose } from "./chosen.js";
import { drawn, onDrawing } from "./drawing.js";
import { spelt } from "./gauges.js";
import { entry } from "./model.js";
import { moment, onMoment } from "./moment.js";

const panel = find("#map-outline");
/** @type {Map<string, HTMLElement>} */
let texts = new Map();

function fill() {
  if (panel.hidden) return;
  /** @type {Map<string, string[]>} */
  const rates = new Map();
  for (const { key, from, to } of drawn.arrows.values()) {
    const current = entry(moment.reading?.arrows, key);
    if (current?.weight)
      rates.set(from, [...(rates.get(from) ?? []), `${spelt(current.text)} to ${drawn.boxes.get(to)?.name}`]);
  }
  for (const [key, text] of texts) {
    const { value, note, bottleneck } = entry(moment.reading?.boxes, key) ?? {};
    const stands = [bottleneck && "The bottleneck", spelt(value), spelt(note), ...(rates.get(key) ?? [])].filter(
      Boolean,
    );
    setText(text, `${stands.length ? `${stands.join(", ")}. ` : ""}${drawn.boxes.get(key)?.says}`);
  }
}

function build() {
  if (panel.hidden) return;
  texts = new Map([...drawn.boxes.keys()].map((key) => [key, element("span", { class: "muted" })]));
  const items = [...drawn.boxes.values()].map(({ key, name, kind }) => {
    const link = element("button", { type: "button", class: "link" }, name);
    link.addEventListener("click", () => choose(key));
    return element("li", {}, link, ` (${kind}) `, texts.get(key) ?? "");
  });
  panel.replaceChildren(element("header", {}, element("h2", {}, "The Map in words")), element("ul", {}, ...items));
  fill();
}

export function toggleOutline() {
  panel.hidden = !panel.hidden;
  find("[data-map=outline]").ariaPressed = String(!panel.hidden);
  build();
}

onDrawing(build);
onMoment(fill);
