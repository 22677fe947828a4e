// The page around the canvas: the project's name, whether it is saved, who else is here, and the hints.
import { element, find } from "../../page/dom.js";
import { settings } from "../../page/settings.js";
import { toast } from "../../page/toast.js";
import { camera } from "../geometry/camera.js";
import { scene } from "../geometry/scene.js";
import { peerColour } from "../marks.js";
import { doc, on } from "../state.js";
import { bind } from "./plain-field.js";

const SAVE_LABELS = { saved: "Saved", typing: "Typing…", saving: "Saving…", offline: "Not saved" };

const showName = bind(
  find(".topbar"),
  "project",
  () => doc.project.name,
  (value) => doc.apply([{ op: "setName", value }]),
);

function showProject() {
  showName();
  document.title = `${doc.project.name} · Tickloom`;
  find("#toolbar [data-command=undo]").toggleAttribute("disabled", !doc.canUndo);
  find("#toolbar [data-command=redo]").toggleAttribute("disabled", !doc.canRedo);
  find("#canvas-empty").hidden = scene.boxes.size + scene.frames.size > 0;
}

function showSaveState() {
  const label = find("#save-state");
  const state = doc.typing && doc.saveState === "saved" ? "typing" : doc.saveState;
  label.dataset.state = state;
  label.textContent = doc.readOnly ? "View only" : SAVE_LABELS[state];
}

showProject();
showSaveState();
doc.on("save", showSaveState);
doc.on("typing", showSaveState);
doc.on("refusal", (message) => toast(message, "bad"));
doc.on("steps", showProject);
// The document settles what can be undone after it tells of the change.
on(["scene"], () => queueMicrotask(showProject));

function showPeers() {
  const faces = doc.peers.slice(0, 5).map((peer) => {
    const label = `${peer.name} is here`;
    const face = element(
      "span",
      { class: "face", role: "img", "aria-label": label, title: label },
      [...peer.name][0] ?? "",
    );
    face.style.background = `var(--${peerColour(peer)})`;
    return face;
  });
  find("#peers").replaceChildren(...faces);
}

showPeers();
doc.on("peers", showPeers);

const zoomLabel = find("#zoom-label");

function showZoom() {
  const text = `${Math.round(camera.zoom * 100)}%`;
  if (zoomLabel.textContent !== text) zoomLabel.textContent = text;
}

showZoom();
on(["camera"], showZoom);

const hints = find("#hints");
hints.hidden = !settings.hints.on || doc.readOnly;
find("button", hints).addEventListener("click", () => {
  settings.hints.toggle();
  hints.hidden = true;
});
