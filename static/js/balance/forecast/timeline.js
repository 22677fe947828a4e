// The forecast's timeline: when each milestone falls, against a target that can be dragged.
import { doc } from "../../editor/api.js";
import { closest, element, find } from "../../page/dom.js";
import { fold } from "../../rules/tokens.js";
import { formatTicks } from "../../run/format.js";
import { part, patchList, pointAt, setText } from "../../run/patch.js";
import { OWN_VALUES } from "../panel.js";
import { arrivalOf, axisOf, editOf, homeOf, homesOf, obstacleOf, roundTime, standingOf, textOf } from "./targets.js";

/** @import { Cohort } from "../model.js" */
/** @import { Course, Forecast } from "./forecaster.js" */
/** @import { Home } from "./targets.js" */

const MOST_ROWS = 200;
/** A target that holds a name or an operator is a formula, which a drag must not replace. */
const FORMULA = /^[^\d.]|[-+*/^(]/;

/** @param {string} type */
const takesTarget = (type) =>
  Boolean(doc.catalogue.types.find(({ id }) => id === type)?.inputs?.some(({ key }) => key === "target"));

/** @type {(row: HTMLElement, name: string) => HTMLInputElement} */
const control = (row, name) => /** @type {HTMLInputElement} */ (part(row, name));

export class Timeline {
  #axis = axisOf([1]);
  /** @type {HTMLElement | null} The row whose target is being dragged. */
  #held = null;
  /** @type {(() => void) | undefined} */
  #redraw;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.addEventListener("input", (event) => {
      const row = closest(event, "[type=range]")?.closest("li");
      if (!row) return;
      this.#held = row;
      const { text, ticks } = this.#draggedIn(row);
      control(row, "typed").value = text;
      this.#aim(row, ticks);
    });
    root.addEventListener("change", (event) => this.#commit(/** @type {HTMLInputElement} */ (event.target)));
    // A drag that ends where it began fires no change.
    root.addEventListener("pointerup", () => setTimeout(() => this.#letGo()));
  }

  #letGo() {
    if (!this.#held) return;
    this.#held = null;
    this.#redraw?.();
  }

  /** @param {HTMLElement} row */
  #draggedIn(row) {
    return roundTime(this.#axis.timeAt(control(row, "handle").valueAsNumber));
  }

  /** @param {HTMLInputElement} input */
  #commit(input) {
    const row = /** @type {HTMLElement} */ (input.closest("li"));
    const name = row.dataset.key ?? "";
    const home = homeOf(homesOf(doc.project.graphs.values()), name);
    const dragged = input.type === "range";
    const key = input.dataset.part === "clock" ? "clock" : "target";
    const value = dragged ? this.#draggedIn(row).text : input.value.trim();
    this.#held = null;
    if (!home || value === textOf(home, key)) return;
    // Arrow presses in a row are one undo step.
    const merge = dragged && input.matches(":focus-visible") ? `target ${name}` : undefined;
    doc.apply([editOf(home, key, value)], { merge });
  }

  /**
   * @param {Forecast} forecast
   * @param {string[]} scenarios The first one's targets are shown.
   * @param {Cohort} [cohort] How its other seeds fall.
   */
  show(forecast, scenarios, cohort) {
    this.#redraw = () => this.show(forecast, scenarios, cohort);
    const courses = scenarios.flatMap((name) => forecast.courses.get(name) ?? []);
    if (this.root.hidden || this.#held || courses.length === 0) return;
    const targets = courses[0].targets ?? [];
    const milestones = forecast.outline.results.filter(({ kind }) => kind === "milestone");
    const names = milestones.slice(0, MOST_ROWS).map(({ name }) => name);
    const targetOf = (/** @type {string} */ name) => targets.find((target) => target.name === name);
    const times = names.flatMap((name) => courses.flatMap((one) => arrivalOf(one, name, targetOf(name)?.played) ?? []));
    this.#axis = axisOf([...times, ...targets.map(({ ticks }) => ticks), forecast.outline.horizon]);
    part(this.root, "axis").replaceChildren(
      ...this.#axis.marks.map((mark) => this.#placed(element("span", {}, formatTicks(mark)), mark)),
    );
    part(this.root, "no-milestones").hidden = names.length > 0;
    const homes = homesOf(doc.project.graphs.values());
    const targeted = new Set(targets.map(({ name }) => fold(name.replace(/\[\d+\]$/, ""))));
    patchList(part(this.root, "rows"), "timeline-row", names, String, (row, name) => {
      const home = homeOf(homes, name);
      const obstacle = home ? obstacleOf(home, (other) => targeted.has(fold(other)), takesTarget) : "";
      this.#drawRun(row, name, courses);
      if (!targetOf(name)?.played) part(row, "dots").prepend(...this.#bandOf(cohort, name));
      this.#drawControls(row, name, home, obstacle);
    });
  }

  /**
   * Marks the 10th to the 90th percentile, and the median. They are in world time.
   * @param {Cohort | undefined} cohort
   * @param {string} name
   */
  #bandOf(cohort, name) {
    const { p10, p50, p90 } = cohort?.spreads[`milestone:${name}`] ?? {};
    if (!p10 || p10 === p90) return [];
    const band = this.#placed(element("span", { class: "band" }), Number(p10));
    band.style.setProperty("--until", String(this.#axis.placeOf(p90 ? Number(p90) : Infinity)));
    return p50 ? [band, this.#placed(element("span", { class: "median" }), Number(p50))] : [band];
  }

  /**
   * @param {HTMLElement} mark
   * @param {number} ticks
   */
  #placed(mark, ticks) {
    mark.style.setProperty("--at", String(this.#axis.placeOf(ticks)));
    return mark;
  }

  /**
   * @param {HTMLElement} row
   * @param {string} name
   * @param {Course[]} courses
   */
  #drawRun(row, name, courses) {
    const target = courses[0].targets?.find((each) => each.name === name);
    const dots = courses.flatMap((course, layer) => {
      const ticks = arrivalOf(course, name, target?.played);
      if (ticks === undefined) return [];
      const title = `${course.scenario || OWN_VALUES}: ${formatTicks(ticks)}${target?.played ? " played" : ""}`;
      return this.#placed(element("i", { "data-layer": String(layer), title }), ticks);
    });
    const lines = this.#axis.marks.map((mark) => this.#placed(element("b"), mark));
    part(row, "dots").replaceChildren(...lines, ...dots.reverse());
    const fell = arrivalOf(courses[0], name, target?.played);
    row.dataset.fell = String(fell ?? "");
    row.toggleAttribute("data-running", fell === undefined && courses[0].status === "running");
    row.style.setProperty("--fell", String(this.#axis.placeOf(fell ?? Infinity)));
    this.#aim(row, target?.ticks);
    const handle = control(row, "handle");
    // Several places round to one time, so a handle that already gives this one stays where the keys have put it.
    if (this.#draggedIn(row).ticks !== target?.ticks || document.activeElement !== handle) {
      handle.valueAsNumber = this.#axis.placeOf(target?.ticks ?? fell ?? Infinity);
    }
    const clock = control(row, "clock");
    clock.hidden = !target || !(target.played || courses[0].played);
    clock.value = target?.played ? "played" : "world";
  }

  /**
   * @param {HTMLElement} row
   * @param {number | undefined} ticks Its target.
   */
  #aim(row, ticks) {
    const fell = row.dataset.fell ? Number(row.dataset.fell) : undefined;
    const { text, met } = standingOf(fell, ticks ?? 0);
    row.dataset.standing = ticks === undefined ? "none" : met ? "met" : "missed";
    row.style.setProperty("--aim", String(this.#axis.placeOf(ticks ?? fell ?? Infinity)));
    const said = ticks === undefined && fell !== undefined ? formatTicks(fell) : text;
    setText(part(row, "standing"), "running" in row.dataset ? "…" : said);
    control(row, "handle").ariaValueText = ticks === undefined ? "No target" : formatTicks(ticks);
  }

  /**
   * @param {HTMLElement} row
   * @param {string} name
   * @param {Home | undefined} home
   * @param {string} obstacle
   */
  #drawControls(row, name, home, obstacle) {
    const link = find(".node-link", row);
    setText(link, name, name);
    if (home) pointAt(link, { graph: home.graph.id, node: (home.table ?? home.node).id });
    const [handle, typed, clock] = ["handle", "typed", "clock"].map((each) => control(row, each));
    const text = home && !obstacle ? textOf(home, "target") : "";
    const locked = doc.readOnly || !home || Boolean(obstacle);
    if (document.activeElement !== typed) typed.value = text;
    const unread = Boolean(text) && row.dataset.standing === "none";
    typed.ariaInvalid = String(unread);
    Object.assign(typed, {
      disabled: locked,
      title: unread ? "This is not a time, such as 20 min" : obstacle,
      ariaLabel: `Target of ${name}`,
    });
    Object.assign(clock, { disabled: locked, ariaLabel: `Clock of ${name}` });
    const title = obstacle || (FORMULA.test(text) ? "Its target is a formula" : "");
    Object.assign(handle, { disabled: locked || Boolean(title), title, ariaLabel: `Drag the target of ${name}` });
  }
}
