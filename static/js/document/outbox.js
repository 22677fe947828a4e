// Keeps a tab's unsent batches in the browser's storage, so that they outlive a reload or a closed tab.
// A living tab holds a lock on its own key. What is stored under a key that no one holds is left over, and is taken on.

import { toKeep } from "./batch.js";
import { withLock } from "./locks.js";

/** How long a page that is being replaced may take to let go of its lock, in milliseconds. */
const HANDOVER = 2000;

/**
 * @param {import("./document.js").ProjectDocument} doc
 * @param {string} tab
 */
export async function keepOutbox(doc, tab) {
  const prefix = `tickloom:outbox:${doc.id}:`;
  const key = `${prefix}${Date.now()}:${tab}`;
  const leftOver = Object.keys(localStorage).filter((other) => other.startsWith(prefix));
  withLock(key, {}, () => new Promise(() => {}));

  let stored = true;
  doc.replica.on("queue", (pending) => {
    try {
      if (pending.length === 0) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(pending.map(toKeep)));
      stored = true;
    } catch {
      stored = false; // The storage is full, so the browser must ask before the page is left.
    }
  });
  addEventListener("beforeunload", (event) => stored || event.preventDefault());

  // The server may refuse one of these batches, and the page must be ready to say so.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  const signal = AbortSignal.timeout(HANDOVER);
  const takeOn = (/** @type {string} */ other) => {
    const batches = localStorage.getItem(other);
    localStorage.removeItem(other);
    if (batches) doc.adopt(JSON.parse(batches));
    if (batches && !stored) localStorage.setItem(other, batches);
  };
  await Promise.all(
    leftOver.sort().map((other) =>
      withLock(other, { signal }, () => takeOn(other)).catch((error) => {
        if (!signal.aborted) throw error;
      }),
    ),
  );
}
