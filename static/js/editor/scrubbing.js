// How a number changes as it is dragged. It keeps the form in which it was typed. Nothing here touches the page.

const PLAIN = /^\s*(-?\d*\.?\d+)(e[-+]?\d+|[kKMBTshd]|min)?\s*$/;

/** @type {Record<string, number>} */
const UNITS = { k: 1e3, K: 1e3, M: 1e6, B: 1e9, T: 1e12, min: 60, h: 3600, d: 86400 };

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

/**
 * The sign of a − b, for plain numbers of any size.
 * @param {string} a
 * @param {string} b
 */
function compare(a, b) {
  const [left, right] = [a, b].map((text) => {
    const [, digits, suffix = ""] = PLAIN.exec(text) ?? [];
    return {
      amount: Number(digits) * (UNITS[suffix] ?? 1),
      power: suffix[0] === "e" ? Number(suffix.slice(1)) : 0,
    };
  });
  const gap = Math.max(-200, Math.min(200, left.power - right.power));
  return Math.sign(left.amount * 10 ** gap - right.amount);
}

/**
 * Stops a plain number at its bounds. Those that are not plain numbers do not count.
 * @param {string} text
 * @param {string[]} floors
 * @param {string[]} ceilings
 */
export function bounded(text, floors, ceilings) {
  let value = text;
  for (const floor of floors.filter(isPlainNumber)) if (compare(value, floor) <= 0) value = floor;
  for (const ceiling of ceilings.filter(isPlainNumber)) if (compare(value, ceiling) >= 0) value = ceiling;
  return value;
}
