// Where a game's save lives in the browser, with the earlier ones that are kept beside it. Nothing here touches the page.

/** @typedef {"damaged" | "update" | "import" | "restart" | "tab" | "version"} Cause Why a save was set aside. */
/** @typedef {{key: string, cause: Cause, text: string}} Kept */
/** @typedef {ReturnType<typeof import("./kin.js").kinTo>} Kin */

const PREFIX = "tickloom.game.";

/**
 * Games with one title may share a host or a disk. Each later one has a number after it.
 * @param {Storage} storage
 * @param {string} title
 * @param {Kin} isKin
 */
function freeOrOwnKey(storage, title, isKin) {
  let unreadable;
  for (let number = 1; ; number++) {
    const key = PREFIX + JSON.stringify(title) + (number > 1 ? number : "");
    const save = storage.getItem(key);
    if (save === null) return unreadable ?? key;
    const kin = isKin(save);
    if (kin) return key;
    if (kin === undefined) unreadable ??= key;
  }
}

export class Vault {
  /** @type {string | null} What this tab last read or wrote. If the storage holds anything else, another tab has the game. */
  #known = null;
  /** @type {string | null} A damaged save, which must be kept elsewhere before anything takes its place. */
  #damaged = null;
  #storage;
  #isKin;

  /**
   * @param {Storage} storage
   * @param {string} title
   * @param {Kin} [isKin] Whether a save is this game's, if its title alone does not say.
   */
  constructor(storage, title, isKin = () => true) {
    this.#storage = storage;
    this.#isKin = isKin;
    this.key = freeOrOwnKey(storage, title, isKin);
  }

  /** The save, or null if there is none. */
  read() {
    this.#known = this.#storage.getItem(this.key);
    this.#damaged = null;
    return this.#known;
  }

  /**
   * The save of the game that was last opened in the same place, if that is this one under an earlier name.
   * @param {string} place
   */
  inherit(place) {
    const key = `${PREFIX}at.${place}`;
    const earlier = this.#storage.getItem(key);
    const found = earlier === null ? null : this.#storage.getItem(earlier);
    const text = found !== null && this.#isKin(found) ? found : null;
    // It is pointed here only once there is a save to find.
    if (text === null || this.#storage.getItem(this.key) !== null) this.#attempt(key, this.key);
    return text;
  }

  /** Whether another tab has saved since this one read or wrote. */
  get overtaken() {
    const stored = this.#storage.getItem(this.key);
    return stored !== null && stored !== this.#known;
  }

  /** Notes that the save which was read does not open. */
  spare() {
    this.#damaged = this.#known;
  }

  /**
   * Stores a save, and returns whether there was room. If there was not, the last one stands.
   * @param {string} text
   */
  write(text) {
    if (this.#damaged !== null && !this.keep("damaged", this.#damaged)) return false;
    this.#damaged = null;
    const stored = this.#attempt(this.key, text) || this.#writeOverSpares(text);
    if (stored) this.#known = text;
    return stored;
  }

  /**
   * The game as it is now matters more than copies of how it was, so they go if that makes room.
   * @param {string} text
   */
  #writeOverSpares(text) {
    const spares = this.kept().filter(({ cause }) => cause !== "damaged");
    for (const { key } of spares) this.#storage.removeItem(key);
    if (this.#attempt(this.key, text)) return true;
    for (const spare of spares) this.#attempt(spare.key, spare.text);
    return false;
  }

  /**
   * Sets a save aside, and returns whether there was room. Every damaged one is kept, and the last of each other cause.
   * @param {Cause} cause
   * @param {string} text
   */
  keep(cause, text) {
    const alike = this.kept().filter((kept) => kept.cause === cause);
    if (alike.some((kept) => kept.text === text)) return true;
    return this.#attempt(`${this.key}.${cause}.${cause === "damaged" ? alike.length : 0}`, text);
  }

  /** @returns {Kept[]} */
  kept() {
    const storage = this.#storage;
    const keys = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? "");
    return keys
      .filter((key) => key.startsWith(`${this.key}.`))
      .sort()
      .map((key) => ({ key, cause: /** @type {Cause} */ (key.split(".").at(-2)), text: storage.getItem(key) ?? "" }));
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #attempt(key, text) {
    try {
      this.#storage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
