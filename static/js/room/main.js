// The room's page: the run's own panels, fed from the worker, beside the room's.
import { find } from "../page/dom.js";
import { copySecrets } from "../page/secret.js";
import { mountActions } from "../run/actions.js";
import { mountArena } from "../run/arena.js";
import { mountCharts } from "../run/charts.js";
import { mountPace } from "../run/pace.js";
import { mountPeople } from "../run/people.js";
import { mountResources } from "../run/resources.js";
import { mountResults } from "../run/results.js";
import { mountSaving } from "../run/saving.js";
import { mountShop } from "../run/shop.js";
import { mountStatus } from "../run/status.js";
import { mountWares } from "../run/wares.js";
import { RoomClient } from "./client.js";
import { mountPanel } from "./panel.js";

const room = new RoomClient(JSON.parse(find("#boot").textContent));
find("#game").classList.add("large");
mountPanel(room);
mountPace(room, () => room.paceable);
mountStatus(room);
mountResources(room);
mountPeople(room);
mountActions(room);
mountArena(room);
mountSaving(room);
mountShop(room);
mountWares(room);
mountResults(room);
mountCharts(room);

/** @type {HTMLInputElement} */
const invitation = find("#invitation");
find("[data-opens=invite]").addEventListener("click", async () => {
  invitation.value = "";
  invitation.value = (await room.invite()) ?? "";
});
copySecrets(find("#invite"), "The invitation is copied.");
