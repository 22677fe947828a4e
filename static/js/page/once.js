// One press of a button that makes something makes one. A button counts if it submits a form, posts by htmx, starts a
// run or has data-once. It ignores the second click of a double click, and any while its work is under way.
import { closest } from "./dom.js";

const MAKERS =
  "form:not([method=dialog]) button:not([type=button]), [hx-post]:not(form), [data-starts-run], [data-once]";
/** How long a form that loads another page rests, in milliseconds. Nothing tells a page that the loading was stopped. */
const LOADING = 5000;

/**
 * Holds a button, or a form's, at rest until some work is done.
 * @template T
 * @param {Element} control
 * @param {Promise<T>} work
 */
export function during(control, work) {
  control.setAttribute("data-working", "");
  return work.finally(() => control.removeAttribute("data-working"));
}

document.addEventListener(
  "click",
  (event) => {
    const button = closest(event, MAKERS);
    if (!button || (event.detail < 2 && !button.closest("[data-working], .htmx-request"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

addEventListener("submit", (event) => {
  const form = closest(event, "form[method=post]");
  if (!form || event.defaultPrevented) return;
  const loaded = new Promise((resolve) => {
    setTimeout(resolve, LOADING);
    addEventListener("pagehide", resolve, { once: true });
  });
  during(form, loaded);
});
