// Opens the game's save, keeps it up to date, and hands the game over when another tab takes it.
import { Emitter } from "../document/emitter.js";
import { find } from "../page/dom.js";
import { download } from "../page/download.js";
import { toast } from "../page/toast.js";
import { part, setText } from "../run/patch.js";
import { BAD_SAVE } from "../sdk/engine.js";
import { load, TickloomError } from "../sdk/game.js";
import { editionsOf } from "./client.js";
import { drawCurtain, raiseCurtain } from "./curtain.js";
import { kinTo } from "./kin.js";
import { Vault } from "./vault.js";

/** @import { Boot } from "./main.js" */
/** @import { GameClient } from "./client.js" */

/** The milliseconds between saves while nothing is pressed. Time alone needs none, since it is caught up. */
const PERIOD = 10_000;
/** A command is saved at once, unless saving would then take over a twentieth of the time. */
const REST = 20;
/** No save is larger. */
const MOST_BYTES = 64 << 20;

/** @param {string | null | undefined} save */
function serialOf(save) {
  try {
    return Number(JSON.parse(save ?? "").extra.serial) || -1;
  } catch {
    return -1;
  }
}

/**
 * Resolves to the text of a file that the player chooses, or to nothing if they choose none.
 * @returns {Promise<string | undefined>}
 */
function pickFile() {
  /** @type {HTMLInputElement} */
  const input = find("#save-file");
  input.value = "";
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files?.[0]?.slice(0, MOST_BYTES).text());
    input.oncancel = () => resolve(undefined);
  });
}

export class Keeper {
  /** @type {Emitter<{saved: {text: string, played: boolean}}>} Played says that there are new commands in it. */
  news = new Emitter();
  /** Whether there are commands that the storage does not have. */
  #unsaved = false;
  #restUntil = 0;
  #timer = 0;
  #yielded = false;
  /** That of the latest save there was on opening. A playtest's server takes only later ones, even of a game that has begun again. */
  #serial = 0;

  /**
   * @param {Boot} boot
   * @param {WebAssembly.Module} engine
   * @param {GameClient} run
   */
  constructor(boot, engine, run) {
    this.boot = boot;
    this.engine = engine;
    this.run = run;
    this.vault = boot.playtest
      ? new Vault(localStorage, `playtest ${boot.playtest.key}`)
      : new Vault(localStorage, boot.title, kinTo(boot.project));
    run.news.on("command", () => {
      this.#unsaved = true;
      this.#saveIn(this.#restUntil - performance.now());
    });
    run.news.on("back", () => this.save());
    addEventListener("storage", ({ key }) => key === this.vault.key && this.#yieldIfOvertaken());
    addEventListener("pagehide", () => this.save());
    addEventListener("blur", () => this.#unsaved && this.save());
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved) this.save();
      if (this.#unsaved && !boot.playtest) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.save();
      else if (this.#yielded || this.#yieldIfOvertaken()) this.open();
    });
  }

  /** @param {string | null} save */
  #load(save) {
    const { project, seed = crypto.getRandomValues(new BigUint64Array(1))[0] } = this.boot;
    return load(project, { engine: this.engine, seed, save });
  }

  /** Opens the stored save, or a new game if there is none. */
  async open() {
    const { vault, boot } = this;
    this.#yielded = false;
    const stored = vault.read();
    const inherited = boot.playtest ? null : vault.inherit(location.pathname);
    const sent = boot.playtest?.save;
    const [here, there] = [stored, sent].map(serialOf);
    const save = sent && there > here ? sent : (stored ?? inherited);
    if (stored !== null && here < 0 && save !== stored) vault.spare();
    this.#serial = Math.max(here, there);
    await this.#openFrom(save);
  }

  /** @param {string | null} save */
  async #openFrom(save) {
    try {
      const game = await this.#load(save);
      // Another tab may have saved while this one loaded.
      if (this.vault.overtaken) return void (await this.open());
      if (game.updated && save) {
        if (editionsOf(game).includes(this.boot.edition)) return this.#askToGoBack(game, save);
        this.vault.keep("update", save);
      }
      this.#begin(game);
    } catch (error) {
      if (!(error instanceof TickloomError && error.code === BAD_SAVE) || save === null) throw error;
      this.#refuse(save, error.message);
    }
  }

  /**
   * A tab that was left open, or an old copy of the file, would drop all that a later version has added.
   * @param {import("../sdk/tickloom.js").Game} game
   * @param {string} save
   */
  #askToGoBack(game, save) {
    drawCurtain("Your save has moved on to another version of the game. This one would drop whatever it lacks.", {
      "Reload for the latest": () => location.reload(),
      "Play this version": () => {
        if (this.vault.overtaken) return void this.open();
        this.#setAside("version", save);
        this.#begin(game);
      },
    });
  }

  /**
   * Keeps a save in the browser, or else gives it to the player as a file.
   * @param {import("./vault.js").Cause} cause
   * @param {string} save
   */
  #setAside(cause, save) {
    if (!this.vault.keep(cause, save)) download(save, `${this.boot.title} (earlier).save`);
  }

  /** @param {import("../sdk/tickloom.js").Game} game */
  #begin(game) {
    raiseCurtain();
    this.run.play(game, this.boot.edition, this.#serial);
    this.save();
  }

  /**
   * @param {string} save
   * @param {string} why
   */
  #refuse(save, why) {
    const sent = this.boot.playtest?.save;
    const other = sent && sent !== save ? sent : null;
    this.vault.spare();
    drawCurtain(`Your save cannot be opened: ${why}. It is kept as it is, whatever you choose.`, {
      "Export this save": () => download(save, `${this.boot.title} (damaged).save`),
      ...(this.boot.playtest ? {} : { "Import another": () => this.import() }),
      [other ? "Go on from the server's copy" : "Start a new game"]: () => this.#openFrom(other),
    });
  }

  /** Asks for a save's file, and plays it in place of the game. A file that does not open changes nothing. */
  async import() {
    const text = await pickFile();
    if (text === undefined) return;
    try {
      this.#replace("import", await this.#load(text));
    } catch (error) {
      if (!(error instanceof TickloomError)) throw error;
      toast(`That file cannot be imported: ${error.message}.`, "bad");
    }
  }

  async restart() {
    this.#replace("restart", await this.#load(null));
  }

  /**
   * @param {import("./vault.js").Cause} cause
   * @param {import("../sdk/tickloom.js").Game} game
   */
  #replace(cause, game) {
    const last = this.run.save();
    if (last) this.#setAside(cause, last);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#begin(game);
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    if (delay <= 0) this.save();
    else this.#timer = setTimeout(() => this.save(), delay);
  }

  save() {
    clearTimeout(this.#timer);
    const began = performance.now();
    const text = this.#yieldIfOvertaken() ? undefined : this.run.save();
    if (!text) return;
    const stored = this.vault.write(text);
    this.news.emit("saved", { text, played: this.#unsaved });
    this.#unsaved &&= !stored;
    this.#restUntil = performance.now() + REST * (performance.now() - began);
    if (!document.hidden) this.#saveIn(PERIOD);
    const notice = find("#unsaved");
    notice.hidden = stored || Boolean(this.boot.playtest);
    setText(part(notice, "text"), "This browser's storage is full or blocked. Export your save before you leave.");
  }

  /** Only the tab that saved last plays. The others stand still until they are asked for again. */
  #yieldIfOvertaken() {
    if (!this.run.open || !this.vault.overtaken) return false;
    const own = this.#unsaved && this.run.save();
    if (own) this.#setAside("tab", own);
    [this.#unsaved, this.#yielded] = [false, true];
    this.run.close();
    drawCurtain("The game is being played in another tab.", { "Play here": () => this.open() });
    return true;
  }
}
