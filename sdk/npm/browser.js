import { loader } from "../../static/js/sdk/package.js";

export { formatDuration, formatNumber, formatPrice, TickloomError } from "../../static/js/sdk/package.js";

export const load = loader(async () => {
  // Bundlers know this form, and copy the file.
  const address = new URL("./tickloom.wasm", import.meta.url);
  const response = await fetch(address);
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) {
    throw new Error(`the engine is not at ${address}; serve tickloom.wasm there, or give load() its bytes as "engine"`);
  }
  return response.arrayBuffer();
});
