// The time that passes for a game, by the device's clock. Nothing here touches the page.

/** A page that has not been run for this long, in milliseconds, was asleep, and its player away. */
const ASLEEP = 30_000;

export class Clock {
  #steady = performance.now();

  /** @param {number} at The date that the game has reached. */
  constructor(at) {
    this.at = at;
  }

  /**
   * Gives the milliseconds since the last reading. A clock that was set back is followed from where it now stands,
   * so the game neither runs backward nor waits for it.
   */
  read() {
    const [now, steady] = [Date.now(), performance.now()];
    const passed = now >= this.at ? now - this.at : Math.round(steady - this.#steady);
    [this.at, this.#steady] = [now, steady];
    return { passed, slept: passed > ASLEEP };
  }
}
