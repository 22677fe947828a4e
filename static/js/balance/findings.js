// The Findings tab: what a senior designer would flag, each with its evidence and its node.
import { element, icon } from "../page/dom.js";
import { formatTicks } from "../run/format.js";
import { setText } from "../run/patch.js";
import { compute } from "./compute.js";
import { counted } from "./model.js";
import { horizon, nodeLink, Panel } from "./panel.js";

/** @import { Named } from "./model.js" */
/** @typedef {Named & {kind: string, title: string, evidence: string, advice: string, scenarios: string[]}} Finding */
/** @typedef {{findings: Finding[], scenarios: string[], notes: string[]}} Review */

const LIST = new Intl.ListFormat("en");

/** @type {Record<string, string>} */
const ICONS = {
  loop: "loop",
  wall: "hourglass",
  visits: "people",
  prestige: "star",
  dwarf: "trend",
  dud: "cart",
  full: "gauge",
  pile: "coin",
};

export function mountFindings() {
  const panel = new Panel("findings", () => panel.attempt(review));

  /** @param {AbortSignal} signal */
  async function review(signal) {
    let span = "";
    /** @type {Review} */
    const { findings, scenarios, notes } = await compute("findings", { horizon: horizon() }, signal, {
      outline(outline) {
        span = formatTicks(outline.horizon);
      },
    });
    const played = scenarios[0] ? ` as ${LIST.format(scenarios)}` : "";
    setText(panel.part("status"), `${counted(findings.length, "finding")} in ${span} of play${played}`);
    panel.part("notes").replaceChildren(...notes.map((note) => element("p", { class: "notice" }, note)));
    panel.part("list").replaceChildren(...findings.map((finding) => cardOf(finding, scenarios.length > 1)));
    panel.part("blank").hidden = findings.length > 0;
  }
}

/**
 * @param {Finding} finding
 * @param {boolean} named Whether to say in which scenarios it shows.
 */
function cardOf(finding, named) {
  const { kind, title, evidence, advice, scenarios, name } = finding;
  const [first, ...others] = scenarios;
  const also = others.length ? ` It also shows for ${LIST.format(others)}.` : "";
  return element(
    "li",
    { "data-kind": kind },
    icon(ICONS[kind]),
    element("h3", {}, title),
    element("p", {}, named ? element("b", {}, `${first}: `) : "", evidence),
    element("p", { class: "muted" }, `${advice}${also} `, nodeLink({ ...finding, name: `Show ${name}` })),
  );
}
