// The project's latest run, as the stream tells it, and the requests that start and steer it.
import { Code, Reason } from "../document/codes.js";
import { request, sentence } from "../document/request.js";
import { settings } from "../page/settings.js";
import { toast } from "../page/toast.js";
import { showTab } from "../page/widgets.js";
import { RunSource } from "./source.js";

/** @import { ProjectDocument } from "../document/document.js" */
/** @import { Place } from "./frame.js" */

export class RunClient extends RunSource {
  /** @type {Place[]} A run that this starts has them from its first flow. */
  breakpoints = [];
  #starting = false;

  /** @param {ProjectDocument} doc */
  constructor(doc) {
    super(doc.stream);
    this.doc = doc;
    doc.stream.on("notice", (/** @type {string} */ message) => toast(sentence(message), "bad"));
    doc.on("save", () => this.redraw());
    doc.on("change", () => this.redraw());
  }

  /** Whether the run goes on, and is this person's to steer. */
  get steerable() {
    return this.running && (!this.doc.readOnly || Boolean(this.frame?.copy));
  }

  /** Whether a command would be carried out at once. */
  get playable() {
    const { frame } = this;
    return Boolean(this.steerable && frame?.view.bound && !frame.view.forward && !frame.catchUp);
  }

  /** Starts a run of the project as it stands. */
  start(scenario = "") {
    const setup = { scenario, breakpoints: this.breakpoints, follow: settings.follow.on };
    return this.begin(`/api/projects/${this.doc.id}/runs`, setup);
  }

  /** Starts the run again on the project as it stands, with its scenario, its seed and any values of its own. */
  async restart() {
    const started = await this.begin(`/p/${this.doc.id}/restart`, {
      run: this.frame?.id,
      breakpoints: this.breakpoints,
      follow: settings.follow.on,
    });
    const kept = Object.entries(started?.parameters ?? {}).map(([name, value]) => `${name} = ${value}`);
    if (kept.length > 0) toast(`Restarted with ${kept.join(", ")}. Stop and Run to use the project's own values.`);
  }

  /**
   * Has a route start a run, in place of the one under way.
   * @param {string} url
   * @param {object} [body]
   * @returns {Promise<any>} The route's answer, if the run has started.
   */
  async begin(url, body) {
    if (this.#starting) return;
    if (this.doc.saveState === "offline") {
      toast("Your edits are not saved yet, so the run cannot start.", "bad");
      return;
    }
    this.#starting = true;
    await this.doc.saved();
    const previous = this.steerable && `/api/runs/${this.frame?.id}`;
    // The run under way stops only once the new one has started, unless it holds the last slot.
    const started = request("POST", url, body).catch(async (error) => {
      if (!previous || ![Reason.personRunLimit, Reason.serverRunLimit].includes(error.reason)) throw error;
      await request("DELETE", previous);
      return request("POST", url, body);
    });
    if (await this.#report(started)) {
      showTab("world");
      document.dispatchEvent(new Event("runstarted"));
      if (previous) await this.#send("DELETE", previous);
    }
    this.#starting = false;
    return started.catch(() => undefined);
  }

  stop() {
    return this.#send("DELETE", `/api/runs/${this.frame?.id}`);
  }

  /** Drops a visitor's copy, so that the project's own run shows again. */
  discard() {
    return this.#send("DELETE", `/p/${this.doc.id}/copies`);
  }

  /**
   * Resolves to what an output last gave.
   * @param {Place & {port: string}} output
   * @returns {Promise<string>}
   */
  async probe(output) {
    // A hover is not worth a message when the server is away.
    return (
      (await request("GET", `/runs/${this.frame?.id}/probe?${new URLSearchParams(output)}`).catch(() => ({}))).value ??
      ""
    );
  }

  /**
   * Resolves to a unit's fields, or to null if the run cannot give them now.
   * @param {number} id
   * @returns {Promise<import("../arena/card.js").Unit | null>}
   */
  async unit(id) {
    return this.running ? request("GET", `/runs/${this.frame?.id}/units/${id}`).catch(() => null) : null;
  }

  /** @param {import("./frame.js").Command} command */
  command(command) {
    return this.#send("POST", `/api/runs/${this.frame?.id}/commands`, command);
  }

  /**
   * Resolves to whether the server agreed, and tells the person why if it did not.
   * @param {string} method
   * @param {string} url
   * @param {object} [body]
   */
  #send(method, url, body) {
    return this.#report(request(method, url, body));
  }

  /**
   * Says why a request failed, if it did.
   * @param {Promise<unknown>} answer
   */
  async #report(answer) {
    try {
      await answer;
      return true;
    } catch (error) {
      const { code, message } = /** @type {import("../document/request.js").RequestError} */ (error);
      if (code === Code.problems) showTab("problems");
      toast(code === Code.problems ? "Fix the problems first, and then run again." : sentence(message), "bad");
      return false;
    }
  }
}
