// Copies of the page's document code, with no browser, on a real server over a network that can be cut or misbehave.
import { setTimeout as delay } from "node:timers/promises";
import { toKeep } from "../../static/js/document/batch.js";
import { ProjectDocument } from "../../static/js/document/document.js";
import { Emitter } from "../../static/js/document/emitter.js";
import { RequestError, request } from "../../static/js/document/request.js";

export const plain = (project) => ({ ...project, graphs: [...project.graphs.values()].map((graph) => graph.toJSON()) });

export function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const away = () => new RequestError(0, { code: "away", message: "the server cannot be reached" });

export class Tab {
  /** While it is set, the tab neither reaches the server nor hears from it. */
  cut = false;
  /** What has befallen it. */
  trials = new Set();
  #strays = [];
  #page;

  /** With `random`, requests are delayed, lost, repeated and left unanswered. */
  constructor(server, id, random) {
    Object.assign(this, { address: `${server.url}/p/${id}`, random });
  }

  /** Loads the page, which takes over what the one before it kept in the browser. */
  async load() {
    const html = await (await fetch(this.address)).text();
    const boot = JSON.parse(html.match(/<script id="boot"[^>]*>(.*?)<\/script>/s)[1]);
    const old = this.doc;
    const kept = old && JSON.stringify([old.steps.toKeep(), old.unmerged.entries, old.replica.pending.map(toKeep)]);
    const page = { stream: new Emitter() };
    this.#page = page;
    const call = (...parts) => this.#send(page, () => request(...parts));
    const server = {
      post: (offer) => call("POST", `${this.address}/edits`, offer),
      name: (name, revision) => call("POST", `${this.address}/history?name=${name}&revision=${revision}`),
      changesSince: (revision) => call("GET", `${this.address}/changes?since=${revision}`),
      retryDelay: () => (this.cut ? 20 : 2),
    };
    this.doc = new ProjectDocument(boot, server, page.stream);
    this.doc.on("refusal", (message) => this.trials.add(message.split(":")[0]));
    this.doc.on("change", ({ reset }) => reset && this.trials.add("reset"));
    if (kept) {
      const [steps, entries, pending] = JSON.parse(kept);
      this.doc.steps.resume(steps);
      for (const entry of entries) this.doc.unmerged.set(entry.id, entry);
      this.doc.adopt(pending);
    }
    return this;
  }

  async #send(page, send) {
    if (page !== this.#page) return new Promise(() => {});
    if (this.cut) throw away();
    if (!this.random) return send();
    const fate = this.random.pick(["lost", "unanswered", "repeated", "fine", "fine", "fine", "fine"]);
    this.trials.add(fate);
    if (fate === "lost") throw away();
    if (fate === "repeated") this.#strays.push(delay(this.random.below(8)).then(send).catch(away));
    const answer = await send();
    await delay(this.random.below(4));
    if (fate === "unanswered") throw away();
    return answer;
  }

  /** Takes in what the stream would bring. */
  async hear() {
    const [{ stream }, { revision }] = [this.#page, this.doc];
    if (!this.cut) stream.emit("changes", await request("GET", `${this.address}/changes?since=${revision}`));
  }

  /** Mends the network, and waits until the tab has saved and is up to date. */
  async settle() {
    this.cut = false;
    await this.doc.saved();
    await Promise.all(this.#strays);
    await this.hear();
  }

  /** Makes one gesture in a graph. */
  edit(graph, ...edits) {
    return this.doc.apply(edits.map((edit) => ({ graph, ...edit })));
  }
}
