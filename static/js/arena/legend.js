// The lines around the arena: whose seat is whose, how many there are of each kind, and whether all of them show.
import { byName, part, patchList, pointAt, setText } from "../run/patch.js";
import { tokenOf } from "./sprites.js";

/** @import { Crowd } from "./crowd.js" */

/** @param {number} count */
export const counted = (count) => count.toLocaleString("en");

/**
 * @param {HTMLElement} root
 * @param {number} seat The viewer's.
 * @param {boolean[]} players
 * @param {boolean} playing False for someone who only watches.
 */
export function showSeats(root, seat, players, playing) {
  const seats = players.length > 1 ? players.map((_, index) => index + 1) : [];
  patchList(part(root, "seats"), "arena-seat", seats, String, (row, number) => {
    const other = players[number - 1] ? `Seat ${number}` : `Seat ${number}: no player`;
    setText(row, number !== seat ? other : playing ? `You play seat ${seat}` : `Seat ${seat}'s side`);
    row.ariaCurrent = String(number === seat);
    row.style.setProperty("--color", `var(--seat-${number})`);
  });
}

/**
 * @param {HTMLElement} root
 * @param {Crowd} crowd
 */
export function showKinds(root, crowd) {
  patchList(part(root, "kinds"), "arena-kind", crowd.kinds, byName, (row, kind) => {
    const k = crowd.kinds.indexOf(kind);
    const owners = crowd.owner.subarray(crowd.starts[k], crowd.starts[k + 1]);
    const soleOwner = owners.every((owner) => owner === owners[0]) ? owners[0] : 0;
    row.dataset.shape = kind.shape;
    row.style.setProperty("--color", `var(--${tokenOf(kind, soleOwner)})`);
    setText(part(row, "name"), kind.name);
    pointAt(part(row, "name"), kind);
    setText(part(row, "count"), counted(kind.count));
  });
  const sample = `Showing a sample: ${counted(crowd.length)} of ${counted(crowd.total)} units`;
  setText(part(root, "sample"), crowd.sampled ? sample : "");
}
