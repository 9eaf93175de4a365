// What the playground says about an answer, and the file that it saves.

/** @param {number} number @returns {string} */
function figures(number) {
  return number === Infinity ? "∞" : String(+number.toPrecision(4));
}

/** @param {Options} options @param {Answer} answer @returns {string} */
function verdictOf({ kernel, C }, { state, alpha, certificate }) {
  const soften = "For a soft margin, move C down from “hard”.";
  if (state === "empty") return "There are no points. Add some, or choose a preset.";
  if (state === "one class")
    return "A boundary needs two classes. Add a point of the other class.";
  if (state === "solving") return "Solving. The grey line is not yet the answer.";
  if (state === "overlap") {
    const where =
      kernel === "linear"
        ? "The classes overlap: the cross lies in both hulls, so no line separates them"
        : "One point has both labels, so no kernel separates the classes";
    return `${where}, and D has no maximum. ${soften}`;
  }
  if (state === "unproved") {
    const orElse = kernel === "linear" ? ", or standardise the points" : " or gamma";
    const why =
      C === Infinity
        ? `there is no street, or it is too narrow to compute. ${soften}`
        : `the rounding errors are too large. Lower C${orElse}.`;
    return `No boundary is drawn, because none could be proved optimal: ${why}`;
  }
  if (certificate.margin === Infinity) {
    if (certificate.b === 0)
      return "Proved: the best w is 0, so there is no boundary.";
    const winner = certificate.b > 0 ? "+1" : "−1";
    return `Proved: the best w is 0, so the class ${winner} is predicted everywhere.`;
  }
  const bounded = alpha.filter((amount) => amount === C).length;
  const free = alpha.filter((amount) => amount > 0).length - bounded;
  const wrong = certificate.values.filter((value) => value <= 0).length;
  return (
    `Proved. The margin is ${figures(certificate.margin)}. Of ${alpha.length} points: ` +
    `${free} free and ${bounded} bounded support vectors, ${wrong} misclassified.`
  );
}

/** @param {Answer} answer @returns {string} */
function objectivesOf({ certificate }) {
  if (!certificate) return "";
  const { P, D, gap } = certificate;
  const size = gap === Infinity ? "∞" : gap.toExponential(0);
  const shown = Math.abs(gap) < 1e-9 ? "under 1e-9" : size;
  return `P = ${figures(P)}, D = ${figures(D)}, gap (P − D) / P ${shown}`;
}

/** A table that `load_csv(path, "label")` reads.
 * @param {Point[]} points @returns {string} */
function csvOf(points) {
  return ["x1,x2,label", ...points.map(String), ""].join("\n");
}
