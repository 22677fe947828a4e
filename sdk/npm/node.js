import { readFile } from "node:fs/promises";
import { loader } from "../../static/js/sdk/package.js";

export { formatDuration, formatNumber, formatPrice, TickloomError } from "../../static/js/sdk/package.js";

export const load = loader(() => readFile(new URL("./tickloom.wasm", import.meta.url)));
