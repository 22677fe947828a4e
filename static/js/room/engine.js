// Loads the Go engine, built to wasm by `go generate ./static`.

/**
 * What cmd/wasm offers. Values cross as JSON text.
 * @typedef {object} Engine
 * @property {() => string} version
 * @property {(project: string) => void} open
 * @property {(event: string, data: string) => void} receive Takes a snapshot or a turn.
 * @property {() => boolean} step Plays a turn, if one has come.
 * @property {(command: string) => void} command
 * @property {() => boolean} hasNews
 * @property {() => string} post
 * @property {(receipt: string) => void} accept
 * @property {() => string} standing
 * @property {() => string} frame
 * @property {() => string} chart
 * @property {() => [string, Uint8Array<ArrayBuffer>]} arena
 * @property {(id: number) => string} unit
 */

const FOLDER = "/static/engine";

/** @returns {Promise<Engine>} */
export async function loadEngine() {
  const [packed] = await Promise.all([fetch(`${FOLDER}/engine.wasm.gz`), import(`${FOLDER}/wasm_exec.js`)]);
  if (!packed.ok) throw new Error(`the engine could not be fetched (status ${packed.status})`);
  const scope = /** @type {any} */ (globalThis);
  const go = new scope.Go();
  const unpacked = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });
  const { instance } = await WebAssembly.instantiateStreaming(unpacked, go.importObject);
  // This returns once the program has set its global and waits for calls.
  go.run(instance);

  // Go cannot throw, and returns its errors.
  return new Proxy(scope.tickloomEngine, {
    get: (functions, name) =>
      functions[name] &&
      ((/** @type {unknown[]} */ ...args) => {
        const result = functions[name](...args);
        if (result instanceof Error) throw result;
        return result;
      }),
  });
}
