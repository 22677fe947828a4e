// The shape of a "run" event: internal/run/live's page around sim/view's Run. Numbers that may be large are strings.
// The npm package's types are made from this file alone, so it imports none.

/** @typedef {{graph: string, node: string}} Place */
/** @typedef {Place & {name: string, value: string}} Value */
/** @typedef {{description?: string, icon?: string, section?: string}} Look */
/** @typedef {{name: string, rate: string, base: string, owned?: string, factors?: Value[]}} Part */
/** @typedef {Place & Look & {name: string, amount: string, rate: string, cap?: string, parts: Part[]}} Resource */
/** @typedef {{count: string, costs: Value[] | null, affordable: boolean, more?: boolean}} Quote */
/** @typedef {Place & {name: string, gives: string, gain: string, count: string}} Layer */
/** @typedef {Place & {name: string, key?: string, point?: boolean, enabled: boolean}} Action */
/** @typedef {Place & {name: string, reached: boolean, tick: number, played?: number}} Milestone */
/** @typedef {Place & {name: string, amount: string, cap: string}} Store */
/** @typedef {Place & {name: string, online: boolean, real?: boolean, stopped?: boolean, offlineRate?: string, offlineCap?: string, played: number}} Player */
/** @typedef {Place & {name: string, assigned: string, max?: string, workers: string, free: string, open: boolean, produces?: string, output?: string}} Job */
/** @typedef {{type: string} & Record<string, string | number | boolean | string[]>} Command */
/** @typedef {{from: number, to: number, endedBy?: string, played?: number, for?: string}} Gap */
/** @typedef {Place & {item: string, short: string[], wait?: string}} Saving */
/** @typedef {"locked" | "dear" | "cap" | "useless" | "beaten" | "where" | "unlisted"} Reason */
/** @typedef {Place & {name: string, reason: Reason, rival?: string}} Unbought */
/** @typedef {Place & {serial: number, tick: number, message: string, value?: string}} Line */
/** @typedef {Place & {tick: number, inputs: Value[], values: (Place & {port: string, value: string})[]}} Hit */
/** @typedef {{formula: string, value: string, problem?: string}} Watch */

/**
 * @typedef {object} Item
 * @property {string} graph
 * @property {string} node
 * @property {string} name
 * @property {boolean} [upgrade]
 * @property {string} owned
 * @property {string} bought
 * @property {boolean} [locked]
 * @property {boolean} [maxed]
 * @property {Quote} one
 * @property {Quote} ten
 * @property {Quote} max
 * @property {string} [wait]
 * @property {string} [produces]
 * @property {string} [output]
 * @property {string} [cycle]
 * @property {string} [progress]
 * @property {Value[]} [refund]
 * @property {Value[]} [adds]
 * @property {string} [description]
 * @property {string} [icon]
 * @property {string} [section]
 * @property {{targets: string[], stat: string, factor: string, adds?: string}} [effect]
 */

/** @typedef {Item & {gives: Value[], queued: string, left?: string}} Recipe */
/** @typedef {{name: string, came: string, next: string, odds?: string, within?: string}} Drop */
/** @typedef {Item & {forSale?: boolean, last?: number, rows: Drop[]}} Loot */

/**
 * @typedef {object} View
 * @property {number} seat Whose side this is; 0 means the first.
 * @property {boolean[] | null} players For each seat, whether a player has it.
 * @property {boolean} [hasArena]
 * @property {string} graph
 * @property {number} ticks
 * @property {boolean} bound
 * @property {number} playspeed
 * @property {{done: number, most: number}} [forward]
 * @property {Place & {reason: string, drifting?: boolean}} [stepping]
 * @property {Resource[]} resources
 * @property {(Value & Look)[]} [stats] The variables that players are to see.
 * @property {Item[]} shop
 * @property {Recipe[]} [recipes]
 * @property {Loot[]} [loot]
 * @property {Layer[]} layers
 * @property {Action[]} actions
 * @property {Milestone[]} milestones
 * @property {Store[]} [stores]
 * @property {Job[]} [jobs]
 * @property {Player} [player]
 * @property {Value[]} variables
 * @property {Value[]} records
 * @property {Place[]} waiting
 * @property {Place[] | null} pulses The nodes that a flow has passed since the last frame.
 * @property {Saving[] | null} [saving]
 * @property {Gap[]} gaps
 * @property {Line[]} log
 */

/**
 * @typedef {object} Frame
 * @property {string} id
 * @property {number} revision
 * @property {string} [scenario]
 * @property {"running" | "ending" | "finished" | "stopped" | "failed"} status
 * @property {Place & {message: string, tick: number}} [error]
 * @property {boolean} [copy] It is the visitor's own.
 * @property {boolean} [follows] It takes edits as they are saved.
 * @property {string} [behind] Why it has not taken the latest.
 * @property {number} [updates]
 * @property {string[]} [notCarried] What the last update could not keep.
 * @property {boolean} [slow]
 * @property {boolean} [paused]
 * @property {string} [notice] What a change of the engine's rules has done to the run.
 * @property {boolean} [halted] At a breakpoint.
 * @property {Hit[]} [hits]
 * @property {Place[]} [breakpoints] Every editor's.
 * @property {(string | undefined)[]} [names] In a room, who has each seat.
 * @property {boolean} [replayed] A tick of a replay, and not the present.
 * @property {{done: number, total: number}} [catchUp] In seconds.
 * @property {number} [omitted] How many entries were left off lists too long to show.
 * @property {View} view
 * @property {object} [map] The Map's reading.
 */

export const TICKS_A_SECOND = 60;
