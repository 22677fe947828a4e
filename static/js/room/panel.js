// The room's panel: its seats, its figures and its desyncs, and the line above the world that says what is awaited.
import { sentence } from "../document/request.js";
import { closest, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { outcomeOf, winnerOf } from "../run/outcome.js";
import { part, patchList, setText } from "../run/patch.js";
import { TURN_MILLISECONDS } from "./messages.js";

/** @import { RoomClient } from "./client.js" */
/** @import { Desync, Seat, Status } from "./messages.js" */

const NAME_KEY = "tickloom:player-name";
const names = new Intl.ListFormat("en");
/** @param {number} count */
const figure = (count) => count.toLocaleString("en", { maximumFractionDigits: 0 });

/**
 * What keeps the turns from flowing, and its colour.
 * @param {RoomClient} room
 * @returns {[string, string]}
 */
function holdUp({ status, closed, seat, mayPlay, frame }) {
  if (closed) return [sentence(closed), "bad"];
  if (!status || !(frame || status.forward)) return ["Loading the engine…", ""];
  // An arena shows the outcome by itself.
  if (frame?.status === "finished" && frame.view.hasArena) return ["", ""];
  if (status.ended) return [["The game is over", ...(frame ? outcomeOf(frame) : [])].join(". ").concat("."), "accent"];
  if (!frame) return ["The server is skipping ahead. The world shows once it is done.", "accent"];
  if (!status.started && seat) return ["Start the game when everyone has a seat.", "accent"];
  if (!status.started)
    return [mayPlay ? "Take a seat to play, or stay to watch." : "The game has yet to start.", "accent"];
  const awaited = status.seats.flatMap(({ name = "", awaited }) => (awaited ? [name] : []));
  if (awaited.length) return [`Waiting for ${names.format(awaited)}…`, "warn"];
  if (status.seats[seat - 1]?.away)
    return ["You were marked away. You play again once this tab has caught up.", "warn"];
  if (status.seats.every(({ name, away }) => !name || away))
    return ["The game waits until someone is in a seat.", "accent"];
  return ["", ""];
}

/**
 * @param {Seat} seat
 * @param {Status} status
 * @returns {[string, string]}
 */
function describeSeat({ name, away, awaited, lag }, { started, ended }) {
  if (!name || ended) return ["", ""];
  if (away) return ["Away", "warn"];
  if (awaited) return ["Awaited", "warn"];
  return started ? [`Lag ${figure(lag * TURN_MILLISECONDS)} ms`, ""] : ["Ready", "good"];
}

/** @param {Desync} desync */
const announce = ({ who, turn, repair }) =>
  `${who} was out of step on turn ${figure(turn)}, and ${repair ? `was restored (${repair} of 3)` : "has been put out"}.`;

/**
 * @param {Status} status
 * @returns {[string, string]}
 */
function describeHashes({ seats, desyncs = [], turn }) {
  const agreed = seats.flatMap(({ name, away, agreed }) => (name && !away ? [agreed] : []));
  const since = Math.min(turn, ...agreed);
  if (!agreed.length || !since) return ["Not compared yet", ""];
  return since < (desyncs.at(-1)?.turn ?? 0) ? ["Differ", "bad"] : [`Agree on turn ${figure(since)}`, "good"];
}

/**
 * @param {HTMLElement} target
 * @param {string} kind
 * @param {[string, string]} words The text and its colour.
 */
function show(target, kind, [text, tone]) {
  setText(target, text);
  target.className = `${kind} ${tone}`;
}

/** @param {RoomClient} room */
export function mountPanel(room) {
  const panel = find("#room");
  /** @type {HTMLInputElement} */
  const name = find("#player-name");
  const start = find("#room-start");
  name.value = localStorage[NAME_KEY] ?? "";
  name.addEventListener("change", () => {
    localStorage[NAME_KEY] = name.value;
    if (room.seat) room.sit(room.seat, name.value);
  });
  find("#seats").addEventListener("click", (event) => {
    const seat = Number(closest(event, "button")?.closest("li")?.dataset.key);
    if (seat) room.sit(seat === room.seat ? 0 : seat, name.value);
  });
  start.addEventListener("click", () => room.begin());

  /** @type {Set<string> | undefined} */
  let announced;
  let waiting = false;
  room.reports.on("room", ({ desyncs = [], started }) => {
    // On a small screen, taking a seat has scrolled the game out of sight.
    if (waiting && started) find("#game").scrollIntoView({ block: "nearest" });
    waiting = !started;
    const lines = new Set(desyncs.map(announce));
    for (const line of lines) if (announced && !announced.has(line)) toast(line, "bad");
    announced = lines;
  });

  room.onFrame((frame) => {
    const { status, standing } = room;
    const winner = frame?.status === "finished" && winnerOf(frame);
    show(find("#room-notice"), "notice", holdUp(room));
    if (!status) return;
    find("#run-status").hidden = !status.started && !status.ended;
    const open = room.mayPlay && !status.ended && !room.closed;
    part(panel, "naming").hidden = !open;
    start.hidden = !open || status.started || !room.seat;

    const seats = status.seats.map((seat, index) => ({ ...seat, number: index + 1 }));
    patchList(
      find("#seats"),
      "seat",
      seats,
      ({ number }) => String(number),
      (row, seat) => {
        const mine = seat.number === room.seat;
        row.style.setProperty("--seat", `var(--seat-${seat.number})`);
        row.classList.toggle("empty-seat", !seat.name);
        setText(part(row, "number"), String(seat.number));
        setText(part(row, "name"), (seat.name ?? "Empty") + (mine ? " (you)" : ""));
        show(part(row, "state"), "badge", seat.number === winner ? ["Winner", "good"] : describeSeat(seat, status));
        const button = find("button", row);
        button.hidden = !open || !(mine || seat.vacant);
        setText(button, mine ? "Leave" : "Take");
        button.ariaLabel = `${button.textContent} seat ${seat.number}`;
      },
    );

    setText(find("#room-turn"), figure(standing?.turn ?? status.turn));
    show(find("#room-hashes"), "badge", describeHashes(status));
    setText(find("#room-hash"), standing?.check.hash || "None yet", `This tab's, on turn ${standing?.check.turn ?? 0}`);
    setText(find("#room-traffic"), `${figure(room.traffic)} B/s`);
    setText(find("#room-spectators"), figure(status.spectators));
    patchList(find("#desyncs"), "desync", status.desyncs ?? [], announce, (row, desync) => {
      setText(part(row, "text"), announce(desync));
      const { difference } = desync;
      part(row, "difference").hidden = !difference;
      for (const key of /** @type {const} */ (["name", "referee", "client"]))
        setText(part(row, key), difference?.[key] ?? "");
    });
  });
}
