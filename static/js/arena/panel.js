// An arena to watch and play, inside the markup of the Arena template. It shows any states it is given, a live
// run's or a replay's, and turns gestures into commands.
import { closest, find } from "../page/dom.js";
import { part, setText } from "../run/patch.js";
import { UnitCard } from "./card.js";
import { followKeys, ZOOM_STEP } from "./keys.js";
import { counted, showKinds, showSeats } from "./legend.js";
import { followPointer } from "./pointer.js";
import { Stage } from "./stage.js";

/** @import { Action, Command } from "../run/frame.js" */
/** @import { Unit } from "./card.js" */
/** @import { Arena, Point } from "./crowd.js" */

/** @typedef {{command: (command: Command) => unknown, unit: (id: number) => Promise<Unit | null>}} Source */
/** @typedef {{seat: number, players: boolean[], playable: boolean, actions: Action[]}} Player */

/** The farthest that a packed position can be from the corner. */
const FARTHEST = 2 ** 21;

const touchFirst = matchMedia("(pointer: coarse)");

/** @param {Point} point */
const textOf = ({ x, y }) => [x, y].map((value) => String(Number(value.toFixed(3))));

export class ArenaPanel {
  /** @type {Player} */
  #player = { seat: 1, players: [], playable: false, actions: [] };
  #holdings = { owned: 0, selected: 0 };
  /** The action that waits for its point, if one does. */
  #aimed = "";
  /** @type {boolean | undefined} The choice between selecting and panning, once one is made. */
  #boxing;

  /**
   * @param {HTMLElement} root
   * @param {Source} source
   */
  constructor(root, source) {
    this.root = root;
    this.source = source;
    this.stage = new Stage(find("canvas", root));
    this.card = new UnitCard(part(root, "card"), this.stage, (id) => source.unit(id));
    followPointer(this);
    followKeys(this);
    const { camera } = this.stage;
    /** @type {Record<string, () => void>} */
    const tools = {
      box: () => {
        this.#boxing = !this.dragSelects;
      },
      in: () => camera.zoom(ZOOM_STEP),
      out: () => camera.zoom(1 / ZOOM_STEP),
      fit: () => camera.fit(),
    };
    root.addEventListener("click", (event) => {
      const tool = closest(event, "[data-arena-tool]")?.dataset.arenaTool;
      if (!tool) return;
      tools[tool]();
      this.stage.redraw();
      this.#describe();
    });
  }

  /** @param {Arena} arena */
  show(arena) {
    if (arena.world !== this.stage.crowd?.world) this.card.show(0);
    const crowd = this.stage.show(arena);
    this.root.hidden = false;
    this.root.style.setProperty("--shape", String(Math.max(1, Math.min(2, crowd.width / crowd.height))));
    this.#holdings = crowd.holdings(this.stage.seat);
    showKinds(this.root, crowd);
    this.#describe();
  }

  /** @param {Player} player Who is looking, and what they may do. */
  play(player) {
    const { stage } = this;
    const rivals = player.players.length > 1;
    this.#player = player;
    if (stage.seat !== player.seat || stage.rivals !== rivals) {
      Object.assign(stage, { seat: player.seat, rivals });
      this.#holdings = stage.crowd?.holdings(player.seat) ?? this.#holdings;
      stage.redraw();
    }
    if (!player.playable) this.#aimed = "";
    showSeats(this.root, player.seat, player.players, player.playable);
    this.#describe();
  }

  /** Forgets the last state, and hides until the next. */
  reset() {
    this.card.show(0);
    this.#aimed = "";
    this.stage.crowd = undefined;
    this.stage.camera.fit();
    this.root.hidden = true;
  }

  get canSelect() {
    return this.#player.playable && this.#holdings.owned > 0;
  }

  get dragSelects() {
    const usually = !touchFirst.matches && this.#player.actions.some((action) => action.point);
    return this.canSelect && (this.#boxing ?? usually);
  }

  /**
   * Makes the next click the point of an action. Aiming the same one again calls it off.
   * @param {string} name
   */
  aim(name) {
    this.#aimed = this.#aimed === name ? "" : name;
    this.stage.canvas.focus();
    this.#describe();
  }

  /**
   * Gives the aimed action, or else the first that takes a point.
   * @param {Point} point
   */
  order(point) {
    const name = this.#aimed || this.#usualOrder;
    if (!name) return;
    const inside = this.stage.camera.inside(point);
    this.#aimed = "";
    this.source.command({ type: "action", name, point: textOf(inside) });
    this.stage.ping(inside);
    this.#describe();
  }

  /**
   * Inspects the unit at a point, and selects it if it is the player's. A click on the ground lets go of all.
   * @param {Point} point
   * @param {number} reach In pixels.
   * @param {boolean} add
   */
  click(point, reach, add) {
    const { crowd, camera, seat } = this.stage;
    if (this.#aimed) return this.order(point);
    if (!crowd) return;
    const i = crowd.pick(point, reach / camera.scale);
    this.card.show(i < 0 ? 0 : crowd.id[i]);
    if (i < 0 && !add) this.#deselect();
    if (i < 0 || crowd.owner[i] !== seat || !(this.dragSelects || this.#player.actions.length)) return;
    // The unit moves on while the command travels, so the box reaches ahead of it.
    const pad = crowd.sizes[crowd.kind[i]] / 4;
    const corner = (/** @type {number} */ side, /** @type {typeof Math.min} */ farthest) => ({
      x: crowd.x[i] + side + farthest(0, 2 * crowd.dx[i]),
      y: crowd.y[i] + side + farthest(0, 2 * crowd.dy[i]),
    });
    this.select([corner(-pad, Math.min), corner(pad, Math.max)], add);
  }

  /**
   * @param {Point[]} corners
   * @param {boolean} add
   */
  select(corners, add) {
    if (this.canSelect) this.source.command({ type: "select", box: corners.flatMap(textOf), add });
  }

  selectAll() {
    const corners = [-FARTHEST, FARTHEST].map((at) => ({ x: at, y: at }));
    this.select(corners, false);
  }

  /** Undoes the latest of: aiming, inspecting, selecting. */
  dismiss() {
    if (this.#aimed) this.aim(this.#aimed);
    else if (this.stage.marked) this.card.show(0);
    else this.#deselect();
  }

  #deselect() {
    if (this.canSelect && this.#holdings.selected) this.source.command({ type: "select" });
  }

  get #usualOrder() {
    const { playable, actions } = this.#player;
    return (playable && actions.find((action) => action.point && action.enabled)?.name) || "";
  }

  #describe() {
    const { root } = this;
    const { selected } = this.#holdings;
    const box = find("[data-arena-tool=box]", root);
    box.hidden = !this.canSelect;
    box.ariaPressed = String(this.dragSelects);
    root.dataset.mode = this.#aimed ? "aim" : this.dragSelects ? "select" : "pan";
    const among = this.stage.crowd?.sampled ? " in the sample" : "";
    setText(part(root, "selected"), selected ? `${counted(selected)} selected${among}` : "");
    setText(part(root, "aim"), this.#aimed && `${this.#aimed}: choose a point`);
    setText(part(root, "hint"), this.#hint);
  }

  get #hint() {
    const touch = touchFirst.matches;
    const order = this.#usualOrder;
    const drag = this.dragSelects ? "Drag to select" : "Drag to pan";
    if (order) return `${drag}. ${touch ? "Long-press" : "Right-click"}:\u00a0${order}.`;
    return `${drag}. ${touch ? "Tap" : "Click"} a unit to inspect it.`;
  }
}
