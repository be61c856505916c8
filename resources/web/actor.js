// One character during a game: where it is shown, what its face shows, and what it thinks.

import { Track } from "./motion.js";

export const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

export class Actor {
  track = new Track();
  /** @type {Action} */
  action = "stay";
  facesLeft = false;
  /** @type {Thought | null} */
  thought = null;
  /** What it is doing, why, and the mood that this leaves it in. */
  doing = "";
  reason = "";
  mood = "";
  /** What its face shows from one time to another, in turns. */
  reaction = { kind: "", from: 0, until: 0 };
  /** @type {number | null} */
  caughtAt = null;
  /** The cells by which it is moved aside once caught, so that its catcher does not hide it. */
  thrown = 0;

  /**
   * @param {number} number
   * @param {Character} character
   * @param {Pose} pose
   */
  constructor(number, character, pose) {
    this.number = number;
    this.character = character;
    this.pose = pose;
    /** Its facing in quarter turns and its heading in degrees, now and a turn ago. */
    this.facing = this.lastFacing = "NESW".indexOf(pose[2]);
    this.heading = this.lastHeading = 90 * this.facing;
  }

  get name() {
    return this.character.name;
  }

  /** @returns {Point} */
  get cell() {
    return [this.pose[0], this.pose[1]];
  }

  /**
   * Take up the pose and the heading in which a turn has left it.
   * @param {Pose} pose
   * @param {string} heading
   */
  place(pose, heading) {
    [this.lastFacing, this.lastHeading] = [this.facing, this.heading];
    this.pose = pose;
    this.facing = "NESW".indexOf(pose[2]);
    this.heading = 45 * COMPASS.indexOf(heading);
  }

  /**
   * Put the thought behind its latest choice into words.
   * @param {Thought} thought
   * @param {Phrasebook} phrasebook
   * @param {boolean} isClosing Whether its step leads nearer to the other side.
   */
  think(thought, phrasebook, isClosing) {
    const rule = phrasebook.rules[thought.rule - 1];
    const ordered = thought.order && (rule?.orders ?? phrasebook.cards)[thought.order];
    // One that only hesitates keeps its words, or they would flicker.
    if (!ordered && this.thought?.order && this.action === "stay") return;
    const activity = ordered || phrasebook.habit;
    const isLost = this.character.sight > 0 && thought.contact === "unknown";
    this.doing = activity[isLost ? "lost" : isClosing ? "closing" : "usual"];
    this.reason = rule?.reason ?? "";
    this.mood = rule?.mood || (thought.mood ?? "");
    this.thought = thought;
  }
}
