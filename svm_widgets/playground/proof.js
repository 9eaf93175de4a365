// Judge multipliers by the duality gap, as lesson 11 and svm_solver/proof.py do.

const MAX_GAP = 1e-6; // a line is final only if (P - D) / P is no larger

/**
 * @typedef {object} Certificate
 * @property {number[]} weights A score is the sum of weights[j] K(x_j, x).
 * @property {number} b The intercept.
 * @property {number[]} values y (w . x + b) for each point.
 * @property {number} margin 1 / |w|; Infinity if w is 0.
 * @property {number} P Infinity if a hard margin's line does not separate.
 * @property {number} D
 * @property {number} gap (P - D) / P, or Infinity.
 * @property {boolean} isProved
 */

/** The b with the least total slack: the midpoint of lesson 11's interval.
 * @param {number[]} scores @param {number[]} y @returns {number} */
function bestIntercept(scores, y) {
  const r = y.map((label, i) => label - scores[i]).sort((p, q) => p - q);
  const k = y.filter((label) => label > 0).length;
  return (r[k - 1] + r[k]) / 2;
}

/** @param {Problem} problem @param {number[]} beta @returns {Certificate} */
function certify({ K, y, C }, beta) {
  const alpha = beta.map((amount, i) => amount * y[i]);
  const isFeasible =
    alpha.every((amount) => amount >= 0 && amount <= C) &&
    Math.abs(sum(beta)) <= 1e-11 * sum(alpha);
  const scores = K.map((row) => dot(row, beta));
  const ww = dot(beta, scores);
  const D = sum(alpha) - ww / 2;
  const error = scoreError(K, beta);

  /** The line with w multiplied by `scale`, and each point's slack paid for. */
  function line(scale) {
    const b = bestIntercept(
      scores.map((score) => scale * score),
      y,
    );
    const values = y.map((label, i) => label * (scale * scores[i] + b));
    const slack = sum(values.map((value) => Math.max(0, 1 - value + scale * error)));
    const P = (scale * scale * ww) / 2 + (slack > 0 ? C * slack : 0);
    const gap = isFeasible && P < Infinity && P > 0 ? (P - D) / P : Infinity;
    return {
      weights: beta.map((amount) => scale * amount),
      margin: 1 / (scale * Math.sqrt(Math.abs(ww))),
      isProved: Math.abs(gap) <= MAX_GAP,
      ...{ b, values, P, D, gap },
    };
  }

  // The best w can be 0, and then these scores are only rounding.
  const isNoise = scores.every((score) => Math.abs(score) <= 100 * error + FLAT);
  if (isNoise && line(0).isProved) return line(0);

  // Only a bound point should have slack. If another has a little, enlarge w instead.
  const asItStands = line(1);
  const unbound = asItStands.values.filter((_, i) => alpha[i] < C);
  const least = Math.min(1, ...unbound) - 4 * error - FLAT;
  if (!(least > 0)) return asItStands;
  const enlarged = line(1 / least);
  return enlarged.P <= asItStands.P ? enlarged : asItStands;
}

/**
 * The point in both hulls that a ray describes (lesson 08), if it really is in both.
 * @param {Point[]} points @param {number[]} ray @returns {number[] | null}
 */
function sharedPoint(points, ray) {
  const [p, q] = [1, -1].map((label) => {
    const u = ray.map((amount, i) => (points[i][2] === label ? amount * label : 0));
    return [0, 1].map(
      (k) =>
        dot(
          u,
          points.map((point) => point[k]),
        ) / sum(u),
    );
  });
  const size = Math.max(...points.map((point) => distance(point, points[0])));
  return distance(p, q) <= 1e-7 * size ? p : null;
}
