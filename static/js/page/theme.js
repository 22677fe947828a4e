// The dark and light themes, and their colours for code that paints on a canvas.
import "./chosen-theme.js";
import { element } from "./dom.js";

const systemIsLight = matchMedia("(prefers-color-scheme: light)");
/** @type {Map<string, string>} */
const resolved = new Map();

function announce() {
  resolved.clear();
  document.dispatchEvent(new Event("themechange"));
}

systemIsLight.addEventListener("change", announce);

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const light = dataset.theme === "system" ? systemIsLight.matches : dataset.theme === "light";
  dataset.theme = light ? "dark" : "light";
  announce();
  localStorage.setItem("tickloom.theme", dataset.theme);
}

/**
 * Resolves a design token in the present theme. The document gets a "themechange" event when the answers change.
 * @param {string} token Such as "accent" or "series-1".
 */
export function color(token) {
  let value = resolved.get(token);
  if (!value) {
    const probe = document.body.appendChild(element("i", { hidden: "" }));
    probe.style.color = `var(--${token})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(token, value);
  }
  return value;
}
