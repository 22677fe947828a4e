// Runs cmd/gamewasm: the little of WASI that Go's runtime asks for, and the passing of text in and out.

/** @typedef {"project" | "save" | "invalid" | "refused" | "busy" | "internal"} Code */

export const BAD_SAVE = "save";

/** @type {Code[]} In the order of internal/run/game's codes, from -1 down. */
const CODES = ["project", BAD_SAVE, "invalid", "refused", "busy", "internal"];

export class TickloomError extends Error {
  /**
   * @param {Code} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "TickloomError";
    this.code = code;
  }
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const [SUCCESS, BAD_DESCRIPTOR, UNSUPPORTED] = [0, 8, 52];

/**
 * A system with a clock and nothing else: no arguments, no environment, no files.
 * @param {() => DataView} memory
 * @param {(text: string) => void} print Hears what the runtime writes, which it does only as it dies.
 * @returns {Record<string, (...args: any[]) => number>}
 */
function system(memory, print) {
  /** @type {(count: number, size: number) => number} */
  const none = (count, size) => {
    for (const at of [count, size]) memory().setUint32(at >>> 0, 0, true);
    return SUCCESS;
  };
  return {
    args_sizes_get: none,
    environ_sizes_get: none,
    sched_yield: () => SUCCESS,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    clock_time_get(_clock, _precision, at) {
      // Go takes a time of zero for a broken clock.
      memory().setBigUint64(at >>> 0, BigInt(Math.round(performance.now() * 1e6) + 1), true);
      return SUCCESS;
    },
    // This seeds only the order of Go's maps, on which no run depends.
    random_get(at, size) {
      for (let i = 0; i < size; i++) memory().setUint8((at >>> 0) + i, Math.random() * 256);
      return SUCCESS;
    },
    // Nothing can be waited for, so every wait ends at once.
    poll_oneoff(_in, _out, _count, events) {
      memory().setUint32(events >>> 0, 0, true);
      return SUCCESS;
    },
    fd_write(_descriptor, parts, _count, written) {
      const [at, size] = [0, 4].map((offset) => memory().getUint32((parts >>> 0) + offset, true));
      print(decoder.decode(new Uint8Array(memory().buffer, at, size)));
      memory().setUint32(written >>> 0, size, true);
      return SUCCESS;
    },
    proc_exit() {
      throw new Error("the engine has stopped");
    },
  };
}

/** One instance, which holds one game. */
export class Engine {
  /** @type {any} */
  #exports;
  /** @type {TickloomError | undefined} */
  #broken;
  #lastWords = "";

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const engine = new Engine();
    const calls = system(
      () => new DataView(engine.#exports.memory.buffer),
      (text) => {
        engine.#lastWords += text;
      },
    );
    const all = WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? (() => UNSUPPORTED)]);
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: Object.fromEntries(all) });
    engine.#exports = instance.exports;
    engine.#exports._initialize();
    return engine;
  }

  /**
   * Calls a function of the engine, and gives its status and its answer. A status below zero is thrown.
   * @param {string} name
   * @param {string[]} texts
   * @param {number[]} numbers
   */
  call(name, texts = [], numbers = []) {
    if (this.#broken) throw this.#broken;
    const wasm = this.#exports;
    let status = 0;
    let text = "";
    try {
      // Any call may grow the memory, which replaces its buffer, so each address is asked for before the buffer.
      for (const bytes of texts.map((each) => encoder.encode(each))) {
        const at = wasm.reserve(bytes.length) >>> 0;
        new Uint8Array(wasm.memory.buffer).set(bytes, at);
      }
      status = wasm[name](...numbers);
      const size = wasm.answerSize();
      if (size) {
        const at = wasm.answer() >>> 0;
        text = decoder.decode(new Uint8Array(wasm.memory.buffer, at, size));
      }
    } catch (error) {
      // Go's runtime was cut off in the middle of something, as when the memory cannot grow.
      this.#broken = new TickloomError("internal", `the engine has stopped: ${this.#lastWords.slice(0, 500) || error}`);
      throw this.#broken;
    }
    if (status < 0) throw new TickloomError(CODES[-1 - status], text);
    return { status, text };
  }
}
