// The outline of a body of several cells.

const INSET = 0.05;

/**
 * Return a body's outline with round corners, in cells about the centre of its anchor.
 * @param {Point[]} cells
 * @param {number} radius
 */
export function plateOutline(cells, radius) {
  const path = new Path2D();
  for (const loop of boundaries(cells)) {
    const corners = loop.flatMap(({ x, y, dx, dy }, at) => {
      const before = loop[(at + loop.length - 1) % loop.length];
      if (before.dx === dx && before.dy === dy) return [];
      return [[x - INSET * (dy + before.dy), y + INSET * (dx + before.dx)]];
    });
    const [first, last] = [corners[0], corners[corners.length - 1]];
    path.moveTo((first[0] + last[0]) / 2, (first[1] + last[1]) / 2);
    corners.forEach(([x, y], at) => {
      const [toX, toY] = corners[(at + 1) % corners.length];
      path.arcTo(x, y, toX, toY, radius);
    });
    path.closePath();
  }
  return path;
}

/**
 * Return the closed chains of cell sides that have the body on their right.
 * @param {Point[]} cells
 */
function boundaries(cells) {
  const filled = new Set(cells.map(String));
  const ways = [Xolemas.STEPS.E, Xolemas.STEPS.S, Xolemas.STEPS.W, Xolemas.STEPS.N];
  const sides = cells.flatMap(([x, y]) =>
    ways
      .filter(([dx, dy]) => !filled.has(String([x + dy, y - dx])))
      .map(([dx, dy]) => ({ x: x + (dy - dx) / 2, y: y - (dx + dy) / 2, dx, dy })),
  );
  const loops = [];
  while (sides.length) {
    const loop = [];
    for (let at = 0; at >= 0;) {
      const [side] = sides.splice(at, 1);
      loop.push(side);
      at = sides.findIndex(({ x, y }) => x === side.x + side.dx && y === side.y + side.dy);
    }
    loops.push(loop);
  }
  return loops;
}
