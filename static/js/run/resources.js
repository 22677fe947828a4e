// The world panel's resources: amounts that glide from frame to frame, and what each rate is made of.
import { closest, find } from "../page/dom.js";
import { ratio } from "./decimal.js";
import { formatExact } from "./format.js";
import { bySection, fillLook } from "./look.js";
import { about, short } from "./notation.js";
import { byName, part, patchList, setFill, setNumber, setRate, setText } from "./patch.js";

/** @import { Playable } from "./source.js" */
/** @import { Part, Resource } from "./frame.js" */

/** The time between two of the server's frames, in milliseconds. */
const GLIDE = 100;

/** @param {string} rate */
const plus = (rate) => (rate.startsWith("-") || rate === "0" ? "" : "+");

/** @param {string} value A variable's. */
const spell = (value) => (value === "true" ? "Yes" : value === "false" ? "No" : value);

/**
 * @param {HTMLElement} row
 * @param {Part} source
 */
function fillPart(row, { name, rate, base, owned, factors = [] }) {
  setText(part(row, "name"), name);
  setRate(part(row, "rate"), rate, plus(rate), "/s");
  const terms = [about(base), ...(owned ? [`${short(owned)} owned`] : [])];
  terms.push(...factors.map((factor) => `${about(factor.value)} (${factor.name})`));
  setText(part(row, "terms"), terms.length > 1 ? terms.join(" × ") : "");
}

/** @param {Playable} run */
export function mountResources(run) {
  const list = find("#game-resources");
  /** @type {WeakMap<HTMLElement, {from: number, to: string, since: number}>} */
  const glides = new WeakMap();
  /** @type {Set<HTMLElement>} */
  const gliding = new Set();
  let animation = 0;

  /** @param {HTMLElement} target */
  function glide(target) {
    const { from = 0, to = "", since = 0 } = glides.get(target) ?? {};
    const share = (performance.now() - since) / GLIDE;
    // Spending shows at once, and so does an amount past a double's range.
    const moving = share < 1 && Number(to) > from && Number.isFinite(Number(to)) && to.includes(".");
    setText(target, short(moving ? String(from + (Number(to) - from) * share) : to), formatExact(to));
    if (!moving) return void gliding.delete(target);
    gliding.add(target);
    if (animation) return;
    animation = requestAnimationFrame(() => {
      animation = 0;
      gliding.forEach(glide);
    });
  }

  /**
   * @param {HTMLElement} row
   * @param {Resource & {heading: string}} resource
   */
  function fill(row, resource) {
    const { amount, rate, cap, parts } = resource;
    fillLook(row, resource);
    const button = part(row, "rate");
    button.hidden = !rate;
    // A trickle reads better by the hour.
    const slow = Math.abs(Number(rate)) > 1e-7 && Math.abs(Number(rate)) < 0.01;
    if (slow) setText(button, `${plus(rate)}${about(String(Number(rate) * 3600))}/h`, formatExact(rate));
    else setRate(button, rate, plus(rate), "/s");
    button.dataset.sign = rate.startsWith("-") ? "falls" : plus(rate) && "rises";
    part(row, "capped").hidden = part(row, "cap").hidden = !cap;
    if (cap) {
      setNumber(part(row, "cap"), cap, "/ ");
      setFill(part(row, "capped"), ratio(amount, cap));
    }
    const breakdown = part(row, "breakdown");
    breakdown.hidden = button.ariaExpanded !== "true";
    if (!breakdown.hidden) patchList(breakdown, "rate-part", parts, (_, index) => String(index), fillPart);
  }

  list.addEventListener("click", (event) => {
    const button = closest(event, "[aria-expanded]");
    if (button) button.ariaExpanded = String(button.ariaExpanded !== "true");
    run.redraw();
  });

  run.onFrame((frame) => {
    const { resources = [], stats = [] } = frame?.view ?? {};
    const all = [...resources, ...stats.map((stat) => ({ ...stat, amount: spell(stat.value), rate: "", parts: [] }))];
    patchList(list, "resource", bySection(all), byName, (row, resource) => {
      fill(row, resource);
      const target = part(row, "amount");
      const last = glides.get(target);
      // A long list would have to be laid out again for each step of a glide.
      const from = list.classList.contains("long") ? NaN : Number(last?.to);
      const next = { from, to: resource.amount, since: performance.now() };
      glides.set(target, last?.to === next.to ? last : next);
      glide(target);
    });
  });
}
