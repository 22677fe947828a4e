/**
 * @template T
 * @typedef {{id: string, item: T, previous?: Entry<T>, next?: Entry<T>}} Entry
 */

/**
 * Items by id, read like a Map, in which an item can also be put back in its place in constant time.
 * @template T
 */
export class Ordered {
  /** @type {Map<string, Entry<T>>} */
  #entries = new Map();
  /** @type {Entry<T> | undefined} */
  #first;
  /** @type {Entry<T> | undefined} */
  #last;

  get size() {
    return this.#entries.size;
  }

  /** @param {string} id */
  has(id) {
    return this.#entries.has(id);
  }

  /** @param {string} id */
  get(id) {
    return this.#entries.get(id)?.item;
  }

  /**
   * Replaces an item, or adds a new one: ahead of `before` if that is there, else last.
   * @param {string} id
   * @param {T} item
   * @param {string} [before]
   */
  set(id, item, before = "") {
    const known = this.#entries.get(id);
    if (known) {
      known.item = item;
      return;
    }
    const next = this.#entries.get(before);
    /** @type {Entry<T>} */
    const entry = { id, item, previous: undefined, next: undefined };
    this.#join(next ? next.previous : this.#last, entry);
    this.#join(entry, next);
    this.#entries.set(id, entry);
  }

  /**
   * @param {string} id
   * @returns {string | undefined} The id of the item that followed it.
   */
  remove(id) {
    const entry = this.#entries.get(id);
    if (entry) this.#join(entry.previous, entry.next);
    this.#entries.delete(id);
    return entry?.next?.id;
  }

  /**
   * @param {Entry<T> | undefined} left
   * @param {Entry<T> | undefined} right
   */
  #join(left, right) {
    if (left) left.next = right;
    else this.#first = right;
    if (right) right.previous = left;
    else this.#last = left;
  }

  *keys() {
    for (let entry = this.#first; entry; entry = entry.next) yield entry.id;
  }

  *values() {
    for (let entry = this.#first; entry; entry = entry.next) yield entry.item;
  }

  /** @returns {Generator<[string, T]>} */
  *[Symbol.iterator]() {
    for (let entry = this.#first; entry; entry = entry.next) yield [entry.id, entry.item];
  }
}
