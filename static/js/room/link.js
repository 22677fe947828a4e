// The worker's two lines to a room: the stream that brings turns, and the posts that take inputs.
import { Subscription, sleep } from "../document/events.js";
import { backOff, request } from "../document/request.js";

/** @import { RequestError } from "../document/request.js" */

/** How often a tab with nothing to tell still says that it is there, in milliseconds. */
const HEARTBEAT = 2000;

/**
 * @typedef {object} Party What a link serves.
 * @property {(event: string, data: string) => void} receive
 * @property {(trouble?: RequestError) => void} linked
 * @property {() => string | undefined} post Nothing, while there is no session to post for.
 * @property {(receipt: string) => void} accept
 */

export class Link {
  /** The length of every message so far, in both directions, without HTTP's own headers. */
  bytes = 0;
  #subscription;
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
    this.#subscription = new Subscription({
      address: () => `${address("events")}&after=${this.#lastId}`,
      linked: (trouble) => party.linked(trouble),
      receive: ({ name, data, id }) => {
        this.#lastId = id ?? this.#lastId;
        this.bytes += name.length + data.length;
        party.receive(name, data);
      },
    });
    this.#subscription.open();
  }

  close() {
    this.#closed = true;
    this.#subscription.close();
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
        await sleep(backOff(failures++));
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
    } catch {
      // If it will never work again, the stream says so.
      return false;
    }
    this.bytes += body.length + receipt.length;
    this.party.accept(receipt);
    return true;
  }
}
