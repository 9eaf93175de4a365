// The active-set method of lesson 10, with ceilings and any kernel. It follows
// svm_solver/active_set.py, and works with beta = alpha * y as lesson 14 does.

/**
 * @typedef {object} Problem
 * @property {number[][]} K The kernel's value for each pair of points.
 * @property {number[]} y The labels, -1 or +1.
 * @property {number} C The ceiling; Infinity for a hard margin.
 */

/**
 * @typedef {object} Climb
 * @property {number[]} beta Feasible multipliers; or, for a ray, its direction.
 * @property {"summit" | "ray" | "paused" | "lost"} end Why the climb stopped. It is
 *   "lost" when the numbers have grown too large to be trusted.
 */

const TIE = 1e-11; // values of r this close count as equal
const FLAT = 50 * Number.EPSILON; // a squared length this small, beside K, is rounding
const HOPELESS_ERROR = 1e-5; // no proof survives such an error in the scores

/** @param {number[]} numbers @returns {number} */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {number[]} u @param {number[]} v @returns {number} */
function dot(u, v) {
  let total = 0;
  for (let k = 0; k < u.length; k++) total += u[k] * v[k];
  return total;
}

/** How far rounding may have moved a score.
 * @param {number[][]} K @param {number[]} beta @returns {number} */
function scoreError(K, beta) {
  const lengths = K.map((row, i) => Math.sqrt(row[i]));
  const longest = Math.max(0, ...lengths.filter((_, i) => beta[i] !== 0));
  return Number.EPSILON * longest * dot(beta.map(Math.abs), lengths);
}

/**
 * Write the vectors from the first point of S to the others along perpendicular axes,
 * each axis along the vector that sticks out furthest from the axes so far.
 * @param {number[][]} K @param {number[]} S
 * @returns {{others: number[], coordinates: number[][], rank: number}} The first
 *   `rank` of the `others` gave the axes, and the rest are combinations of those.
 */
function differences(K, [first, ...rest]) {
  const product = (i, j) => K[i][j] - K[i][first] - K[first][j] + K[first][first];
  const flat = FLAT * Math.max(K[first][first], ...rest.map((i) => K[i][i]));
  const waiting = rest.map((i) => ({ i, along: [], squareLeft: product(i, i) }));
  const taken = [];
  while (waiting.length > 0) {
    waiting.sort((a, b) => a.squareLeft - b.squareLeft);
    if (!(waiting.at(-1).squareLeft > flat)) break;
    const axis = waiting.pop();
    const length = Math.sqrt(axis.squareLeft);
    for (const other of waiting) {
      const along = (product(axis.i, other.i) - dot(axis.along, other.along)) / length;
      other.along.push(along);
      other.squareLeft -= along * along;
    }
    axis.along.push(length);
    taken.push(axis);
  }
  const all = [...taken, ...waiting];
  return {
    others: all.map((vector) => vector.i),
    coordinates: all.map((vector) => vector.along),
    rank: taken.length,
  };
}

/**
 * The move that puts every point of S on its edge. If no line can do that, a move that
 * raises D and leaves w alone.
 * @param {number[][]} K @param {number[]} r @param {number[]} S @param {number} tie
 * @returns {{S: number[], delta: number[], fullStep: number}}
 */
function direction(K, r, S, tie) {
  const { others, coordinates, rank } = differences(K, S);

  // We want  wChange . (x_i - x_first) = r_i - r_first  for each of the others.
  const wanted = others.map((i) => r[i] - r[S[0]]);
  const wChange = [];
  for (let k = 0; k < rank; k++) {
    wChange.push((wanted[k] - dot(wChange, coordinates[k])) / coordinates[k][k]);
  }
  const leftover = wanted.map((amount, k) =>
    k < rank ? 0 : amount - dot(wChange, coordinates[k]),
  );
  const hasSummit = leftover.every((amount) => Math.abs(amount) <= tie);

  // wChange is the sum of delta_i (x_i - x_first). Find the deltas from last to first.
  const delta = hasSummit ? leftover.map(() => 0) : leftover;
  const unexplained = hasSummit ? wChange : wChange.map(() => 0);
  for (let k = others.length - 1; k >= 0; k--) {
    if (k < rank) delta[k] = unexplained[k] / coordinates[k][k];
    coordinates[k].forEach((along, axis) => (unexplained[axis] -= delta[k] * along));
  }
  return {
    S: [S[0], ...others],
    delta: [-sum(delta), ...delta], // keeps the sum of the betas
    fullStep: hasSummit ? 1 : Infinity,
  };
}

/**
 * The point outside S that is furthest on the wrong side of its edge, and how far.
 * @param {number[]} y @param {number[]} beta @param {number[]} r @param {number[]} S
 * @returns {{worst: number, violation: number}}
 */
function worstViolator(y, beta, r, S) {
  const b = sum(S.map((i) => r[i])) / S.length;
  const violations = y.map((label, i) => (beta[i] === 0 ? label : -label) * (r[i] - b));
  for (const i of S) violations[i] = 0;
  const violation = Math.max(...violations);
  return { worst: violations.indexOf(violation), violation };
}

/**
 * Climb from the feasible `start`, a step at a time. It pauses after each, so that the
 * caller can keep the page alive.
 * @param {Problem} problem @param {number[]} start
 * @returns {Generator<Climb, Climb>}
 */
function* climb({ K, y, C }, start) {
  const beta = [...start];
  const slopes = () => y.map((label, i) => label - dot(K[i], beta));
  const isFree = (i) => beta[i] !== 0 && Math.abs(beta[i]) < C;
  let S = [...y.keys()].filter(isFree);
  if (S.length === 0) S = [0]; // S is never empty, because b is read from it
  let r = slopes();

  for (let steps = 0; steps < 30 * y.length; steps++) {
    const error = scoreError(K, beta);
    if (!(error < HOPELESS_ERROR)) break;
    const move = direction(K, r, S, TIE + error);

    // Walk to the summit, but stop if a beta reaches its limit on the way.
    const limits = move.S.map((i, k) => (move.delta[k] * y[i] > 0 ? C * y[i] : 0));
    const rooms = move.S.map((i, k) =>
      move.delta[k] === 0 ? Infinity : (limits[k] - beta[i]) / move.delta[k],
    );
    const step = Math.min(move.fullStep, ...rooms);
    if (step === Infinity) {
      const ray = y.map((_, i) => move.delta[move.S.indexOf(i)] ?? 0);
      return { beta: ray, end: "ray" };
    }
    const blocked = rooms.map((room) => room <= step * (1 + 1e-13));
    move.S.forEach((i, k) => {
      beta[i] = blocked[k] ? limits[k] : beta[i] + step * move.delta[k];
    });
    r = slopes();

    S = move.S.filter((_, k) => !blocked[k]);
    if (S.length === 0) S = [move.S[0]];
    if (!blocked.includes(true)) {
      const { worst, violation } = worstViolator(y, beta, r, S);
      if (!(violation > TIE + scoreError(K, beta))) return { beta, end: "summit" };
      S.push(worst);
    }
    yield { beta, end: "paused" };
  }
  return { beta, end: "lost" };
}
