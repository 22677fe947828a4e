// A game that runs in this page. To the world panel's sections it is a run like any other.
import { Emitter } from "../document/emitter.js";
import { sentence } from "../document/request.js";
import { confirmed } from "../page/confirm.js";
import { toast } from "../page/toast.js";
import { RunSource } from "../run/source.js";
import { Clock } from "./clock.js";

/** @import { Command } from "../run/frame.js" */
/** @import { Game, GameEvent, View } from "../sdk/tickloom.js" */

/**
 * What the page keeps with a save.
 * @typedef {object} Diary
 * @property {number} at The date that the game has reached, in milliseconds.
 * @property {number} serial Counts its saves, so that the later of two is known whatever the clock says.
 * @property {number} played The milliseconds that it has been in view.
 * @property {number} visits
 * @property {string[]} editions The versions of the game that it has been played in, the latest last.
 */

/**
 * @typedef {object} News
 * @property {undefined} command
 * @property {GameEvent[]} events
 * @property {number} catchingUp The share that is done.
 * @property {{before: View, after: View, milliseconds: number}} back
 * @property {Error} broken
 */

/** In milliseconds: the time between frames, the most to compute for in one, and the least absence that makes a new visit. */
const [FRAME, BUDGET, BRIEF] = [100, 25, 60_000];

/** How many versions a save remembers. */
const EDITIONS = 50;

/**
 * @param {Game} game
 * @returns {string[]}
 */
export function editionsOf(game) {
  const editions = /** @type {Partial<Diary> | undefined} */ (game.extra)?.editions;
  return Array.isArray(editions) ? editions : [];
}

export class GameClient extends RunSource {
  /** @type {Emitter<News>} */
  news = new Emitter();
  /** @type {Game | undefined} */
  #game;
  /** @type {Omit<Diary, "at">} */
  #diary = { serial: 0, played: 0, visits: 0, editions: [] };
  #clock = new Clock(0);
  #catchingUp = false;
  /** Whether the player has been away since the clock was last read. */
  #away = false;
  #frames;
  #opened = 0;

  constructor() {
    /** @type {Emitter<Record<string, unknown>>} */
    const frames = new Emitter();
    super(frames);
    this.#frames = frames;
    setInterval(() => this.#pulse(), FRAME);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#pass();
      this.#away ||= document.hidden;
      this.#pulse();
    });
  }

  get open() {
    return Boolean(this.#game);
  }

  get playable() {
    return (
      this.open && this.running && !this.#catchingUp && Boolean(this.frame?.view.bound) && !this.frame?.view.forward
    );
  }

  /**
   * Plays a game in place of the last, from the date in its save.
   * @param {Game} game
   * @param {string} edition
   * @param {number} serial That of a save which this game's must come after.
   */
  play(game, edition, serial) {
    const saved = /** @type {Partial<Diary>} */ (game.extra ?? {});
    /** @type {(value: unknown, otherwise: number) => number} */
    const number = (value, otherwise) => (Number.isFinite(value) ? Number(value) : otherwise);
    this.#diary = {
      serial: Math.max(number(saved.serial, 0), serial),
      played: number(saved.played, 0),
      visits: number(saved.visits, 1),
      editions: [...editionsOf(game).filter((other) => other !== edition), edition].slice(-EDITIONS),
    };
    this.#clock = new Clock(number(saved.at, Date.now()));
    [this.#game, this.#away, this.#catchingUp] = [game, saved.at !== undefined, false];
    this.#opened++;
    this.#show();
    this.#pulse();
  }

  /** Lets go of the game, which then stands still. */
  close() {
    this.#game = undefined;
    this.redraw();
  }

  /** The game as it is at this moment, or nothing if none is open. */
  save() {
    this.#pass();
    this.#diary.serial++;
    return this.#game?.save({ ...this.#diary, at: this.#clock.at });
  }

  /** @param {Command} command */
  async command(command) {
    // A thumb can slip.
    const loss = "You start again, for a lasting reward.";
    if (command.type === "prestige" && !(await confirmed(`${command.name}?`, loss, String(command.name)))) return;
    this.#pass();
    if (!this.playable) return;
    try {
      this.#game?.apply(/** @type {import("../sdk/tickloom.js").Command} */ (command));
    } catch (error) {
      toast(sentence(/** @type {Error} */ (error).message), "bad");
      return;
    }
    this.#show();
    this.news.emit("command", undefined);
  }

  /** @param {number} id */
  async unit(id) {
    return this.#game?.unit(id) ?? null;
  }

  /** Gives up the time that is still to be caught up. */
  forgo() {
    this.#game?.forgo();
  }

  #pulse() {
    if (document.hidden || !this.#game || this.#catchingUp) return;
    try {
      this.#pass(true);
      if (!this.#catchingUp) this.#show();
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * Gives the game the time that has passed. An absence waits until the page is in view again, so that it is one absence.
   * @param {boolean} [inView]
   */
  #pass(inView = false) {
    const game = this.#game;
    if (!game || this.#catchingUp || (this.#away && !inView)) return;
    const { passed, slept } = this.#clock.read();
    if (this.#away || slept) {
      this.#away = false;
      this.#catchUp(game, passed).catch((error) => this.#fail(error));
    } else {
      this.#diary.played += passed;
      game.advance(passed, { budget: BUDGET });
    }
  }

  /**
   * @param {Game} game
   * @param {number} absence
   */
  async #catchUp(game, absence) {
    const before = game.view();
    const current = () => this.#game === game;
    this.#catchingUp = true;
    this.#diary.visits += Number(absence >= BRIEF);
    const progress = (/** @type {number} */ share) => {
      if (current()) this.news.emit("catchingUp", share);
      else game.forgo();
    };
    await game.catchUp(absence, { away: true, progress });
    if (!current()) return;
    // The summary tells of what happened meanwhile.
    game.events();
    this.#catchingUp = false;
    this.#show();
    if (absence >= BRIEF) this.news.emit("back", { before, after: game.view(), milliseconds: absence });
  }

  #show() {
    const game = this.#game;
    if (!game) return;
    const view = game.view();
    const id = String(this.#opened);
    this.#frames.emit("run", { id, revision: 0, status: view.status, error: view.error, view });
    if (view.hasArena) this.#frames.emit("arena", game.arena());
    this.news.emit("events", game.events());
  }

  /** @param {unknown} error */
  #fail(error) {
    this.close();
    this.news.emit("broken", /** @type {Error} */ (error));
  }
}
