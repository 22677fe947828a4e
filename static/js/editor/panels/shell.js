// The page around the canvas: the project's name, whether it is saved, who else is here, hints and the splitters.
import { element, find, findAll } from "../../page/dom.js";
import { toast } from "../../page/toast.js";
import { camera } from "../geometry/camera.js";
import { scene } from "../geometry/scene.js";
import { peerColour } from "../marks.js";
import { doc, on, settings } from "../state.js";
import { bind } from "./inspector.js";

const SAVE_LABELS = { saved: "Saved", saving: "Saving…", offline: "Not saved" };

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
  label.dataset.state = doc.saveState;
  label.textContent = doc.readOnly ? "View only" : SAVE_LABELS[doc.saveState];
}

showSaveState();
doc.on("save", showSaveState);
doc.on("refusal", (message) => toast(message, "bad"));
// The document settles what can be undone after it tells of the change.
on(["scene"], () => queueMicrotask(showProject));

doc.on("peers", (peers) => {
  const faces = peers.slice(0, 5).map((peer) => {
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
});

const zoomLabel = find("#zoom-label");
on(["camera"], () => {
  const text = `${Math.round(camera.zoom * 100)}%`;
  if (zoomLabel.textContent !== text) zoomLabel.textContent = text;
});

const hints = find("#hints");
hints.hidden = !settings.hints.on || doc.readOnly;
find("button", hints).addEventListener("click", () => {
  settings.hints.toggle();
  hints.hidden = true;
});

// Each splitter sizes the panel that follows it, through a custom property that the browser remembers.
for (const splitter of findAll(".splitter")) {
  const property = `--${splitter.dataset.sizes}`;
  const across = splitter.ariaOrientation === "vertical";
  const panel = /** @type {HTMLElement} */ (splitter.nextElementSibling);
  /** @param {number} length */
  const resize = (length) => {
    const share = Math.round(Math.max(4, Math.min(75, (100 * length) / (across ? innerWidth : innerHeight))));
    splitter.ariaValueNow = String(share);
    localStorage.setItem(`tickloom.${property}`, `${share}${across ? "vw" : "dvh"}`);
    restore();
  };
  const restore = () => document.body.style.setProperty(property, localStorage.getItem(`tickloom.${property}`));
  restore();
  splitter.addEventListener("pointerdown", (event) => splitter.setPointerCapture(event.pointerId));
  splitter.addEventListener("pointermove", (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const { right, bottom } = panel.getBoundingClientRect();
    resize(across ? right - event.clientX : bottom - event.clientY);
  });
  splitter.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 40, ArrowLeft: 40, ArrowDown: -40, ArrowRight: -40 }[event.key];
    if (step) resize((across ? panel.offsetWidth : panel.offsetHeight) + step);
  });
}
