// A room's worker. It runs the engine and talks to the server, so the page keeps drawing while a turn is awaited or
// stepped, and a hidden tab, whose own timers are slowed, keeps posting.
import { Code } from "../document/codes.js";
import { lossOf } from "../document/events.js";
import { loadEngine } from "./engine.js";
import { Link } from "./link.js";
import { roomAddress } from "./messages.js";

/** @import { Engine } from "./engine.js" */
/** @import { Reports, Request, Standing } from "./messages.js" */

/** How long to step before other events get their turn, in milliseconds. */
const SLICE = 50;
const CHART_PERIOD = 1000;
/** How many seconds the traffic is averaged over. */
const TRAFFIC_SPAN = 5;

/**
 * @template {keyof Reports} Name
 * @param {Name} name
 * @param {Reports[Name]} value
 * @param {Transferable[]} [transfer]
 */
const report = (name, value, transfer = []) => postMessage({ name, value }, { transfer });

class Player {
  #hasSession = false;
  #stepping = false;
  #seat = 0;
  #nextChart = 0;

  /**
   * @param {Engine} engine
   * @param {(route: string) => string} address
   */
  constructor(engine, address) {
    this.engine = engine;
    this.link = new Link(address, this);
    const counts = [0];
    setInterval(() => {
      counts.push(this.link.bytes);
      if (counts.length > TRAFFIC_SPAN + 1) counts.shift();
      report("traffic", (this.link.bytes - counts[0]) / (counts.length - 1));
    }, 1000);
  }

  /**
   * @param {string} event
   * @param {string} data
   */
  receive(event, data) {
    if (event === "closed") {
      leave(JSON.parse(data));
    } else if (event === "updated") {
      this.link.close();
      report("updated", JSON.parse(data));
    } else if (event === "role") {
      report("role", JSON.parse(data));
    } else if (event === "room") {
      const status = JSON.parse(data);
      if (status.ended) this.link.close();
      report("room", status);
    } else {
      this.engine.receive(event, data);
      this.#hasSession = true;
      if (event === "snapshot") this.#nextChart = 0;
      this.#stepSoon();
    }
  }

  /** @param {{code: string, message: string}} [trouble] */
  linked(trouble) {
    report("trouble", trouble && { code: trouble.code, message: trouble.message });
    // Signing in again, in another tab, brings this one back.
    if (trouble && lossOf(trouble) && trouble.code !== Code.notSignedIn) leave(trouble.message);
  }

  post() {
    return this.#hasSession ? this.engine.post() : undefined;
  }

  /** @param {string} receipt */
  accept(receipt) {
    this.engine.accept(receipt);
    if (this.engine.hasNews()) this.link.post();
    const seat = this.#seat;
    this.stand();
    if (this.#seat !== seat) this.#show();
  }

  stand() {
    /** @type {Standing} */
    const standing = JSON.parse(this.engine.standing());
    this.#seat = standing.seat;
    report("standing", standing);
  }

  // Turns that have come meanwhile are stepped together, and shown once.
  #stepSoon() {
    if (this.#stepping) return;
    this.#stepping = true;
    setTimeout(() => {
      this.#stepping = false;
      const until = performance.now() + SLICE;
      let more = true;
      while (more && performance.now() < until) more = this.engine.step();
      if (this.engine.hasNews()) this.link.post();
      this.#show();
      this.stand();
      if (more) this.#stepSoon();
    });
  }

  #show() {
    /** @type {Reports["frame"]} */
    const frame = JSON.parse(this.engine.frame());
    report("frame", frame);
    if (frame.view.hasArena) {
      const [arena, units] = this.engine.arena();
      report("arena", { ...JSON.parse(arena), units }, [units.buffer]);
    }
    if (performance.now() < this.#nextChart && frame.status === "running") return;
    this.#nextChart = performance.now() + CHART_PERIOD;
    report("chart", JSON.parse(this.engine.chart()));
  }
}

/** @type {Player | undefined} */
let player;

/** @param {string} reason */
function leave(reason) {
  player?.link.close();
  report("closed", reason);
}

/** @param {Extract<Request, {name: "join"}>} request */
async function join({ room, player: key, engine: version, project, updates }) {
  const engine = await loadEngine();
  if (!version.startsWith(`${engine.version()}-`)) {
    throw new Error("the server's wasm engine is older than the server; build it again with `make install`");
  }
  engine.open(project);
  player = new Player(
    engine,
    (route) => roomAddress(room, key, route) + (route === "events" ? `&engine=${version}&updates=${updates}` : ""),
  );
}

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data: request }) => {
  if (request.name === "join") join(request);
  if (!player) return;
  if (request.name === "post") player.link.post();
  if (request.name === "unit") request.reply.postMessage(JSON.parse(player.engine.unit(request.id)));
  if (request.name === "command") {
    player.engine.command(JSON.stringify(request.command));
    player.stand();
  }
});

// After a fault the session cannot be trusted, and going quiet lets the others play on.
/** @param {Error} error */
const fail = (error) => leave(`the engine has stopped: ${error.message}`);
addEventListener("error", (event) => fail(event.error));
addEventListener("unhandledrejection", (event) => fail(event.reason));
