// The types of brain.mjs, which plays a team that was exported from XOLEMAS. See HOW-TO.md.

export type Facing = "N" | "E" | "S" | "W";
export type Heading = Facing | "NE" | "SE" | "SW" | "NW";
/** "left" and "right" are quarter turns on the spot. */
export type Action = Heading | "stay" | "left" | "right";
export type Side = "hunters" | "prey";

/** Cells count from [0, 0] at the top left, and y grows downwards. */
export type Cell = [x: number, y: number];
export type Pose = [x: number, y: number, facing: Facing];
export type ByName<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;
/** Where the characters stand. One that is left out is absent, like a caught prey. */
export type Board = ByName<readonly [x: number, y: number, facing?: Facing] | null | undefined>;

export interface Options {
  /** What another export's brain_data.mjs holds. By default, the file beside brain.mjs is used. */
  data?: object;
  /** A source of numbers from 0 up to 1. By default, Math.random. */
  random?: () => number;
}

/** Why a character made its latest move. */
export interface Thought {
  /** Which of its rules, from 1, decided; or 0. */
  rule: number;
  /** The tactic or action that a rule or a card gave it, such as "cut-off". */
  order: string | null;
  /** The cell that it is on its way to. */
  goal: Cell | null;
  /** What it knows of the opponent that it has in mind. */
  contact: "unknown" | "remembered" | "seen";
  /** That opponent's name, and where it is believed to be. */
  quarry: string | null;
  quarryAt: Cell | null;
  mood: string | null;
  /** The number, from 0, of the signal that it has put up. */
  signal: number | null;
}

/** Something that happened. HOW-TO.md says what the fields hold for each kind. */
export interface GameEvent {
  kind: "spotted" | "lost" | "mood_changed" | "item_taken" | "caught" | "game_over";
  /** The names of characters, or "" for nobody. */
  name: string;
  other: string;
  text: string;
  x: number;
  y: number;
}

/** The cells by which each action moves a character. */
export const STEPS: Readonly<Record<Action, readonly [dx: number, dy: number]>>;

/** What Game and Brain share. A mistake throws a RangeError or a TypeError. */
declare abstract class Level {
  /** The turns that an action takes, from where a character stands. */
  duration(name: string, action: Action): number;
  /** The items that have not been taken. */
  itemsLeft(): [x: number, y: number, kind: string][];
  /** How many items have been taken. */
  itemsTaken(): number;
  /** A character's mood, if it has moods. */
  moodOf(name: string): string | null;
  /** The compass step that a character looks along. */
  headingOf(name: string): Heading;
  /** The action that a character is carrying out, or has just ended. */
  actionOf(name: string): Action;
  /** Which of its rules, from 1, decided a character's latest move; or 0. */
  ruleOf(name: string): number;
  /** Why a character made its latest move. */
  thoughtOf(name: string): Thought;
  /** Whether a character has a cell in view. */
  sees(name: string, x: number, y: number): boolean;
  /** Opens or closes a cell. */
  setWall(x: number, y: number, isWall: boolean): void;
  /** The cell that holds a pixel of the level. */
  toCell(x: number, y: number): Cell;
  /** The centre of a cell, in the pixels of the level. */
  toPixel(x: number, y: number): [x: number, y: number];
}

/** A whole game by the rules of XOLEMAS. */
export class Game extends Level {
  /** Begins from a board, or else from the scenario's start. */
  constructor(board?: Board | null, options?: Options);
  /** All who have not been caught, by name. */
  get board(): Record<string, Pose>;
  /** The turns played so far. */
  get turn(): number;
  /** Whether a side has won or time has run out. */
  get isOver(): boolean;
  get winner(): Side | null;
  /** What the latest step, put or remove led to. */
  readonly events: readonly GameEvent[];
  /** Plays one turn. Those named do as told when they next choose, and the rest decide. */
  step(actions?: ByName<Action>): void;
  /** Moves a character to any cell, judging catches and items. Its brain then rests. */
  put(name: string, x: number, y: number): void;
  /** Takes a character off the board. That is no catch. */
  remove(name: string): void;
  /** Whether a character chooses in the next turn. */
  isReady(name: string): boolean;
  /** Whether a character may take an action, and nothing is in its way now. */
  canMove(name: string, action: Action): boolean;
}

/** The team's decisions alone, for a game with rules of its own. */
export class Brain extends Level {
  constructor(options?: Options);
  /** Forgets memories, moods and signals, and puts the items back. Walls stay as they were set. */
  reset(): void;
  /** Notes that the items on a cell were taken, where no board shows a prey move onto it. */
  takeItem(x: number, y: number): void;
  /** Begins a turn: all look and listen. Without it, time passes as `move` is asked. */
  tick(board: Board): void;
  /** The next action of a character, which has reached a cell. */
  move(name: string, board: Board): Action;
  /** Whether a character may take an action, and nothing is in its way on a board. */
  canMove(name: string, action: Action, board: Board): boolean;
}

// Only what is marked above is exported.
export {};
