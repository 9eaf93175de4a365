// The playground itself: its controls, its points and their history.
// scripts.py supplies PRESETS and MAX_POINTS.

/**
 * @typedef {object} State What Python and the page tell each other.
 * @property {Point[]} points
 * @property {"linear" | "poly" | "rbf"} kernel
 * @property {number | null} C null for a hard margin, since JSON has no infinity.
 * @property {number} gamma
 */

/**
 * @typedef {object} FileRequest What only a kernel can do. See drawings.py.
 * @property {"keep" | "save" | "open"} action
 * @property {string} [csv] The points to keep or save.
 * @property {number} [drawing] Which drawing to keep them as.
 * @property {string} [name] The file to open.
 */

/**
 * @typedef {object} Step The board as one finished edit left it.
 * @property {Point[]} points
 * @property {View} view
 * @property {number | null} drawing When the first edit by hand was made to these
 *   points; null if there has been none. Each drawing has a file of its own.
 */

const SOLVING_MILLISECONDS = 12; // of each frame
const HARD = 3.25; // the last stop of C's slider, after 10 to the power 3

// Without autocomplete="off", a browser's Back would restore the controls alone.
const CONTROLS = `
  <form class="svm-controls" autocomplete="off">
    <fieldset aria-label="What a click does">
      <label><input type="radio" name="tool" value="-1" checked>
        <span class="svm-disc">●</span> add −1</label>
      <label><input type="radio" name="tool" value="1">
        <span class="svm-triangle">▲</span> add +1</label>
      <label><input type="radio" name="tool" value="remove"> remove</label>
    </fieldset>
    <button type="button" name="undo">Undo</button>
    <button type="button" name="clear">Clear</button>
    <select name="preset" aria-label="Preset"><option value="">Preset…</option></select>
    <button type="button" name="save">Save CSV</button>
    <div class="svm-break"></div>
    <select name="kernel" aria-label="Kernel">
      <option value="linear">linear</option>
      <option value="poly">polynomial</option>
      <option value="rbf">RBF</option>
    </select>
    <label>C <input type="range" name="C" min="-3" max="${HARD}" step="0.25">
      <output name="shownC"></output></label>
    <label>gamma <input type="range" name="gamma" min="-2" max="2" step="0.25">
      <output name="shownGamma"></output></label>
    <label><input type="checkbox" name="hulls"> hulls</label>
  </form>
  <canvas tabindex="0" role="application"
    aria-label="The points and their boundary. The keys are listed below."></canvas>
  <p class="svm-verdict" role="status"></p>
  <p class="svm-objectives"></p>
  <p class="svm-files"></p>
  <p class="svm-help">◯ free support vector (larger ring, larger α); • bounded support
    vector (α = C); red line: slack. Drag a point to move it; right-click removes it;
    Ctrl+Z undoes. Keys, in the picture: arrows move the cursor, N jumps to the next point,
    Enter adds, picks up or drops a point, Delete removes it, C changes the class.</p>`;

class Board {
  /**
   * @param {HTMLElement} root @param {State} state
   * @param {(state: State) => void} report Called after each finished change.
   * @param {(request: FileRequest) => void} [ask] Left out where there is no kernel.
   */
  constructor(root, state, report, ask = () => {}) {
    root.classList.add("svm-playground");
    root.dataset.lmSuppressShortcuts = "true"; // JupyterLab's keys would edit cells
    root.tabIndex = -1; // takes the keys in Safari, where a clicked button does not
    root.innerHTML = CONTROLS;
    Object.assign(this, { root, report, ask });
    const canvas = root.querySelector("canvas");
    this.controls = root.querySelector("form").elements;
    this.picture = new Picture(canvas);
    this.trainer = new Trainer();
    /** @type {Point[]} Never changed in place, so that the history can share it. */
    this.points = state.points;
    this.picture.view = viewFor(state.points);
    /** @type {Step[]} */
    this.history = [{ points: state.points, view: this.picture.view, drawing: null }];
    this.held = -1; // the index of the point that is being moved, if any
    this.notice = ""; // stands in for the verdict until the next change
    /** @type {number[] | null} Where the keyboard points. */
    this.cursor = null;
    this.frame = 0;

    this.listenToControls();
    listenToPointer(this, canvas);
    listenToKeys(this, canvas);
    listenForUndo(this);
    this.receive(state);
  }

  listenToControls() {
    const { controls } = this;
    for (const name of Object.keys(PRESETS)) controls.preset.add(new Option(name));
    controls.preset.onchange = () => {
      const name = controls.preset.value;
      if (name in PRESETS) this.replacePoints(PRESETS[name]);
      else if (name) this.ask({ action: "open", name });
    };
    controls.undo.onclick = () => this.undo();
    controls.clear.onclick = () => this.replacePoints([]);
    controls.save.onclick = () => this.save();
    controls.hulls.onchange = () => this.repaint();

    const readers = {
      kernel: (text) => text,
      C: (power) => (+power === HARD ? Infinity : 10 ** power),
      gamma: (power) => 10 ** power,
    };
    for (const [name, read] of Object.entries(readers)) {
      controls[name].oninput = () => {
        this.options = { ...this.options, [name]: read(controls[name].value) };
        this.retrain();
      };
      controls[name].onchange = () => this.report(this.state());
    }
  }

  /** @returns {State} */
  state() {
    const { kernel, C, gamma } = this.options;
    return { points: this.points, kernel, C: C === Infinity ? null : C, gamma };
  }

  /** Take a state from outside. @param {State} state */
  receive({ points, kernel, C, gamma }) {
    this.options = { kernel, C: C ?? Infinity, gamma };
    this.controls.kernel.value = kernel;
    this.controls.C.value = C === null ? HARD : Math.min(Math.log10(C), 3);
    this.controls.gamma.value = Math.log10(gamma);
    if (String(points) !== String(this.points)) this.replacePoints(points);
    this.retrain();
  }

  /** @returns {string} "-1", "1" or "remove". */
  tool() {
    return this.controls.tool.value;
  }

  /** @param {string} tool */
  setTool(tool) {
    this.controls.tool.value = tool;
  }

  /** Add a point, and give its index; or -1 if there are too many.
   * @param {number[]} place @returns {number} */
  add(place) {
    if (this.points.length >= MAX_POINTS) {
      this.notice = `The playground holds at most ${MAX_POINTS} points.`;
      this.repaint();
      return -1;
    }
    this.edit([...this.points, [...place, Number(this.tool())]]);
    return this.points.length - 1;
  }

  /** @param {number} index @param {number[]} place */
  move(index, place) {
    if (index < 0) return;
    this.edit(this.points.map((p, i) => (i === index ? [...place, p[2]] : p)));
  }

  /** @param {number} index */
  remove(index) {
    if (index < 0) return;
    this.edit(this.points.filter((_, i) => i !== index));
    this.finishEdit();
  }

  /** @param {Point[]} points */
  edit(points) {
    this.points = points;
    this.controls.preset.value = ""; // so that the same one can be chosen again
    this.retrain();
  }

  /** Start afresh, and leave the drawing so far in its file.
   * @param {Point[]} points */
  replacePoints(points) {
    this.picture.view = viewFor(points);
    this.points = points;
    if (points.length === 0) this.controls.preset.value = "";
    this.retrain();
    this.record(null);
  }

  /** Put down any point that is held. A whole drag is one edit to undo, and one
   * message to Python. */
  finishEdit() {
    this.record(this.history.at(-1).drawing ?? Date.now());
  }

  /** Add a step to the history, if the points have changed.
   * @param {number | null} drawing */
  record(drawing) {
    this.held = -1;
    if (this.points === this.history.at(-1).points) return;
    this.history.push({ points: this.points, view: this.picture.view, drawing });
    this.repaint();
    this.announce();
  }

  /** Tell Python of the last step, and have it kept if it is part of a drawing. */
  announce() {
    const { points, drawing } = this.history.at(-1);
    this.report(this.state());
    if (drawing) this.ask({ action: "keep", drawing, csv: csvOf(points) });
  }

  /** Put a held point back where it was; or else take back the last edit. */
  undo() {
    if (this.held < 0 && this.history.length > 1) this.history.pop();
    this.held = -1;
    const { points, view } = this.history.at(-1);
    this.picture.view = view;
    this.edit(points);
    this.announce();
  }

  /** The download is for the book, and for a kernel whose files do not last. */
  save() {
    const csv = csvOf(this.points);
    this.ask({ action: "save", csv });
    const link = document.createElement("a");
    link.href = `data:text/csv,${encodeURIComponent(csv)}`;
    link.download = "playground.csv";
    link.click();
  }

  /** Solve afresh. However many changes come, there is one piece of work a frame. */
  retrain() {
    this.notice = "";
    this.work = this.trainer.answers(this.points, this.options, SOLVING_MILLISECONDS);
    this.root.dataset.state = "solving";
    this.repaint();
  }

  repaint() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.work) {
        const { value, done } = this.work.next();
        this.answer = value;
        if (done) this.work = null;
        else this.repaint();
      }
      this.show();
    });
  }

  show() {
    const { controls, options, answer, cursor } = this;
    const extras = { hulls: controls.hulls.checked, cursor, isHolding: this.held >= 0 };
    this.picture.paint(this.points, options, answer, extras);
    controls.shownC.value = options.C === Infinity ? "hard" : +options.C.toPrecision(3);
    controls.shownGamma.value = +options.gamma.toPrecision(3);
    controls.gamma.disabled = options.kernel === "linear";
    controls.undo.disabled = this.history.length < 2;
    this.say("verdict", this.notice || verdictOf(options, answer));
    this.say("objectives", objectivesOf(answer));
    this.root.dataset.state = answer.state;
  }

  /** @param {"verdict" | "objectives" | "files"} line @param {string} text */
  say(line, text) {
    const paragraph = this.root.querySelector(`.svm-${line}`);
    if (paragraph.textContent !== text) paragraph.textContent = text;
  }
}
