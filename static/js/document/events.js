// Reads the server's event streams, for pages and workers alike. EventSource could neither post nor read a refusal.
//
// A browser has six connections to a host, across all its tabs. The server lets streams keep four of them. It ends any
// further one after a moment with a "pause" event, and the stream is then asked for again.
import { AWAY, Code } from "./codes.js";
import { backOff, RequestError } from "./request.js";

/** @typedef {{name: string, data: string, id?: string}} ServerEvent */

const away = () => new RequestError(0, { code: AWAY, message: "the server is away" });

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** HTTP/2 and 3 carry any number of streams on one connection. */
const multiplexed = () =>
  performance.getEntries().some((entry) => "nextHopProtocol" in entry && /^h[23]/.test(`${entry.nextHopProtocol}`));
/** @type {string | undefined} */
let page;

/**
 * Reads one connection to its end.
 * @param {string} address
 * @param {RequestInit} init
 * @param {(event: ServerEvent) => void} receive
 * @returns {Promise<number>} The pause that the server asked for. Any other end is a RequestError.
 */
async function read(address, init, receive) {
  const lose = () => Promise.reject(away());
  page ??= multiplexed() ? "page=multiplexed" : "page";
  const headers = { Accept: "text/event-stream", "Content-Type": "application/json" };
  const url = `${address}${address.includes("?") ? "&" : "?"}${page}`;
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(lose);
  if (!response.ok || !response.body) {
    // An answer that is not JSON comes from a proxy, in the server's absence.
    const { error } = await response.json().catch(lose);
    throw error ? new RequestError(response.status, error) : away();
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pause = -1;
  let unended = "";
  /** @type {Record<string, string>} */
  let fields = {};
  for (;;) {
    const { value } = await reader.read().catch(lose);
    if (value === undefined) return pause < 0 ? lose() : pause;
    const lines = value.split("\n");
    lines[0] = unended + lines[0];
    unended = lines.pop() ?? "";
    for (const line of lines) {
      const colon = line.indexOf(":");
      if (line) {
        fields[line.slice(0, colon)] = line.slice(colon + 2);
        continue;
      }
      const { event: name, data, id } = fields;
      fields = {};
      if (init.signal?.aborted) return lose();
      if (name === "pause") pause = Number(data);
      else if (name) receive({ name, data, id });
    }
  }
}

/**
 * Asks the server for work that may take minutes, and resolves to its outcome. Aborting cancels the work.
 * @param {string} address
 * @param {unknown} [body] A value to send as JSON, or a file to send as it is.
 * @param {AbortSignal} [signal]
 * @param {Record<string, (value: any) => void>} [handlers] For its findings meanwhile, by the name of the event.
 * @returns {Promise<any>}
 */
export function work(address, body, signal, handlers = {}) {
  const init = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  return new Promise((resolve, reject) => {
    /** @type {Record<string, (value: any) => void>} */
    const all = { ...handlers, done: resolve, failed: (error) => reject(new RequestError(500, error)) };
    const ask = () => {
      read(address, init, ({ name, data }) => all[name]?.(JSON.parse(data))).then(
        (pause) => setTimeout(ask, pause),
        reject,
      );
    };
    ask();
  });
}

/**
 * @typedef {object} Listener
 * @property {() => string} address Asked anew for each connection.
 * @property {(event: ServerEvent) => void} receive
 * @property {(trouble?: RequestError) => void} linked Told why a connection has failed, and nothing when one is made.
 */

/** A stream that is opened again whenever it ends. */
export class Subscription {
  #wanted = false;
  #running = false;
  #connection = new AbortController();

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** Starts, or drops the connection for a new one. */
  async open() {
    this.close();
    this.#wanted = true;
    if (this.#running) return;
    this.#running = true;
    for (let failures = 0; this.#wanted; ) {
      const { listener } = this;
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      let events = 0;
      const pause = await read(listener.address(), { signal }, (event) => {
        // Every stream begins with the role, and one that opens only to fail must still back off.
        if (event.name === "role") listener.linked();
        if (++events > 2) failures = 0;
        try {
          listener.receive(event);
        } catch (error) {
          reportError(error);
        }
      }).catch((trouble) => {
        if (signal.aborted) return 0;
        listener.linked(trouble);
        return backOff(failures++);
      });
      await sleep(pause);
    }
    this.#running = false;
  }

  close() {
    this.#wanted = false;
    this.#connection.abort();
  }
}

/** @type {Record<string, string | undefined>} */
const LOSSES = { [Code.notSignedIn]: "Signed out", [Code.forbidden]: "No access", [Code.notFound]: "Deleted" };

/**
 * A word for a trouble that waiting will not mend, or nothing.
 * @param {{code: string} | undefined} trouble
 */
export const lossOf = (trouble) => trouble && LOSSES[trouble.code];
