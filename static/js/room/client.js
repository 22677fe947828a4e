// A room as the page sees it. To the run's panels it is a run like any other, whose stream comes from the worker.
import "../document/browser.js";
import { ProjectDocument } from "../document/document.js";
import { Emitter } from "../document/emitter.js";
import { request, sentence } from "../document/request.js";
import { confirmed } from "../page/confirm.js";
import { toast } from "../page/toast.js";
import { RunClient } from "../run/client.js";
import { roomAddress } from "./messages.js";

/** @import { Boot } from "../document/document.js" */
/** @import { Reports, Request, Standing, Status } from "./messages.js" */
/** @typedef {{room: string, engine: string, updates: number, scenario: string, mayPlay: boolean, host: boolean, document: Boot}} RoomBoot */

/** The key that the server knows this tab by. It lasts across a reload, and so does the seat. */
function playerKey() {
  sessionStorage["tickloom:player"] ??= crypto.getRandomValues(new BigUint64Array(2)).join("-").padEnd(16, "-");
  return /** @type {string} */ (sessionStorage["tickloom:player"]);
}

/** The room's project is fixed at one revision, so it has no server to save to. */
const noServer = () => Promise.reject(new Error("a room's project cannot be edited"));

export class RoomClient extends RunClient {
  /** @type {Status | undefined} */
  status;
  /** @type {Standing | undefined} */
  standing;
  /** Bytes a second. */
  traffic = 0;
  /** Why the tab has left the room, if it has. */
  closed = "";
  /** @type {{path: string} | undefined} */
  #invitation;
  #player = playerKey();
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

  /** @param {RoomBoot} boot */
  constructor(boot) {
    /** @type {Emitter<Record<string, any>>} */
    const stream = new Emitter();
    super(new ProjectDocument(boot.document, { post: noServer, name: noServer, changesSince: noServer }, stream));
    this.boot = boot;
    this.mayPlay = boot.mayPlay;
    this.host = boot.host;
    const { room: id, scenario, engine, updates, document } = boot;

    /** @type {Emitter<Reports>} */
    const reports = new Emitter();
    this.reports = reports;
    this.#worker.addEventListener("message", ({ data }) => {
      reports.emit(data.name, data.value);
      this.redraw();
    });
    /** @type {Reports["frame"] | undefined} */
    let own;
    const showFrame = () => {
      if (!own) return;
      const view = { ...own.view, forward: this.status?.forward };
      const names = this.status?.seats.map(({ name }) => name);
      stream.emit("run", {
        ...own,
        id,
        scenario,
        revision: document.revision,
        paused: this.status?.unsaved,
        names,
        view,
      });
    };
    reports.on("frame", (frame) => {
      own = frame;
      showFrame();
    });
    reports.on("room", (status) => {
      this.status = status;
      showFrame();
    });
    reports.on("chart", (chart) => stream.emit("chart", { ...chart, run: id, from: 0 }));
    reports.on("arena", (arena) => stream.emit("arena", arena));
    reports.on("trouble", (trouble) => stream.emit("trouble", trouble));
    // One link may have been revoked while another holds.
    reports.on("role", (role) => {
      this.mayPlay = role !== "view";
      this.host = boot.host && this.mayPlay && role !== "play";
    });
    reports.on("standing", (standing) => {
      this.standing = standing;
      for (const refusal of new Set(standing.refusals)) toast(sentence(refusal), "bad");
    });
    reports.on("traffic", (bytes) => {
      this.traffic = bytes;
    });
    // The seat outlasts a reload.
    reports.on("updated", () => location.reload());
    reports.on("closed", (reason) => {
      this.closed ||= reason;
      stream.emit("left", reason);
    });
    this.#tell({
      name: "join",
      room: id,
      player: this.#player,
      engine,
      updates,
      project: JSON.stringify(document.project),
    });
  }

  get seat() {
    return this.standing?.seat ?? 0;
  }

  /** @override */
  get steerable() {
    return this.running && this.host && !this.closed;
  }

  /** Whether this tab may set the pace, for which a host needs no seat. */
  get paceable() {
    const { frame, status } = this;
    const may = (this.seat || this.host) && !this.closed;
    return Boolean(may && this.running && status?.started && frame?.view.bound && !status.forward);
  }

  get playable() {
    return this.paceable && this.seat > 0;
  }

  /** @param {Parameters<RunClient["command"]>[0]} command */
  async command(command) {
    // No turn is sealed during a Fast Forward, so none can carry the command that ends it.
    if (command.type === "cancel") return super.command(command);
    if (this.seat || !this.host) this.#tell({ name: "command", command });
    else await this.#ask("commands", command);
    return true;
  }

  /** @override */
  async stop() {
    const loss = "It ends for everyone in the room, and stays as a replay.";
    return (await confirmed("Stop the game?", loss, "Stop the game")) && super.stop();
  }

  /**
   * @param {number} id
   * @returns {Promise<any>}
   */
  unit(id) {
    const { port1, port2: reply } = new MessageChannel();
    this.#tell({ name: "unit", id, reply }, [reply]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        resolve(data);
      };
    });
  }

  /**
   * @param {number} seat 0 to give one up.
   * @param {string} name
   */
  async sit(seat, name) {
    await this.#ask("seat", { seat, name });
    this.#tell({ name: "post" });
  }

  begin() {
    return this.#ask("start");
  }

  /** @returns {Promise<string | undefined>} The address of an invitation: the last one, while that works. */
  async invite() {
    const made = await this.#ask("invitations", this.#invitation);
    this.#invitation = made ?? this.#invitation;
    return made && new URL(made.path, location.href).href;
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  #ask(route, body) {
    return request("POST", roomAddress(this.boot.room, this.#player, route), body).catch(({ message }) => {
      toast(sentence(message), "bad");
    });
  }

  /**
   * @param {Request} message
   * @param {Transferable[]} [transfer]
   */
  #tell(message, transfer = []) {
    this.#worker.postMessage(message, transfer);
  }
}
