// Paint the points and the answer on a canvas, in the colours of the lessons' figures.

const COLOURS = { "-1": "#0072B2", 1: "#E69F00", slack: "#D55E00" };
const TINTS = { "-1": [228, 240, 247], 1: [253, 246, 229] };
const [WIDTH, HEIGHT] = [720, 480]; // in units of a pixel on a laptop
const CELL = 6; // the decision value is computed this many pixels apart

class Picture {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const sharpness = Math.min(2, Math.ceil(window.devicePixelRatio));
    canvas.width = sharpness * WIDTH;
    canvas.height = sharpness * HEIGHT;
    this.pen = canvas.getContext("2d");
    this.pen.scale(sharpness, sharpness);
    this.shading = document.createElement("canvas");
    this.view = USUAL_VIEW;
    this.markSize = 1;
  }

  /** @param {number[]} point @returns {number[]} */
  toPixels([s, t]) {
    const { left, top, width } = this.view;
    return [((s - left) * WIDTH) / width, ((top - t) * WIDTH) / width];
  }

  /** @param {number[]} pixels @returns {number[]} */
  fromPixels([across, down]) {
    const { left, top, width } = this.view;
    return [left + (across * width) / WIDTH, top - (down * width) / WIDTH];
  }

  /**
   * @param {Point[]} points @param {Options} options @param {Answer} answer
   * @param {{hulls: boolean, cursor: number[] | null, isHolding: boolean}} extras
   */
  paint(points, options, answer, { hulls, cursor, isHolding }) {
    // On a phone the picture shrinks, but its marks and numbers must not shrink as much.
    this.markSize = Math.min(1.7, Math.max(1, 550 / this.pen.canvas.clientWidth));
    this.pen.fillStyle = "white";
    this.pen.fillRect(0, 0, WIDTH, HEIGHT);
    const isFinal = answer.state === "proved";
    if (answer.onGrid) this.street(answer.onGrid, isFinal);
    this.scales();
    if (hulls || (answer.shared && options.kernel === "linear")) this.hulls(points);
    if (isFinal) this.slack(points, options, answer);
    for (const point of points) this.marker(point);
    if (isFinal) this.support(points, options.C, answer.alpha);
    if (answer.shared) this.cross(answer.shared, 9, 9, 4);
    if (cursor) this.cross(cursor, 18, 0, isHolding ? 4 : 1.5);
  }

  /** Draw each list of pixels as a line.
   * @param {number[][][]} lines @param {string} colour @param {number} width */
  stroke(lines, colour, width) {
    const { pen } = this;
    pen.beginPath();
    for (const [first, ...rest] of lines) {
      pen.moveTo(...first);
      for (const corner of rest) pen.lineTo(...corner);
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
    pen.stroke();
  }

  /** A line whose gap is still open is only sketched, with no street.
   * @param {GridFunction} onGrid @param {boolean} isFinal */
  street(onGrid, isFinal) {
    const marks = (length, axis) =>
      Array.from(
        { length: length / CELL + 1 },
        (_, k) => this.fromPixels([CELL * k, CELL * k])[axis],
      );
    const grid = onGrid(marks(WIDTH, 0), marks(HEIGHT, 1));
    const curve = (level) =>
      contour(grid, level).map((ends) => ends.map(([s, t]) => [CELL * s, CELL * t]));
    if (!isFinal) return this.stroke(curve(0), "#bbb", 1);
    this.shade(grid);
    this.stroke([...curve(-1), ...curve(1)], "#777", 1);
    this.stroke(curve(0), "black", 2.5);
  }

  /** Tint each side in its class's colour, and shade the street.
   * @param {number[][]} grid */
  shade(grid) {
    const { shading } = this;
    [shading.width, shading.height] = [grid[0].length, grid.length];
    const image = new ImageData(shading.width, shading.height);
    grid.flat().forEach((value, k) => {
      const tint = TINTS[value > 0 ? 1 : -1];
      const light = Math.abs(value) < 1 ? 0.93 : 1;
      for (let part = 0; part < 3; part++)
        image.data[4 * k + part] = light * tint[part];
      image.data[4 * k + 3] = 255;
    });
    shading.getContext("2d").putImageData(image, 0, 0);
    this.pen.drawImage(shading, -CELL / 2, -CELL / 2, WIDTH + CELL, HEIGHT + CELL);
  }

  /** Numbers along the bottom and the left. */
  scales() {
    const { pen, view } = this;
    const power = 10 ** Math.floor(Math.log10(view.width / 6));
    const step = [1, 2, 5, 10].map((k) => k * power).find((s) => view.width / s < 8);
    const ticks = (low, length) =>
      Array.from({ length: 8 }, (_, k) => step * (Math.floor(low / step) + k + 1))
        .filter((tick) => tick > low + length / 25 && tick < low + 0.97 * length)
        .map((tick) => [tick, String(+tick.toPrecision(12)).replace("-", "−")]);
    Object.assign(pen, {
      fillStyle: "#555",
      font: `${15 * this.markSize}px sans-serif`,
    });
    Object.assign(pen, { textAlign: "center", textBaseline: "bottom" });
    for (const [s, text] of ticks(view.left, view.width)) {
      pen.fillText(text, this.toPixels([s, 0])[0], HEIGHT - 3);
    }
    Object.assign(pen, { textAlign: "left", textBaseline: "middle" });
    for (const [t, text] of ticks(view.top - view.height, view.height)) {
      pen.fillText(text, 4, this.toPixels([0, t])[1]);
    }
  }

  /** @param {Point[]} points */
  hulls(points) {
    for (const label of [-1, 1]) {
      const corners = hullOf(points.filter((point) => point[2] === label));
      if (corners.length === 0) continue;
      this.stroke(
        [corners.map((corner) => this.toPixels(corner))],
        COLOURS[label],
        1.5,
      );
      this.pen.fillStyle = `${COLOURS[label]}40`;
      this.pen.fill();
    }
  }

  /** A segment from each point with slack back to its own edge, as in lesson 11. With
   * a curved street there is no such segment, so a bar as long as the slack stands in.
   * @param {Point[]} points @param {Options} options @param {Answer} answer */
  slack(points, { kernel }, { certificate, decide }) {
    const { values, margin } = certificate;
    const isStraight = kernel === "linear" && margin < Infinity;
    const segments = points.flatMap((point, i) => {
      const xi = 1 - values[i];
      if (xi < 1e-6) return [];
      const [s, t, label] = point;
      const [across, down] = this.toPixels(point);
      if (!isStraight)
        return [
          [
            [across, down],
            [across, down - 10 - 15 * xi],
          ],
        ];
      const w = [decide([s + 1, t]), decide([s, t + 1])].map((v) => v - decide(point));
      const end = [0, 1].map((k) => point[k] + label * xi * w[k] * margin ** 2);
      return [[[across, down], this.toPixels(end)]];
    });
    this.stroke(segments, COLOURS.slack, 1.5);
  }

  /** A disc for the class -1, and a triangle for +1. @param {Point} point */
  marker(point) {
    const { pen } = this;
    const [across, down] = this.toPixels(point);
    const size = this.markSize;
    pen.beginPath();
    if (point[2] < 0) {
      pen.arc(across, down, 6 * size, 0, 2 * Math.PI);
    } else {
      pen.moveTo(across, down - 8 * size);
      pen.lineTo(across + 7 * size, down + 5 * size);
      pen.lineTo(across - 7 * size, down + 5 * size);
    }
    pen.fillStyle = COLOURS[point[2]];
    pen.fill();
  }

  /** As in lesson 11, ring the free points and dot the bounded ones.
   * @param {Point[]} points @param {number} C @param {number[]} alpha */
  support(points, C, alpha) {
    const { pen } = this;
    const largest = Math.max(...alpha);
    Object.assign(pen, { strokeStyle: "black", fillStyle: "black", lineWidth: 1.3 });
    points.forEach((point, i) => {
      if (alpha[i] === 0) return;
      const [across, down] = this.toPixels(point);
      const isFree = alpha[i] < C;
      const radius = isFree ? Math.sqrt(90 + (200 * alpha[i]) / largest) : 2.6;
      pen.beginPath();
      pen.arc(across, down, this.markSize * radius, 0, 2 * Math.PI);
      if (isFree) pen.stroke();
      else pen.fill();
    });
  }

  /** Two strokes through a point, at right angles. One ends s across and t down.
   * @param {number[]} point @param {number} s @param {number} t
   * @param {number} width */
  cross(point, s, t, width) {
    const [across, down] = this.toPixels(point);
    const stroke = (u, v) => [
      [across + u, down + v],
      [across - u, down - v],
    ];
    this.stroke([stroke(s, t), stroke(-t, s)], "black", width);
  }
}
