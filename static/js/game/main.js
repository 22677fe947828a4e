// A game as its players get it, from a file or a playtest's link: the world panel's sections, on an engine in the page.
import "./storage.js";
import { find } from "../page/dom.js";
import { mountActions } from "../run/actions.js";
import { mountArena } from "../run/arena.js";
import { mountPeople } from "../run/people.js";
import { mountResources } from "../run/resources.js";
import { mountShop } from "../run/shop.js";
import { mountWares } from "../run/wares.js";
import { fromAscii85 } from "./ascii85.js";
import { GameClient } from "./client.js";
import { drawCurtain, mountProgress } from "./curtain.js";
import { Keeper } from "./keeper.js";
import { mountMenu } from "./menu.js";
import { mountPlaytest } from "./playtest.js";
import { mountScreen } from "./screen.js";
import { mountWelcome } from "./welcome.js";

/**
 * web/internal/ship's boot.
 * @typedef {object} Boot
 * @property {string} title
 * @property {string} project
 * @property {string} edition
 * @property {string} [seed]
 * @property {string[]} stats
 * @property {{key: string, save?: string}} [playtest]
 */

/** The engine is in the page, or else on the page's server. */
async function packedEngine() {
  const inline = document.querySelector("#engine");
  if (!inline) return fetch("/static/engine/game.wasm.gz");
  inline.remove();
  return new Response(fromAscii85(inline.textContent));
}

/** @param {Error} error */
function giveUp({ message }) {
  drawCurtain(`The game cannot go on: ${message}. Your last save is kept.`, { Reload: () => location.reload() });
}

async function start() {
  /** @type {Boot} */
  const boot = JSON.parse(find("#boot").textContent);
  const run = new GameClient();
  for (const mount of [mountResources, mountPeople, mountActions, mountArena, mountShop, mountWares]) mount(run);
  mountScreen(run, boot.stats);
  mountProgress(run);
  mountWelcome(run);
  run.news.on("broken", giveUp);

  const unpacked = (await packedEngine()).body?.pipeThrough(new DecompressionStream("gzip"));
  const engine = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  const keeper = new Keeper(boot, engine, run);
  mountMenu(keeper);
  if (boot.playtest) {
    mountPlaytest(keeper);
    // Nothing is recorded until a new tester has been told.
    if (!boot.playtest.save && keeper.vault.read() === null) {
      const notice = "This is a playtest. What you do in the game, and when, is recorded and shown to its designer.";
      await new Promise((resolve) => drawCurtain(notice, { Play: () => resolve(undefined) }));
    }
  }
  await keeper.open();
}

start().catch(giveUp);
