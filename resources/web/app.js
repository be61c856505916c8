// Joins the page's parts: it begins games, keeps them, and paints a frame whenever one is due.

import { Board } from "./board.js";
import { Cast, paintPortrait } from "./cast.js";
import { recallChoices, rememberChoices } from "./choices.js";
import { showChoices, showGames } from "./controls.js";
import { Drawings } from "./drawings.js";
import { byId } from "./elements.js";
import { Terrain } from "./geometry.js";
import { Match } from "./match.js";
import { Painter } from "./painter.js";
import { SavedGames, meritOf } from "./saved_games.js";
import { sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { showHelp, showStage } from "./stage.js";
import { fitPad } from "./touch.js";
import { resultWords } from "./words.js";

/** After a longer hold-up, the game goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

export class App {
  /**
   * The game on the board as it was last saved, if it has been.
   * @type {SavedGame | null}
   */
  latest = null;
  #cast = new Cast();
  #isLight = matchMedia("(prefers-color-scheme: light)");
  #isCalm = matchMedia("(prefers-reduced-motion: reduce)");
  #isFrameDue = false;
  /** @type {number | null} */
  #lastFrame = null;
  #board;
  #start;

  /**
   * @param {Content} content
   * @param {ImageBitmap[]} images
   */
  constructor(content, images) {
    this.content = content;
    this.terrain = new Terrain(content);
    this.choices = recallChoices(content);
    this.games = new SavedGames(content);
    const canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const drawings = new Drawings(content.looks, images);
    this.#board = new Board(new Painter(context, content, this.terrain, drawings));
    this.#start = Math.floor(Math.random() * content.starts.length);
    this.session = this.#newSession("title");
    for (const query of [this.#isLight, this.#isCalm]) query.onchange = () => this.showAll();
  }

  get character() {
    return this.content.characters[this.choices.played];
  }

  get difficulties() {
    return this.content.difficulties[this.character.role];
  }

  get difficulty() {
    const { difficulties } = this;
    return difficulties.find(({ name }) => name === this.choices.difficulty) ?? difficulties[1];
  }

  /** Whether the character that the camera follows is in the upper half of the board. */
  get isActionHigh() {
    const { camera, painter } = this.#board;
    return painter.centre(...camera.followed)[1] < painter.view.height / 2;
  }

  /** @returns {Theme} */
  get theme() {
    return this.choices.theme || (this.#isLight.matches ? "light" : "dark");
  }

  /**
   * Put a new game on the board: behind the title card, ready to be played, or to be watched.
   * @param {"title" | "ready" | "watch"} how
   * @param {boolean} [isAnother] Whether it has the next start, and not the last one's again.
   */
  begin(how, isAnother = true) {
    this.keepGame();
    this.#start = (this.#start + Number(isAnother)) % this.content.starts.length;
    this.session = this.#newSession(how);
    this.latest = null;
    this.#board.camera.reset();
    this.showAll();
  }

  restart() {
    this.begin(this.session.match.player ? "ready" : "watch");
  }

  leaveTitle() {
    this.session.phase = "ready";
    this.refresh();
  }

  /** The game is saved too, as the visitor may download it now, or never come back. */
  pause() {
    this.session.pause();
    this.keepGame();
    this.refresh();
  }

  togglePause() {
    if (this.session.phase === "paused") this.session.resume();
    else this.pause();
    this.refresh();
  }

  /**
   * Change some choices. Another character or difficulty begins a new game.
   * @param {Partial<import("./choices.js").Choices>} changes
   */
  choose(changes) {
    const { session } = this;
    const isSame = session.match.player !== null && changes.difficulty === this.difficulty.name;
    this.choices = { ...this.choices, ...changes };
    rememberChoices(this.content, changes);
    if ("played" in changes || ("difficulty" in changes && !isSame)) {
      this.begin(session.phase === "title" ? "title" : "ready", session.match.turn > 0);
      return;
    }
    if ("pace" in changes) {
      session.pace = this.#paceOf(session.match);
      if (session.isSteered) session.pause();
      else session.resume();
    }
    this.showAll();
  }

  /** Save the game on the board if the visitor has moved in it, even if it is unfinished. */
  keepGame() {
    const { match, pace } = this.session;
    const isKept = this.latest?.recording.turns === match.turn;
    if (!match.player || !match.hasPlayerMoved || isKept) return;
    const unique = crypto.getRandomValues(new Uint32Array(1))[0];
    this.latest = {
      id: this.latest?.id ?? `${Date.now()} ${unique}`,
      character: match.player.number,
      difficulty: /** @type {Difficulty} */ (match.variant).name,
      isWin: match.result === "won",
      summary: resultWords(match, pace),
      merit: meritOf(match),
      recording: match.recording,
    };
    this.games.keep(this.latest);
    showGames(this);
  }

  clearGames() {
    this.games.clear();
    showGames(this);
  }

  /** Bring all that is not painted in each frame up to date. */
  showAll() {
    const { painter } = this.#board;
    const { match } = this.session;
    document.documentElement.dataset.theme = painter.theme = this.theme;
    painter.isCalm = this.#isCalm.matches;
    showChoices(this);
    showHelp(this);
    fitPad(this.character);
    this.#cast.fill(match, painter);
    paintPortrait(painter, byId("title-portrait"), match, this.choices.played, 72);
    this.refresh();
  }

  /** Ask for a frame. Frames follow each other only while something moves. */
  refresh() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} now In milliseconds. */
  #frame(now) {
    const { session, choices } = this;
    const seconds = Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS);
    this.#isFrameDue = false;
    session.advance(seconds);
    showStage(this);
    this.#cast.show(session.match, choices.showsThoughts);
    this.#board.paint(sceneOf(session, choices.showsThoughts), seconds);
    const isMoving = session.isMoving || this.#board.camera.isMoving;
    this.#lastFrame = isMoving ? now : null;
    if (isMoving) this.refresh();
  }

  /** @param {"title" | "ready" | "watch"} how */
  #newSession(how) {
    const { content, terrain } = this;
    const [variant, played] =
      how === "watch" ? [content.shared, null] : [this.difficulty, this.choices.played];
    const match = new Match(content, terrain, variant, content.starts[this.#start], played);
    const session = new Session(match, this.#paceOf(match), () => this.keepGame());
    session.phase = how === "watch" ? "running" : how;
    this.#lastFrame = null;
    return session;
  }

  /**
   * Return a game's turns a second, or 0 for turn by turn. A game that is watched always runs.
   * @param {Match} match
   */
  #paceOf({ player }) {
    const steps = player
      ? this.choices.pace * this.difficulty.tempo
      : this.choices.pace || this.content.usualPace;
    return steps * this.character.turnsAStep;
  }
}
