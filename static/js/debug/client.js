// A live run with breakpoints and watches.
import { request, sentence } from "../document/request.js";
import { toast } from "../page/toast.js";
import { RunClient } from "../run/client.js";

/** @param {Error} error */
const complain = (error) => void toast(sentence(error.message), "bad");

/** A skip of less than a tick, which lasts one. */
const ONE_TICK = { type: "skip", seconds: "0.01" };

export class DebugClient extends RunClient {
  /** @type {string[]} */
  watches = [];
  /** @type {import("../run/frame.js").Watch[]} Their latest values. */
  watched = [];

  /** Whether there is a next hit to go on to. */
  get resumable() {
    return this.steerable && Boolean(this.frame?.halted);
  }

  /** Whether the run stands still, and can be moved on by one tick. */
  get steppable() {
    return this.resumable || (this.playable && this.frame?.view.playspeed === 0);
  }

  async resume() {
    await request("POST", `/runs/${this.frame?.id}/continue`).catch(complain);
  }

  async step() {
    const { frame } = this;
    if (this.playable && frame?.view.playspeed === 0) await this.command(ONE_TICK);
    if (frame?.halted) await request("POST", `/runs/${frame.id}/continue?step`).catch(complain);
  }

  /** @param {boolean} [clearOthers] Also removes those of the other editors. */
  async sendBreakpoints(clearOthers = false) {
    const body = { breakpoints: this.breakpoints, clearOthers };
    if (this.steerable) await request("PUT", `/runs/${this.frame?.id}/breakpoints`, body).catch(complain);
  }

  async readWatches() {
    const { watches } = this;
    // A reading that fails is soon made again.
    this.watched = this.running
      ? await request("POST", `/runs/${this.frame?.id}/watches`, { watches }).catch(() => [])
      : [];
    this.redraw();
  }
}
