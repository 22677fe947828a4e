// What the room's page and its worker tell each other. The status is internal/run/lockstep's.

/** @typedef {{turn: number, name: string, referee: string, client: string}} Difference */
/** @typedef {{turn: number, who: string, repair: number, difference?: Difference}} Desync */
/** @typedef {{name?: string, vacant?: boolean, away?: boolean, awaited?: boolean, lag: number, agreed: number}} Seat */

/**
 * @typedef {object} Status
 * @property {number} turn
 * @property {boolean} started
 * @property {boolean} [ended]
 * @property {boolean} [unsaved]
 * @property {{done: number, most: number}} [forward]
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {Desync[]} [desyncs]
 */

/**
 * How this tab's own copy of the run stands.
 * @typedef {{turn: number, seat: number, check: {turn: number, hash: string}, refusals?: string[]}} Standing
 */

/**
 * @typedef {{name: "join", room: string, player: string, engine: string, project: string, updates: number}
 *   | {name: "command", command: object}
 *   | {name: "post"}
 *   | {name: "unit", id: number, reply: MessagePort}} Request From the page.
 */

/**
 * @typedef {object} Reports From the worker, each as {name, value}.
 * @property {Pick<import("../run/frame.js").Frame, "status" | "error" | "view" | "omitted">} frame
 * @property {object} chart
 * @property {object} arena
 * @property {Status} room
 * @property {Standing} standing
 * @property {number} traffic Bytes a second.
 * @property {{code: string, message: string} | undefined} trouble Why the stream is down, if it is.
 * @property {string} role What the tab may do in the project.
 * @property {number} updated The room has another project now, after so many updates.
 * @property {string} closed Why the tab has left the room for good.
 */

export const TURN_MILLISECONDS = 100;

/**
 * @param {string} room
 * @param {string} player
 * @param {string} route
 */
export const roomAddress = (room, player, route) => `/api/rooms/${room}/${route}?player=${player}`;
