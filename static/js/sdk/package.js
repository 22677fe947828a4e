// What the npm package's two entries share. They are in sdk/npm, and differ only in how they read a file.
import * as format from "../run/format.js";
import { load } from "./game.js";

/** @import * as API from "./tickloom.js" */

export { TickloomError } from "./game.js";

/** @type {typeof API.formatNumber} */
export const formatNumber = (text, notation = "short", rounding = "down") =>
  format.formatNumber(text, notation, rounding);

/** @type {typeof API.formatPrice} */
export const formatPrice = (price, bank, notation = "short") => format.formatPrice(price, bank, notation);

/** @type {typeof API.formatDuration} */
export const formatDuration = (seconds) => format.formatDuration(seconds);

/**
 * Makes a `load` that compiles the engine once, when it is first wanted.
 * @param {() => Promise<BufferSource>} read
 * @returns {typeof API.load}
 */
export function loader(read) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;
  async function compile() {
    try {
      return await WebAssembly.compile(await read());
    } catch (error) {
      // The network may be back for the next try.
      compiled = undefined;
      throw error;
    }
  }
  return async (project, options = {}) => {
    if (!options.engine) compiled ??= compile();
    return load(project, { ...options, engine: options.engine ?? /** @type {WebAssembly.Module} */ (await compiled) });
  };
}
