// Paints a whole scene on the page's canvas.

import { AutoCamera } from "./camera.js";
import { paintMoment } from "./effects.js";
import { grown, overlap } from "./geometry.js";
import { Ground } from "./ground.js";
import { Labels } from "./labels.js";
import { Minimap } from "./minimap.js";
import { paintItems, paintZones, tintZones } from "./objectives.js";
import { extentOf, paintPiece } from "./pieces.js";
import { labelObstacles, sceneLabels } from "./scene_labels.js";
import { paintBoltingLine, paintFog, paintGoal, paintSenses } from "./senses.js";

/** More lines to goals than this would hide the game. */
const MOST_GOALS = 12;

export class Board {
  camera = new AutoCamera();
  #ground = new Ground();
  #labels = new Labels();
  #minimap = new Minimap();

  /** @param {import("./painter.js").Painter} painter */
  constructor(painter) {
    this.painter = painter;
  }

  /**
   * @param {Scene} scene
   * @param {number} seconds Since the last frame.
   */
  paint(scene, seconds) {
    const { painter } = this;
    const { clientWidth: width, clientHeight: height } = painter.context.canvas;
    if (!width || !height) return;
    painter.view = { x: 0, y: 0, width, height };
    painter.ratio = devicePixelRatio;
    painter.camera = this.camera.aim(painter, scene, seconds);
    painter.clear();
    this.#ground.paintFloor(painter);
    painter.apart(() => {
      painter.clip(painter.board);
      paintSenses(painter, scene);
    });
    tintZones(painter, scene);
    this.#ground.paintWalls(painter);
    paintZones(painter, scene);
    if (scene.view) paintFog(painter, scene.view);
    paintItems(painter, scene);
    const shown = this.#shown(scene);
    painter.apart(() => {
      if (painter.terrain.wraps) painter.clip(painter.board);
      const travellers = scene.showsThoughts ? scene.pieces.filter((piece) => piece.goal) : [];
      if (travellers.length <= MOST_GOALS) travellers.forEach((one) => paintGoal(painter, one));
      const player = scene.pieces.find((piece) => piece.isPlayer && piece.caughtAge === null);
      if (player?.character.bolts) paintBoltingLine(painter, player);
      for (const piece of shown) paintPiece(painter, piece, scene.time);
    });
    for (const moment of scene.moments) paintMoment(painter, moment);
    const obstacles = [
      ...this.#minimap.paint(painter, scene),
      ...labelObstacles(painter, scene, shown),
    ];
    this.#labels.paint(painter, sceneLabels(painter, scene), obstacles);
  }

  /**
   * Return the pieces in view, from back to front. One that crosses a wrapping edge is there twice.
   * @param {Scene} scene
   */
  #shown({ pieces }) {
    const { terrain, seen } = this.painter;
    /** @param {Piece} piece */
    const layer = (piece) =>
      piece.character.isObstacle || piece.isGhost || piece.caughtAge !== null ? 0 : 1;
    return pieces
      .flatMap((piece) =>
        terrain
          .lapsOf(extentOf(piece))
          .map(([dx, dy]) => ({ ...piece, x: piece.x + dx, y: piece.y + dy })),
      )
      .filter((piece) => overlap(grown(seen, 2), extentOf(piece)))
      .sort((one, other) => layer(one) - layer(other) || one.y - other.y);
  }
}
