// Spares a long list the cost of rows that are out of sight. They catch up a few at a time, for search and screen
// readers, and at once as they scroll into view.

const [CATCH_UP_MS, CATCH_UP_ROWS] = [250, 4];

/** @type {WeakMap<Element, boolean>} */
const inSight = new WeakMap();
/** @type {Map<Element, () => void>} What each row has missed, the longest waiting first. */
const missed = new Map();
let timer = 0;

/** @param {Element} row */
function catchUp(row) {
  const fill = missed.get(row);
  missed.delete(row);
  fill?.();
}

function catchUpSome() {
  for (const row of [...missed.keys()].slice(0, CATCH_UP_ROWS)) catchUp(row);
  timer = missed.size ? setTimeout(catchUpSome, CATCH_UP_MS) : 0;
}

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    inSight.set(target, isIntersecting);
    if (isIntersecting) catchUp(target);
  }
});

/**
 * Fills a row now, unless it is known to be out of sight.
 * @param {Element} row
 * @param {() => void} fill
 */
export function fillInSight(row, fill) {
  if (!inSight.has(row)) {
    inSight.set(row, true);
    watcher.observe(row);
  }
  missed.set(row, fill);
  if (inSight.get(row)) catchUp(row);
  else if (!timer) timer = setTimeout(catchUpSome, CATCH_UP_MS);
}

/** @param {Element} row It has gone, or its list is no longer long. */
export function loseSight(row) {
  if (inSight.delete(row)) watcher.unobserve(row);
  missed.delete(row);
}
