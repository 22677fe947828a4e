// The handles that resize the panels.
import { findAll } from "../../page/dom.js";

// Each splitter sizes the panel that follows it, through a custom property that the browser remembers.
for (const splitter of findAll(".splitter")) {
  const property = `--${splitter.dataset.sizes}`;
  const across = splitter.ariaOrientation === "vertical";
  const panel = /** @type {HTMLElement} */ (splitter.nextElementSibling);
  /** @param {number} length */
  const resize = (length) => {
    const share = Math.round(Math.max(4, Math.min(75, (100 * length) / (across ? innerWidth : innerHeight))));
    splitter.ariaValueNow = String(share);
    localStorage.setItem(`tickloom.${property}`, `${share}${across ? "vw" : "dvh"}`);
    restore();
  };
  const restore = () => document.body.style.setProperty(property, localStorage.getItem(`tickloom.${property}`));
  restore();
  splitter.addEventListener("pointerdown", (event) => splitter.setPointerCapture(event.pointerId));
  splitter.addEventListener("pointermove", (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const { right, bottom } = panel.getBoundingClientRect();
    resize(across ? right - event.clientX : bottom - event.clientY);
  });
  splitter.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 40, ArrowLeft: 40, ArrowDown: -40, ArrowRight: -40 }[event.key];
    if (step) resize((across ? panel.offsetWidth : panel.offsetHeight) + step);
  });
}
