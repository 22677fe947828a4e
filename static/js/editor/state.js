// What every part of the editor shares: the document, the person's settings, and news of what changed.
import { openDocument } from "../document/open.js";

export const doc = openDocument();

/**
 * "graph": another graph is shown. "scene": its content changed. "motion": a gesture moved part of it.
 * "marks": what is shown on cards changed. "overlay": only what is painted over them did.
 * "view": the Map has taken the place of the cards, or given it back.
 * @typedef {"graph" | "scene" | "motion" | "selection" | "camera" | "marks" | "overlay" | "view"} Topic
 */

const news = new EventTarget();

/**
 * @param {Topic[]} topics
 * @param {() => void} listener
 */
export function on(topics, listener) {
  for (const topic of topics) news.addEventListener(topic, listener);
}

/** @param {Topic} topic */
export const emit = (topic) => news.dispatchEvent(new Event(topic));

/**
 * Wraps work so that any number of calls in one task run it once, afterwards.
 * @param {() => void} work
 */
export function coalesced(work) {
  let queued = false;
  return () => {
    if (queued) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      work();
    });
  };
}
