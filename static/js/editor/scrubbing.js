// How a number changes as it is dragged. It keeps the form in which it was typed. Nothing here touches the page.

const PLAIN = /^\s*(-?\d*\.?\d+)(e[-+]?\d+|\s*(?:[kKMBTshd]|min))?\s*$/;

/** @param {string} text */
export const isPlainNumber = (text) => PLAIN.test(text);

/**
 * Moves a number by steps of its last digit, or of about a hundredth of it if that is more. It stops at zero
 * unless it began below.
 * @param {string} text A plain number.
 * @param {number} steps
 * @param {boolean} fine Whether the steps are a tenth of the size.
 */
export function scrubbed(text, steps, fine) {
  const [, digits = "0", suffix = ""] = PLAIN.exec(text) ?? [];
  const start = Number(digits);
  const typed = digits.split(".")[1]?.length ?? 0;
  const magnitude = Math.floor(Math.log10(Math.abs(start) || 1));
  // One digit, as in 0.1 or 1e6, is too coarse for anything but a count.
  const last = typed || suffix ? Math.min(-typed, magnitude - 1) : 0;
  const power = Math.max(last, magnitude - 2) - Number(fine);
  const value = start + steps * 10 ** power;
  const fixed = (start < 0 ? value : Math.max(0, value)).toFixed(Math.min(100, Math.max(typed, -power)));
  return steps
    ? `${fixed
        .replace(/(\.\d*?)0+$/, "$1")
        .replace(/\.$/, "")
        .replace("+", "")}${suffix}`
    : text;
}
