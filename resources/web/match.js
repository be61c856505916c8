// One game: the runtime that plays it, its characters and items, and its recording.

import { Actor, COMPASS } from "./actor.js";
import { dataOf } from "./content.js";

const STILL = /** @type {const} */ ([0, 0]);
/** How long a character shows that it has noticed or lost its quarry, and that it is pleased. */
const SIGN_TURNS = 4;
export const BURST_TURNS = 6;

export class Match {
  /** @type {Record<string, Action>[]} */
  #choices = [];
  /** @type {number[]} */
  #playedTurns = [];
  #fitness = 0;
  #trace;
  /**
   * By signal: the turn until which an item keeps it up.
   * @type {Map<number, number>}
   */
  signalsUntil = new Map();
  /** Whether the rules made the player bolt, in place of the last move that was asked for. */
  hasBolted = false;

  /**
   * @param {Content} content
   * @param {import("./geometry.js").Terrain} terrain
   * @param {Variant} variant
   * @param {Pose[]} start
   * @param {number | null} played The character that the visitor plays, if any.
   */
  constructor(content, terrain, variant, start, played) {
    this.content = content;
    this.terrain = terrain;
    this.variant = variant;
    this.actors = content.characters.map((one, number) => new Actor(number, one, start[number]));
    this.named = new Map(this.actors.map((actor) => [actor.name, actor]));
    this.player = played === null ? null : this.actors[played];
    const board = new Map(this.actors.map((actor) => [actor.name, actor.pose]));
    this.game = new Xolemas.Game(board, { data: dataOf(content, variant) });
    this.items = content.data.items.flatMap(({ xs, ys }, group) =>
      xs.map((x, at) => ({ x, y: ys[at], group, takenAt: Infinity })),
    );
    this.#trace = [this.game.board];
  }

  get turn() {
    return this.game.turn;
  }

  /** A game ends for a player who is caught, even if other prey are free. */
  get isOver() {
    return this.game.isOver || (this.player?.caughtAt ?? null) !== null;
  }

  get isPlayerReady() {
    return this.player !== null && this.game.isReady(this.player.name);
  }

  get hasPlayerMoved() {
    return this.#playedTurns.length > 0;
  }

  /** How it stands for the player. A prey without an objective wins by lasting. */
  get result() {
    const isPrey = this.player?.character.role === "prey";
    if (!this.isOver) return "unfinished";
    if (!this.game.isOver) return "lost";
    if (this.game.winner) return (this.game.winner === "prey") === isPrey ? "won" : "lost";
    return isPrey && !this.content.data.can_prey_win ? "won" : "out of time";
  }

  /** The game so far, as the fields of a recording file. */
  get recording() {
    return {
      format: this.content.recordingFormat,
      caught: this.game.winner === "hunters",
      winner: this.game.winner,
      turns: this.turn,
      fitness: this.#fitness,
      played: { agent: this.player?.name, turns: [...this.#playedTurns] },
      trace: [...this.#trace],
      actions: [...this.#choices],
    };
  }

  /** @param {string} role */
  withRole(role) {
    return this.actors.filter((actor) => actor.character.role === role);
  }

  /** @param {Action} action */
  allows(action) {
    if (!this.player?.character.actions.includes(action)) return false;
    return action === "stay" || this.game.canMove(this.player.name, action);
  }

  /**
   * Play one turn.
   * @param {Action | null} action The player's, who must have one if it is ready.
   * @param {boolean} isEven Whether slow steps are spread over their turns.
   */
  step(action, isEven) {
    const { game, player, turn } = this;
    const choosers = this.actors.filter((actor) => game.isReady(actor.name));
    const options = choosers.map((actor) => this.#optionsOf(actor));
    game.step(new Map(player && action ? [[player.name, action]] : []));
    choosers.forEach((actor, at) => {
      actor.action = game.actionOf(actor.name);
      const { step, length } = options[at].get(actor.action) ?? { step: STILL, length: 1 };
      actor.track.begin(turn, step, length);
      actor.facesLeft = step[0] ? step[0] < 0 : actor.facesLeft;
      const phrasebook = this.variant.phrasebooks[actor.number];
      actor.think(game.thoughtOf(actor.name), phrasebook, this.#isClosing(actor, step));
    });
    if (player && action) {
      this.#playedTurns.push(turn);
      this.hasBolted = player.character.bolts > 0 && player.action !== action;
    }
    this.#choices.push(Object.fromEntries(choosers.map((actor) => [actor.name, actor.action])));
    this.#trace.push(game.board);
    this.#moveActors(isEven);
    this.#noteEvents();
    this.#addFitness();
  }

  /**
   * Return where each action would take a character, and in how many turns.
   * @param {Actor} actor
   */
  #optionsOf({ name, character, cell: [x, y] }) {
    return new Map(
      (character.isObstacle ? [] : character.actions).map((action) => {
        const step = Xolemas.STEPS[action];
        // One that is in the way may have gone by the time that the step lands.
        const isClear =
          character.bodies[0].length === 1 && !this.terrain.isSolid(x + step[0], y + step[1]);
        const goes = COMPASS.includes(action) && (isClear || this.game.canMove(name, action));
        return [action, { step: goes ? step : STILL, length: this.game.duration(name, action) }];
      }),
    );
  }

  /**
   * @param {Actor} actor
   * @param {readonly [number, number]} step
   */
  #isClosing({ character, cell: [x, y] }, [dx, dy]) {
    const others = this.#free(character.role === "prey" ? "hunter" : "prey");
    /** @param {Point} from */
    const gap = (from) => Math.min(...others.map((one) => this.terrain.distance(from, one.pose)));
    return gap([x + dx, y + dy]) < gap([x, y]);
  }

  /** @param {string} role */
  #free(role) {
    return this.withRole(role).filter((actor) => actor.caughtAt === null);
  }

  /** @param {boolean} isEven */
  #moveActors(isEven) {
    const { game, turn } = this;
    const poses = new Map(Object.entries(this.#trace[turn]));
    for (const { kind, name, x, y } of game.events) {
      const prey = kind === "caught" && this.named.get(name);
      if (prey) {
        poses.set(name, [x, y, prey.pose[2]]);
        prey.caughtAt = turn;
      }
    }
    for (const [name, pose] of poses) {
      const actor = /** @type {Actor} */ (this.named.get(name));
      const isExact = !isEven || this.isOver || actor.caughtAt !== null;
      const state = isExact ? "exact" : game.isReady(name) ? "landed" : "busy";
      actor.track.advance(turn, this.terrain.offset(actor.pose, pose), state);
      actor.place(pose, game.headingOf(name));
    }
    for (const prey of this.actors.filter((actor) => actor.caughtAt === turn)) this.#throw(prey);
  }

  /** @param {Actor} prey */
  #throw(prey) {
    const { terrain } = this;
    const covered = new Set(
      this.withRole("hunter").flatMap(({ character, facing, cell: [x, y] }) =>
        character.bodies[facing].map(([dx, dy]) => terrain.numberOf(x + dx, y + dy)),
      ),
    );
    const [x, y] = prey.cell;
    const way = x < terrain.width / 2 ? 1 : -1;
    const cells = [0, 1, 2, 3].find((by) => !covered.has(terrain.numberOf(x + by * way, y)));
    prey.thrown = cells ? (cells - 0.2) * way : 0;
  }

  #noteEvents() {
    const { game, turn } = this;
    for (const { kind, name, other, x, y } of game.events) {
      const actor = this.named.get(kind === "caught" ? other : name);
      if (kind === "item_taken") {
        this.#take(x, y);
      } else if (kind === "caught" && actor) {
        actor.reaction = { kind: "pleased", from: turn, until: turn + BURST_TURNS };
      } else if ((kind === "spotted" || kind === "lost") && actor?.character.sight) {
        const sign = kind === "lost" ? "lost" : "noticed";
        actor.reaction = { kind: sign, from: turn - 1, until: turn - 1 + SIGN_TURNS };
      }
    }
    for (const prey of game.winner === "prey" ? this.#free("prey") : []) {
      prey.reaction = { kind: "pleased", from: turn, until: Infinity };
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #take(x, y) {
    const item = this.items.find((one) => one.x === x && one.y === y && one.takenAt > this.turn);
    if (!item) return;
    item.takenAt = this.turn;
    const { raises, lasts } = this.content.data.items[item.group];
    const until = Math.max(this.turn + lasts, this.signalsUntil.get(raises) ?? 0);
    if (raises >= 0) this.signalsUntil.set(raises, until);
  }

  #addFitness() {
    const hunters = this.#free("hunter");
    for (const prey of this.#free("prey")) {
      for (const hunter of hunters) this.#fitness += this.terrain.distance(hunter.pose, prey.pose);
    }
  }
}
