// Plays a team that was exported from XOLEMAS. See HOW-TO.md, and brain.d.mts for the types.
// The calls that a game makes are at the end.

import DATA from "./brain_data.mjs";

// <portable> An export has the translated source here. </portable>

// ---- What a game calls. Members that begin with an underscore may change.

export const STEPS = Object.freeze(
  Object.fromEntries(ACTION_NAMES.map((name, code) => [name, Object.freeze([DX[code], DY[code]])])),
);

// Return a copy of a part of the data file, with its keys in camel case.
function fromData(value) {
  if (Array.isArray(value)) return value.map(fromData);
  if (typeof value !== "object") return value;
  const camel = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [camel(key), fromData(one)]));
}

function quoted(value) {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

// Only an object's own keys count, since a character may be named "constructor".
function byName(values, what) {
  if (values instanceof Map) return values;
  if (values === null || typeof values !== "object" || Array.isArray(values)) {
    throw new TypeError(`${what} must be an object or a Map, with names as its keys`);
  }
  return new Map(Object.entries(values));
}

function actionCode(action) {
  const code = ACTION_NAMES.indexOf(action);
  if (code < 0) throw new RangeError(`there is no action named ${quoted(action)}`);
  return code;
}

// Adding 0 turns -0 into 0.
function whole(coordinate) {
  if (!Number.isFinite(coordinate)) {
    throw new TypeError(`a coordinate must be a number, not ${quoted(coordinate)}`);
  }
  return floor(coordinate) + 0;
}

function readPose(name, pose) {
  if (!Array.isArray(pose)) throw new TypeError(`the cell of ${quoted(name)} must be [x, y]`);
  const [x, y, given = 0] = pose;
  const facing = FACING_NAMES.findIndex((one, code) => given === one || given === code);
  if (facing < 0) throw new RangeError(`${quoted(name)} must face N, E, S or W`);
  return [whole(x), whole(y), facing];
}

// What Game and Brain share: the map and the characters on it.
class Level {
  constructor({ data = DATA, random = Math.random } = {}) {
    if (data?.format !== FORMAT) {
      throw new RangeError(
        `this runtime reads format ${FORMAT}; export the data and the runtime together`,
      );
    }
    this._world = buildWorld(fromData(data), () => random());
    this._named = new Map(this._world.agents.map((agent) => [agent.traits.name, agent]));
  }

  duration(name, action) {
    const agent = this._agent(name);
    const turns = turnsAtFullSpeed(this._world.grid, agent, actionCode(action));
    return (turns * FULL_SPEED) / agent.traits.speed;
  }

  itemsLeft() {
    const { items, scenario } = this._world;
    const left = items.filter((item) => item.isLeft);
    return left.map((item) => [item.x, item.y, scenario.kinds[item.group.kind]]);
  }

  itemsTaken() {
    return this._world.taken;
  }

  moodOf(name) {
    const agent = this._agent(name);
    return agent.traits.moods[agent.mood] ?? null;
  }

  headingOf(name) {
    return ACTION_NAMES[this._agent(name).heading];
  }

  actionOf(name) {
    return ACTION_NAMES[this._agent(name).action];
  }

  ruleOf(name) {
    return this._agent(name).rule + 1;
  }

  thoughtOf(name) {
    const agent = this._agent(name);
    const knows = agent.contact !== UNKNOWN && agent.quarry !== NONE;
    return {
      rule: this.ruleOf(name),
      order: VERB_NAMES[agent.verb] ?? null,
      goal: hasGoal(agent) ? [agent.goalX + 0, agent.goalY + 0] : null,
      contact: CONTACT_NAMES[agent.contact],
      quarry: knows ? this._world.agents[agent.quarry].traits.name : null,
      quarryAt: knows ? [agent.quarryX + 0, agent.quarryY + 0] : null,
      mood: this.moodOf(name),
      signal: agent.raised === NONE ? null : agent.raised,
    };
  }

  sees(name, x, y) {
    const agent = this._agent(name);
    return agent.isPresent && isInView(this._world.grid, agent, whole(x), whole(y));
  }

  setWall(x, y, isWall) {
    changeWall(this._world.grid, whole(x), whole(y), Boolean(isWall));
  }

  toCell(x, y) {
    const { tile, origin } = this._world.scenario;
    return [whole((x - origin[0]) / tile[0]), whole((y - origin[1]) / tile[1])];
  }

  toPixel(x, y) {
    const { tile, origin } = this._world.scenario;
    return [origin[0] + (x + 0.5) * tile[0], origin[1] + (y + 0.5) * tile[1]];
  }

  _agent(name) {
    const agent = this._named.get(name);
    if (!agent) throw new RangeError(`there is no agent named ${quoted(name)}`);
    return agent;
  }

  // A board with a mistake in it changes nothing.
  _read(board) {
    const given = byName(board, "a board");
    const poses = [...this._named].map(([name, agent]) => {
      const pose = given.get(name) ?? null;
      return [agent, pose === null ? null : readPose(name, pose)];
    });
    for (const [agent, pose] of poses) {
      if (pose) placeAgent(this._world, agent, ...pose);
      else takeOff(this._world, agent);
    }
  }
}

export class Game extends Level {
  constructor(board = null, options = {}) {
    super(options);
    if (board !== null) this._read(board);
    else for (const agent of this._world.agents) placeAtStart(this._world, agent);
    this._watch = watchEvents(this._world);
    this._free = new Set();
    this.events = [];
  }

  get board() {
    const present = this._world.agents.filter((agent) => agent.isPresent);
    return Object.fromEntries(
      present.map(({ traits, x, y, facing }) => [traits.name, [x, y, FACING_NAMES[facing]]]),
    );
  }

  get turn() {
    return this._world.turn;
  }

  get isOver() {
    return hasEnded(this._world);
  }

  get winner() {
    return winningSide(this._world) || null;
  }

  step(actions = {}) {
    const told = [...byName(actions ?? {}, "the actions")].map(([name, action]) => {
      const [agent, code] = [this._agent(name), actionCode(action)];
      if (hasAction(agent, code)) return [agent, code];
      throw new RangeError(`${quoted(name)} has no action ${quoted(action)}`);
    });
    for (const agent of this._free) {
      if (!told.some(([other]) => other === agent)) holdStill(agent);
    }
    for (const [agent, code] of told) agent.told = code;
    playTurn(this._world);
    this._noteEvents();
  }

  put(name, x, y) {
    const agent = this._agent(name);
    moveFreely(this._world, agent, whole(x), whole(y));
    this._free.add(agent);
    this._noteEvents();
  }

  remove(name) {
    withdraw(this._world, this._watch, this._agent(name));
    this._noteEvents();
  }

  isReady(name) {
    return isIdle(this._agent(name)) && !this.isOver;
  }

  canMove(name, action) {
    return isPermitted(this._world, this._agent(name), actionCode(action));
  }

  _noteEvents() {
    const nameOf = (number) => this._world.agents[number]?.traits.name ?? "";
    this.events = newEvents(this._world, this._watch).map(({ kind, agent, other, text, x, y }) => ({
      kind,
      name: nameOf(agent),
      other: nameOf(other),
      text,
      x: whole(x),
      y: whole(y),
    }));
  }
}

export class Brain extends Level {
  reset() {
    restart(this._world);
  }

  takeItem(x, y) {
    takeItemsAt(this._world, whole(x), whole(y));
  }

  tick(board) {
    this._read(board);
    beginTurn(this._world);
  }

  move(name, board) {
    const agent = this._agent(name);
    this._read(board);
    return ACTION_NAMES[chooseAlone(this._world, agent)];
  }

  canMove(name, action, board) {
    const [agent, code] = [this._agent(name), actionCode(action)];
    this._read(board);
    return isPermittedOnBoard(this._world, agent, code);
  }
}
