// A stored run in place of the live one. It asks the server for ticks, and hands each to the panels as the stream would.

import { DebugClient } from "../debug/client.js";
import { request, sentence } from "../document/request.js";
import { toast } from "../page/toast.js";

/** @import { History } from "../chart/history.js" */
/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Frame, Place, Watch } from "../run/frame.js" */

/**
 * @typedef {{page: Frame, chart: History, arena?: object}} Shown How the run ended, as it was stored.
 * @typedef {{id: string, last: number, updates: number, marks: number[], hash?: string, shown: Shown | null}} Replay
 *
 * @typedef {object} Moment internal/run/live's answer to a visit.
 * @property {number} tick
 * @property {boolean} [pending]
 * @property {number} reached
 * @property {boolean} checked
 * @property {{message: string}} [parting]
 * @property {boolean} [older] The tick was recorded under older rules.
 * @property {string} [hash]
 * @property {Frame} [page]
 * @property {import("../document/model.js").ProjectFile} [project] The tick's, if it is not the one on show.
 * @property {object} [arena]
 * @property {Watch[]} [watches]
 */

/** @typedef {{tick: number, after?: number}} Wish A tick or, while a hit is sought after one, the tick to look from. */

/**
 * The part of a chart up to a tick of its world.
 * @param {History} chart
 * @param {number} tick
 * @returns {History}
 */
function chartUpTo(chart, tick) {
  const ticks = (chart.ticks ?? []).filter((sampled) => sampled <= tick);
  /** @param {History["amounts"] | null} all */
  const cut = (all) => (all ?? []).map((series) => ({ ...series, values: series.values.slice(0, ticks.length) }));
  const marks = (chart.marks ?? []).filter((mark) => mark.tick <= tick);
  return { ticks, marks, amounts: cut(chart.amounts), variables: cut(chart.variables), outputs: cut(chart.outputs) };
}

export class ReplayClient extends DebugClient {
  /** @type {Moment | undefined} The latest answer, even one that is pending. */
  moment;
  /** Why the run cannot be played, if it cannot. */
  trouble = "";
  /** Whether the tick on show is not yet the one asked for. */
  busy = false;
  /** @type {Wish | undefined} */
  #wanted;

  /**
   * @param {ProjectDocument} doc
   * @param {Replay} replay
   */
  constructor(doc, replay) {
    super(doc);
    this.replay = replay;
    this.tick = replay.last;
    /** How many updates the project on show has had. */
    this.updates = replay.updates;
    // The panels have yet to be mounted.
    queueMicrotask(() => replay.shown && this.#show(replay.last, replay.shown.page, replay.shown.arena));
  }

  /**
   * Moves to a tick. The latest call wins.
   * @param {number} tick
   * @param {number} [after] Has it go on to the first that hits a breakpoint, or else back to this one.
   */
  async go(tick, after) {
    this.tick = Math.max(0, Math.min(Math.round(tick) || 0, this.replay.last));
    this.#wanted = { tick: this.tick, after };
    this.redraw();
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.#wanted) await this.#visit(this.#wanted);
      this.trouble = "";
    } catch (error) {
      this.trouble = sentence(/** @type {Error} */ (error).message);
    }
    this.busy = false;
    this.redraw();
  }

  /** @param {Wish} wanted */
  async #visit(wanted) {
    const { after } = wanted;
    const { breakpoints, watches, updates } = this;
    /** @type {Moment} */
    const moment = await this.#ask({ tick: wanted.tick, find: after !== undefined, breakpoints, watches, updates });
    this.moment = moment;
    this.redraw();
    // A run that goes on may have grown since the page was opened.
    const tick = Math.min(moment.tick, this.replay.last);
    const there = !moment.pending && tick === moment.tick;
    if (this.#wanted === wanted && after !== undefined && (tick < moment.tick || (there && !moment.page?.hits))) {
      toast(`No breakpoint is hit after tick ${after.toLocaleString("en")}.`);
      this.tick = after;
      this.#wanted = { tick: after };
      return;
    }
    if (this.#wanted === wanted) {
      this.tick = tick;
      this.#wanted = there ? undefined : { tick, after };
    }
    if (!there || !moment.page) return;
    if (moment.project) {
      this.updates = moment.page.updates ?? 0;
      this.replay.updates = this.updates;
      this.doc.replica.receive({
        revision: this.doc.revision,
        project: moment.project,
        epoch: `update ${this.updates}`,
      });
    }
    this.watched = moment.watches ?? [];
    const stored = tick === this.replay.last && moment.parting ? this.replay.shown : null;
    this.#show(tick, stored?.page ?? moment.page, stored ? stored.arena : moment.arena);
  }

  /**
   * @param {number} tick
   * @param {Frame} page
   * @param {object} [arena]
   */
  #show(tick, page, arena) {
    const { id, last, shown } = this.replay;
    const { stream } = this.doc;
    stream.emit("run", { ...page, id, replayed: true });
    if (arena) stream.emit("arena", arena);
    // The chart is of the last world, which the ticks of any earlier ones come before.
    if (shown)
      stream.emit("chart", { ...chartUpTo(shown.chart, tick - last + shown.page.view.ticks), run: id, from: 0 });
  }

  /** @param {object} visit */
  #ask(visit) {
    return request("POST", `/runs/${this.replay.id}/moment`, visit);
  }

  /**
   * Asks about the tick on show. While the timeline moves, that would only pull it back.
   * @param {object} question
   */
  async #look(question) {
    return this.busy ? {} : await this.#ask({ tick: this.tick, ...question }).catch(() => ({}));
  }

  /**
   * @override
   * @param {Place & {port: string}} probe
   */
  async probe(probe) {
    return (await this.#look({ probe })).probe?.value ?? "";
  }

  /**
   * @override
   * @param {number} id
   */
  async unit(id) {
    return (await this.#look({ unit: { id } })).unit ?? null;
  }

  /** @override */
  get resumable() {
    return this.breakpoints.length > 0 && this.tick < this.replay.last;
  }

  /** @override */
  async resume() {
    await this.go(this.tick + 1, this.tick);
  }

  /** @override */
  async sendBreakpoints() {
    await this.go(this.tick);
  }

  /** @override */
  async readWatches() {
    await this.go(this.tick);
  }
}
