// The worker's two lines to a room: the stream that brings turns, and the posts that take inputs.
import { backOff, request } from "../document/request.js";

/** @import { RequestError } from "../document/request.js" */

/** How often a tab with nothing to tell still says that it is there, in milliseconds. */
const HEARTBEAT = 2000;
const EVENTS = ["snapshot", "turn", "room", "closed"];

/**
 * @typedef {object} Party What a link serves.
 * @property {(event: string, data: string) => void} receive
 * @property {(up: boolean) => void} linked
 * @property {() => string | undefined} post Nothing, while there is no session to post for.
 * @property {(receipt: string) => void} accept
 */

export class Link {
  /** The length of every message so far, in both directions, without HTTP's own headers. */
  bytes = 0;
  /** @type {EventSource | undefined} */
  #source;
  #lastId = "";
  #closed = false;
  #posting = false;
  #wanted = false;
  #heartbeat = 0;

  /**
   * @param {(route: string) => string} address
   * @param {Party} party
   */
  constructor(address, party) {
    this.address = address;
    this.party = party;
    this.#listen(0);
  }

  close() {
    this.#closed = true;
    this.#source?.close();
  }

  /** @param {number} failures */
  #listen(failures) {
    if (this.#closed) return;
    const source = new EventSource(`${this.address("events")}&after=${this.#lastId}`);
    this.#source = source;
    let failed = failures;
    for (const name of EVENTS) {
      source.addEventListener(name, ({ data, lastEventId }) => {
        failed = 0;
        this.#lastId = lastEventId || this.#lastId;
        this.bytes += name.length + data.length;
        this.party.receive(name, data);
      });
    }
    source.addEventListener("open", () => this.party.linked(true));
    // EventSource would give up for good after an error status, and otherwise wait for seconds.
    source.addEventListener("error", async () => {
      source.close();
      this.party.linked(false);
      await pause(backOff(failed));
      this.#listen(failed + 1);
    });
  }

  /** Posts at once, or after the post that is under way. Each holds all that those before it did. */
  async post() {
    this.#wanted = true;
    if (this.#posting) return;
    this.#posting = true;
    for (let failures = 0; this.#wanted && !this.#closed; ) {
      this.#wanted = false;
      if (await this.#send()) {
        failures = 0;
      } else {
        this.#wanted = true;
        await pause(backOff(failures++));
      }
    }
    this.#posting = false;
    clearTimeout(this.#heartbeat);
    if (!this.#closed) this.#heartbeat = setTimeout(() => this.post(), HEARTBEAT);
  }

  async #send() {
    const body = this.party.post();
    if (!body) return true;
    let receipt;
    try {
      receipt = JSON.stringify(await request("POST", this.address("inputs"), JSON.parse(body)));
    } catch (error) {
      // A link that was revoked while the stream was down has had no stream to say so.
      const { status, message } = /** @type {RequestError} */ (error);
      if (status === 403 || status === 404) this.party.receive("closed", JSON.stringify(message));
      return false;
    }
    this.bytes += body.length + receipt.length;
    this.party.accept(receipt);
    return true;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
