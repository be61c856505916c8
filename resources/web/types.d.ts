// The types of the page's modules. `export/web/content.py` writes the content.

type Runtime = typeof import("../runtimes/javascript/brain.mjs");
type Game = import("../runtimes/javascript/brain.mjs").Game;
type Action = import("../runtimes/javascript/brain.mjs").Action;
type Pose = import("../runtimes/javascript/brain.mjs").Pose;
type Thought = import("../runtimes/javascript/brain.mjs").Thought;

/** The JavaScript runtime, which the page holds before its own modules. */
declare const Xolemas: Runtime;

type Point = [x: number, y: number];
type Theme = "dark" | "light";
type Palette = Record<string, string>;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** All that a page knows of its scenario. Lists "by character" are in the scenario's order. */
interface Content {
  title: string;
  /** Tells this level's saved games from those of other pages. */
  key: string;
  /** The runtime's data for the team as it was shared. */
  data: LevelData;
  shared: Variant;
  /** By the role that the visitor plays. */
  difficulties: Record<string, Difficulty[]>;
  /** Each has a pose by character. */
  starts: Pose[][];
  characters: Character[];
  /** The character that is chosen at first. */
  played: number;
  words: LevelWords;
  /** In steps a second. 0 is turn by turn. */
  paces: [name: string, steps: number][];
  usualPace: number;
  recordingFormat: number;
  looks: Looks;
  /** See `export/self_test_cases.py`. */
  selfTest: { calls: [kind: string, ...values: any[]][]; draws: number[] };
}

/** The part of the runtime's data that the page reads too. */
interface LevelData {
  width: number;
  height: number;
  edges: "walls" | "wrap" | "open";
  turns: number;
  /** A wall is "#", and a digit is slow ground. An empty field has no rows. */
  map: string[];
  zones: (Box & { name: string })[];
  items: { raises: number; lasts: number; xs: number[]; ys: number[] }[];
  needed: number;
  can_prey_win: boolean;
  agents: object[];
}

/** A team, as what it changes in the runtime's data. Its lists are by character. */
interface Variant {
  changes: { agents: object[] };
  phrasebooks: Phrasebook[];
  signalsHeeded: { noticed: number[]; feared: number[] }[];
}

interface Difficulty extends Variant {
  name: string;
  words: string;
  /** How many times as fast the clock runs. */
  tempo: number;
}

/** What a character is doing: as a rule, with no clue of its quarry, and as it nears that. */
interface Activity {
  usual: string;
  lost: string;
  closing: string;
}

interface Phrasebook {
  habit: Activity;
  /** By the verb of the order. */
  cards: Record<string, Activity>;
  rules: { reason: string; mood: string; orders: Record<string, Activity> }[];
}

interface Character {
  name: string;
  /** Its name as a sentence has it. */
  called: string;
  role: "hunter" | "prey" | "bystander";
  side: string;
  actions: Action[];
  /** By facing: its cells about its anchor, and their left, top, width and height. */
  bodies: Point[][];
  boxes: number[][];
  isObstacle: boolean;
  isFixed: boolean;
  canTurn: boolean;
  /** In cells, or 0 if it is unlimited. The arc is in degrees. */
  sight: number;
  arc: number;
  /** Both in steps. */
  hearing: number;
  bolts: number;
  moods: string[];
  turnsAStep: number;
  /** For its player: the goal, what the marks on the board mean, and the headline of a loss. */
  goal: string;
  marks: string;
  loss: string;
}

interface LevelWords {
  aims: string;
  caught: string;
  winner: string;
  /** What the prey must get to, or nothing. */
  reach: string;
  item: string;
  items: string;
  signals: string[];
  /** What a newcomer cannot tell from the board. */
  hazards: string;
}

/** Parts, figures and images are referred to by their places in their lists. */
interface Looks {
  /** An ink is a colour, or how far the owner's is mixed with white or, if negative, black. */
  parts: { ink: string | number; corners: number[] }[];
  /** Each has its parts by "stride,glance,reaction". */
  figures: Record<string, number[]>[];
  /** In the units of corners: a drawing's side, that with room for headgear, and its rim. */
  side: number;
  canvas: number;
  rim: number;
  /** In base64. */
  images: string[];
  /** By character. */
  costumes: (Record<Theme, string> & {
    figure: number | null;
    sprite: number | null;
    isTile: boolean;
  })[];
  /** By group of items. The size is a share of a cell. */
  items: (Record<Theme, string> & {
    parts: number[];
    size: number;
    glows: boolean;
    isMany: boolean;
  })[];
  /** Its size is in cells. The cells that were changed by hand are numbered row by row. */
  art: null | {
    image: number;
    width: number;
    height: number;
    veil: Record<Theme, number>;
    added: number[];
    cleared: number[];
  };
  zones: ("plain" | "exit" | "pen")[];
  places: { name: string; cell: Point }[];
  slowOpacity: number[];
  palettes: Record<Theme, Palette>;
}

/** A character as it is painted in one frame. */
interface Piece {
  number: number;
  character: Character;
  x: number;
  y: number;
  /** In quarter turns, and in degrees from north. Both may lie between whole steps. */
  facing: number;
  heading: number;
  /** The step that it is taking. */
  step: readonly [number, number];
  facesLeft: boolean;
  reaction: string;
  mood: string;
  /** The palette's name for its mood's colour. It has none in its first mood. */
  moodTone: string;
  /** The signal that it raises. */
  signal: string;
  hasWaves: boolean;
  isTinted: boolean;
  isPlayer: boolean;
  hasSenses: boolean;
  /** From 0 to 1 once it is caught, and else null. */
  caughtAge: number | null;
  /** Whether it only marks where the player last saw it. */
  isGhost: boolean;
  doing: string;
  goal: Point | null;
}

/** Something that a player must not miss. Its time is in turns, and its age in seconds. */
interface Moment {
  kind: "item" | "milestone" | "danger" | "win" | "loss";
  time: number;
  cell: Point;
  words: string;
  age: number;
}

/** All that one frame shows. */
interface Scene {
  time: number;
  pieces: Piece[];
  /** Those that are left. */
  items: { x: number; y: number; group: number }[];
  stillNeeded: number;
  /** The cells that a player with limited sight sees, numbered row by row. */
  view: Set<number> | null;
  moments: Moment[];
  /** Whether the game waits for its player, who is then pointed out. */
  isWaiting: boolean;
  showsThoughts: boolean;
}

/** Words beside something on the board. The tone is a name in the palette. */
interface Label {
  key: string;
  text: string;
  beside: Box;
  tone: string;
  style: "plain" | "outlined" | "filled" | "bold";
  opacity?: number;
}

/** A game that the visitor has played. */
interface SavedGame {
  id: string;
  character: number;
  difficulty: string;
  isWin: boolean;
  summary: string;
  /** The better of two games has the greater. It is null for one that is unfinished. */
  merit: number | null;
  /** The fields of a recording file. */
  recording: { played: object; [field: string]: unknown };
}
