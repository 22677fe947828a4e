// How a finished game came out.
import { short } from "./notation.js";

/** @import { Frame } from "./frame.js" */

const MOST_RECORDS = 3;

/**
 * The seat that won, or 0. A game names it in a Record called Winner.
 * @param {Pick<Frame, "view">} frame
 */
export function winnerOf({ view }) {
  const seat = Number(view.records.find(({ name }) => name.toLowerCase() === "winner")?.value);
  return view.players?.[seat - 1] === undefined ? 0 : seat;
}

/**
 * The winner, by name if the seat has one, and the first few other records.
 * @param {Pick<Frame, "view" | "names">} frame
 */
export function outcomeOf(frame) {
  const seat = winnerOf(frame);
  const player = frame.names?.[seat - 1];
  const records = frame.view.records.filter(({ name }) => !seat || name.toLowerCase() !== "winner");
  return [
    ...(seat ? [player ? `Winner: ${player} (seat ${seat})` : `Winner: seat ${seat}`] : []),
    ...records.map(({ name, value }) => `${name}: ${short(value)}`),
  ].slice(0, MOST_RECORDS);
}
