// Keeps what a page holds beside its outbox through a reload: text in a field, undo, and what could not be merged.

/** @import { ProjectDocument } from "./document.js" */

/** @param {ProjectDocument} doc */
export function keepWork(doc) {
  // A field saves as it is left, and its edit is in the outbox at once.
  const leaveField = () => doc.typing && document.activeElement instanceof HTMLElement && document.activeElement.blur();
  addEventListener("beforeunload", leaveField);
  addEventListener("pagehide", leaveField);
  keepSteps(doc);
  keepUnmerged(doc);
}

/**
 * Undo belongs to its tab, as the session's storage does.
 * @param {ProjectDocument} doc
 */
function keepSteps(doc) {
  const { id, steps } = doc;
  const key = `tickloom:steps:${id}`;
  const kept = sessionStorage.getItem(key);
  // After a crash they would be those of the page before, and no longer the latest.
  sessionStorage.removeItem(key);
  if (kept) steps.resume(JSON.parse(kept));
  doc.emit("steps", undefined);
  const store = () => {
    for (let most = Math.max(steps.undo.length, steps.redo.length); most > 0; most >>= 1) {
      try {
        return sessionStorage.setItem(key, JSON.stringify(steps.toKeep(most)));
      } catch {
        // The storage is full, so the older half goes.
      }
    }
    sessionStorage.removeItem(key);
  };
  addEventListener("pagehide", store);
  // A browser may discard a hidden tab with no further word.
  document.addEventListener("visibilitychange", () => document.hidden && store());
}

/**
 * Each entry has a key of its own, and every tab of the browser lists them all.
 * @param {ProjectDocument} doc
 */
function keepUnmerged({ id, unmerged, replica }) {
  const prefix = `tickloom:unmerged:${id}:`;
  /** @type {Set<string>} The entries that the storage had no room for. */
  const unstored = new Set();
  let reading = false;

  /** @param {string | null} key */
  function read(key) {
    if (!key?.startsWith(prefix)) return;
    reading = true;
    unmerged.set(key.slice(prefix.length), JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined);
    reading = false;
  }

  /** @param {string} entry */
  function write(entry) {
    try {
      if (unmerged.get(entry)) localStorage.setItem(prefix + entry, JSON.stringify(unmerged.get(entry)));
      else localStorage.removeItem(prefix + entry);
      unstored.delete(entry);
    } catch {
      unstored.add(entry);
    }
  }

  for (const key of Object.keys(localStorage)) read(key);
  addEventListener("storage", ({ key }) => read(key));
  unmerged.on("change", (entry) => reading || write(entry));
  // The outbox has let go of the batch by then.
  replica.on("save", () => [...unstored].forEach(write));
  addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());
}
