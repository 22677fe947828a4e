// The choices that this browser remembers.

/**
 * A yes-or-no choice that this browser remembers.
 * @param {string} name
 * @param {boolean} initial
 */
function setting(name, initial) {
  const key = `tickloom.${name}`;
  return {
    on: (localStorage.getItem(key) ?? String(initial)) === "true",
    toggle() {
      this.on = !this.on;
      localStorage.setItem(key, String(this.on));
    },
  };
}

export const settings = {
  follow: setting("follow", true),
  snap: setting("snap", true),
  wheelZooms: setting("wheelZooms", false),
  minimap: setting("minimap", true),
  hints: setting("hints", true),
};
