// From points and options to an answer that can be drawn, a slice of time at a time.

/** @typedef {number[]} Point Its two features, and then its label. */

/**
 * @typedef {object} Options
 * @property {"linear" | "poly" | "rbf"} kernel
 * @property {number} C Infinity for a hard margin.
 * @property {number} gamma
 */

/** @typedef {(across: number[], up: number[]) => number[][]} GridFunction */

/**
 * @typedef {object} Answer
 * @property {"empty" | "one class" | "overlap" | "solving" | "proved" | "unproved"}
 *   state
 * @property {number[]} [alpha] Only while solving, and when proved.
 * @property {Certificate} [certificate] Likewise.
 * @property {(x: number[]) => number} [decide] Likewise: the decision value at x.
 * @property {GridFunction} [onGrid] Likewise: the same on a whole grid.
 * @property {number[]} [shared] For an overlap: a point in both hulls.
 */

/** @param {number[]} p @param {number[]} q @returns {number} */
function distance(p, q) {
  return Math.hypot(p[0] - q[0], p[1] - q[1]);
}

/** @param {Point[]} points @param {Options} options
 * @returns {(p: number[], q: number[]) => number} */
function kernelOf(points, { kernel, gamma }) {
  if (kernel === "rbf") {
    return (p, q) => Math.exp(-gamma * ((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2));
  }
  if (kernel === "poly") {
    return (p, q) => {
      const base = gamma * (p[0] * q[0] + p[1] * q[1]) + 1;
      return base * base * base;
    };
  }
  // Shifting the origin changes only b (lesson 09), and saves digits.
  const [s, t] = [0, 1].map((k) => sum(points.map((p) => p[k])) / points.length);
  return (p, q) => (p[0] - s) * (q[0] - s) + (p[1] - t) * (q[1] - t);
}

/**
 * The RBF decision values on a grid. A bump is the product of one curve across and one
 * curve up, so it needs an exponential for each row and column, and not for each cell.
 * @param {Point[]} points @param {Certificate} certificate @param {number} gamma
 * @param {number[]} across @param {number[]} up @returns {number[][]}
 */
function bumpsOnGrid(points, { weights, b }, gamma, across, up) {
  const grid = up.map(() => across.map(() => b));
  const curve = (marks, middle) =>
    marks.map((x) => Math.exp(-gamma * (x - middle) ** 2));
  points.forEach(([s, t], i) => {
    if (weights[i] === 0) return;
    const sideways = curve(across, s);
    curve(up, t).forEach((height, row) => {
      const values = grid[row];
      const amount = weights[i] * height;
      for (let k = 0; k < values.length; k++) values[k] += amount * sideways[k];
    });
  });
  return grid;
}

/** Remembers the last proved multipliers, from which a small change is soon mended. */
class Trainer {
  constructor() {
    /** @type {{y: number[], C: number, beta: number[]} | null} */
    this.last = null;
  }

  /** Feasible multipliers: the last ones if the labels are the same, or else zeros.
   * @param {Problem} problem @returns {number[]} */
  startFor({ y, C }) {
    const { last } = this;
    const fits = last?.C === C && String(last.y) === String(y);
    return fits ? last.beta : y.map(() => 0);
  }

  /**
   * Each `next()` works for a few milliseconds, and gives the answer so far.
   * @param {Point[]} points @param {Options} options @param {number} milliseconds
   * @returns {Generator<Answer, Answer>}
   */
  *answers(points, options, milliseconds) {
    const y = points.map((point) => point[2]);
    if (new Set(y).size < 2) return { state: y.length ? "one class" : "empty" };
    const twin = points.find((p) =>
      points.some((q) => p[2] !== q[2] && p[0] === q[0] && p[1] === q[1]),
    );
    if (twin && options.C === Infinity) return { state: "overlap", shared: twin };

    const kernel = kernelOf(points, options);
    const K = points.map((p) => points.map((q) => kernel(p, q)));
    const problem = { K, y, C: options.C };
    const describe = (state, beta) => {
      const certificate = certify(problem, beta);
      const support = [...y.keys()].filter((i) => beta[i] !== 0);
      const decide = (x) => {
        let value = certificate.b;
        for (const i of support) value += certificate.weights[i] * kernel(points[i], x);
        return value;
      };
      const onGrid = (across, up) =>
        options.kernel === "rbf"
          ? bumpsOnGrid(points, certificate, options.gamma, across, up)
          : up.map((t) => across.map((s) => decide([s, t])));
      return { state, alpha: beta.map(Math.abs), certificate, decide, onGrid };
    };

    const warm = this.startFor(problem);
    const starts = warm.some(Boolean) ? [warm, y.map(() => 0)] : [warm];
    let deadline = performance.now() + milliseconds;
    for (const start of starts) {
      const steps = climb(problem, start);
      let step = steps.next();
      for (; !step.done; step = steps.next()) {
        if (performance.now() < deadline) continue;
        yield describe("solving", step.value.beta);
        deadline = performance.now() + milliseconds;
      }
      const { beta, end } = step.value;
      if (end === "ray") {
        const shared = options.kernel === "linear" && sharedPoint(points, beta);
        if (shared) return { state: "overlap", shared };
        continue;
      }
      const answer = describe("proved", beta);
      if (answer.certificate.isProved) {
        this.last = { y, C: options.C, beta };
        return answer;
      }
    }
    this.last = null;
    return { state: "unproved" };
  }
}
