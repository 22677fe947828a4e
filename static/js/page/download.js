// Hands the person a file that the page has made.
import { element } from "./dom.js";

/**
 * @param {Blob | string} contents
 * @param {string} name
 */
export function download(contents, name) {
  const blob = contents instanceof Blob ? contents : new Blob([contents], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  // Safari reads it only once the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
