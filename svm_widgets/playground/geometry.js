// Shapes to draw: the view, a convex hull, and the curve where a function has a level.

/** @typedef {{left: number, top: number, width: number, height: number}} View */

/** @type {View} */
const USUAL_VIEW = { left: -6, top: 4, width: 12, height: 8 };

/** The usual view if it suits these points, or else one of the same shape that does.
 * @param {Point[]} points @returns {View} */
function viewFor(points) {
  if (points.length === 0) return USUAL_VIEW;
  const [left, bottom] = [0, 1].map((k) => Math.min(...points.map((p) => p[k])));
  const [right, top] = [0, 1].map((k) => Math.max(...points.map((p) => p[k])));
  const needed = Math.max(right - left, 1.5 * (top - bottom));
  const isInside = left > -6 && right < 6 && bottom > -4 && top < 4;
  if (isInside && (needed > 1 || needed === 0)) return USUAL_VIEW;
  const width = 1.2 * needed || USUAL_VIEW.width;
  const height = width / 1.5;
  return {
    left: (left + right - width) / 2,
    top: (bottom + top + height) / 2,
    ...{ width, height },
  };
}

/** The corners of the convex hull, in order.
 * @param {Point[]} points @returns {Point[]} */
function hullOf(points) {
  const sorted = [...points].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  const turnsLeft = (o, p, q) =>
    (p[0] - o[0]) * (q[1] - o[1]) > (p[1] - o[1]) * (q[0] - o[0]);
  const half = (inOrder) => {
    const chain = [];
    for (const point of inOrder) {
      while (chain.length > 1 && !turnsLeft(chain.at(-2), chain.at(-1), point)) {
        chain.pop();
      }
      chain.push(point);
    }
    return chain;
  };
  return [...half(sorted), ...half([...sorted].reverse())];
}

/**
 * Short segments along which a grid of values crosses `level`, in the grid's own units.
 * @param {number[][]} grid @param {number} level @returns {number[][][]}
 */
function contour(grid, level) {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const segments = [];
  for (let row = 0; row + 1 < grid.length; row++) {
    for (let column = 0; column + 1 < grid[0].length; column++) {
      const isAbove = grid[row][column] > level;
      const isCrossed =
        grid[row][column + 1] > level !== isAbove ||
        grid[row + 1][column] > level !== isAbove ||
        grid[row + 1][column + 1] > level !== isAbove;
      if (!isCrossed) continue;
      const heights = corners.map(([s, t]) => grid[row + t][column + s] - level);
      const crossings = [];
      for (let k = 0; k < 4; k++) {
        const next = (k + 1) % 4;
        if (heights[k] > 0 === heights[next] > 0) continue;
        const share = heights[k] / (heights[k] - heights[next]);
        const [s, t] = [0, 1].map(
          (axis) => corners[k][axis] + share * (corners[next][axis] - corners[k][axis]),
        );
        crossings.push([column + s, row + t]);
      }
      while (crossings.length > 0) segments.push(crossings.splice(0, 2));
    }
  }
  return segments;
}
