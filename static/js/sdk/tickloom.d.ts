// The API of the npm package. Numbers that may be large are text at full precision, such as "1.5e309".
import type { View as Shown } from "../run/frame.js";

export type {
  Action,
  Item,
  Job,
  Layer,
  Loot,
  Milestone,
  Player,
  Quote,
  Recipe,
  Resource,
  Store,
} from "../run/frame.js";

/** Opens a project's file as a game. It rejects with a {@link TickloomError}. */
export function load(project: string, options?: Options): Promise<Game>;

export interface Options {
  /** A whole number from 0 to 2^64-1. It is 0 if left out, as on the command line. */
  seed?: number | bigint | string;
  /** The name of one of the project's scenarios. */
  scenario?: string;
  /** Values for the project's parameters, over those of the scenario. */
  parameters?: Record<string, number | string>;
  /**
   * What {@link Game.save} gave, in this project or an earlier version of it.
   * It brings its own seed and parameters. Null starts anew, as `localStorage.getItem` gives it at first.
   */
  save?: string | null;
  /** The contents of `tickloom.wasm`, for a host that cannot fetch it from beside the module. */
  engine?: WebAssembly.Module | BufferSource;
}

/** One run. It needs no closing. */
export interface Game {
  /**
   * Lets time pass. No part of a tick is lost, so any frame rate gives the same world. Time below zero counts as none.
   * It returns false if the budget ran out first. The rest is then kept, even in a save, for the next call.
   */
  advance(milliseconds: number, options?: Passing & { /** Milliseconds to compute for. */ budget?: number }): boolean;
  /** Like `advance`, in slices between which the page stays alive. `progress` hears the share done, from 0 to 1. */
  catchUp(milliseconds: number, options?: Passing & { progress?: (share: number) => void }): Promise<void>;
  /** The milliseconds that have been given and not yet run. */
  readonly behind: number;
  /** Gives up that time, as for a player who will not wait for a long `catchUp`. */
  forgo(): void;
  /** Does a command at the world's present moment. If it throws, nothing has changed. */
  apply(command: Command): void;
  state(): State;
  /** All that the world panel shows: resources and their rates, the shop and its prices, and the rest. */
  view(seat?: number): View;
  /** The world's units, or a sample of 20,000. */
  arena(): Arena;
  /** One unit's fields. Its kind is empty if it is gone. */
  unit(id: number): { id: number; kind: string; fields: { name: string; value: string }[] };
  /**
   * One value, such as "Gold", "Gold.rate" or "Farm.price": in full, or shortened as to 1.23M.
   * It is empty if the thing has no such value now, as for the cap of what has none.
   */
  read(name: string, notation?: Notation | "exact"): string;
  /** Takes what has happened since the last call, the oldest first. */
  events(): GameEvent[];
  /** The game as one line of text. `extra` is any JSON of your own to keep with it, such as the time. */
  save(extra?: unknown): string;
  /** What was given to `save`, if the game was loaded from one. */
  readonly extra: unknown;
  /** Whether the save was made in another version of the project, and has been carried over to this one. */
  readonly updated: boolean;
}

export interface Arena {
  ticks: number;
  world: number;
  width: string;
  height: string;
  kinds: { name: string; shape: string; color: string; size: string; count: number }[];
  total: number;
  /** Base64, with 16 little-endian bytes a unit: its id, x and y in 1/1024ths, and a byte each for its kind, owner, health and selection. */
  units: string;
}

export interface Passing {
  /** The player was gone for this time, so a Player node with no visits applies its offline rate and cap. */
  away?: boolean;
}

export type Count = number | string;

export type Command = { seat?: number } & (
  | { type: "buy" | "sell"; item: string; count?: Count }
  | { type: "craft"; recipe: string; count?: Count }
  | { type: "draw"; loot: string; count?: Count }
  | { type: "assign"; job: string; count?: Count }
  | { type: "action"; name: string; point?: [Count, Count] }
  | { type: "prestige"; name: string }
  | { type: "select"; box?: [Count, Count, Count, Count]; add?: boolean }
  | { type: "playspeed"; speed: 0 | 1 | 2 | 4 }
  | { type: "skip"; seconds: Count; until?: "milestone" }
  | { type: "away" | "back" | "join" | "leave" | "cancel" | "stop" }
);

export type Status = "running" | "finished" | "stopped" | "failed";

/** What made a run fail, and where. */
export interface Fault {
  message: string;
  graph: string;
  node: string;
  tick: number;
}

export interface State {
  status: Status;
  /** There are 60 a second. */
  ticks: number;
  hash: string;
  values: Record<string, string>;
  records: Record<string, string>;
  /** The tick of each that has been reached. */
  milestones: Record<string, number>;
  played?: Record<string, number>;
  error?: Fault;
}

export type View = Shown & { status: Status; error?: Fault };

export interface GameEvent {
  /** A fault ends the run. */
  type: "purchase" | "prestige" | "milestone" | "fault";
  tick: number;
  /** What was bought, taken or reached, or the fault's message. */
  item: string;
  count?: string;
  seat?: number;
}

export class TickloomError extends Error {
  /**
   * - `project`: the project cannot be read, or has problems
   * - `save`: the save is damaged, or does not fit
   * - `invalid`: a malformed command or option, or an unknown name
   * - `refused`: the game does not allow the command now
   * - `busy`: the command must wait until a skip or a Fast Forward has ended
   * - `internal`: a bug in Tickloom, after which this game takes no more calls
   */
  readonly code: "project" | "save" | "invalid" | "refused" | "busy" | "internal";
}

export type Notation = "short" | "scientific" | "engineering";

/** Shortens a number, as to 1.23M. Amounts round down, so that none reads as a price that it cannot pay. */
export function formatNumber(text: string, notation?: Notation, rounding?: "down" | "nearest" | "up"): string;
/** Shortens a price so that it reads as more than the bank exactly when it is more. */
export function formatPrice(price: string, bank: string, notation?: Notation): string;
/** A span of time in its two largest units, as in "3 h 12 min". */
export function formatDuration(seconds: number): string;
