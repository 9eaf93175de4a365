// Sliders with no Python behind them. Each position shows a frame that the lesson drew
// when the book was built. This is a classic script: a page that is opened from a
// folder may not load a module.

"use strict";

/**
 * @typedef {object} SliderSpec
 * @property {string} name
 * @property {string[]} labels The value at each stop, in rising order.
 * @property {number} start The index of the first stop to be shown.
 */

/**
 * @typedef {object} Frame
 * @property {string} picture The address of an image.
 * @property {string} caption Plain text.
 */

const SLIDER_ROW = `
  <code></code>
  <button type="button" tabindex="-1">−</button>
  <input type="range" min="0" step="1" autocomplete="off">
  <button type="button" tabindex="-1">+</button>
  <span class="svm-value"></span>`;

/** One slider, between two buttons that let a finger take single steps. */
class FilmSlider {
  /**
   * @param {SliderSpec} spec
   * @param {() => void} onMove
   */
  constructor({ name, labels, start }, onMove) {
    this.labels = labels;
    this.row = document.createElement("div");
    this.row.className = "svm-slider";
    this.row.innerHTML = SLIDER_ROW;
    const [title, down, input, up, readout] = this.row.children;
    this.input = input;
    this.readout = readout;

    title.textContent = name;
    input.setAttribute("aria-label", name);
    down.setAttribute("aria-label", `Lower ${name}`);
    up.setAttribute("aria-label", `Raise ${name}`);
    input.max = labels.length - 1;
    input.value = start;
    this.showValue();

    input.addEventListener("input", () => {
      this.showValue();
      onMove();
    });
    down.addEventListener("click", () => this.step(-1));
    up.addEventListener("click", () => this.step(1));
  }

  /** @returns {number} The index of the stop that the handle is on. */
  get stop() {
    return this.input.valueAsNumber;
  }

  /** @param {number} stops How far to move. The input itself halts at either end. */
  step(stops) {
    this.input.value = this.stop + stops;
    this.input.dispatchEvent(new Event("input"));
  }

  /** Write the value beside the slider, and tell it to a screen reader. */
  showValue() {
    const label = this.labels[this.stop];
    this.readout.textContent = label;
    this.input.setAttribute("aria-valuetext", label);
  }
}

/** A figure and its caption, under the sliders that choose them. */
class Film {
  /** @param {HTMLElement} root A still, with its sliders and frames in `data-film`. */
  constructor(root) {
    /** @type {{sliders: SliderSpec[], frames: Frame[]}} */
    const { sliders, frames } = JSON.parse(root.dataset.film);
    this.frames = frames;
    this.picture = root.querySelector("img");
    this.caption = root.querySelector(".svm-caption p");
    this.caption.setAttribute("aria-live", "polite");
    this.lastAsked = 0;
    this.lastShown = 0;

    this.sliders = sliders.map((spec) => new FilmSlider(spec, () => this.update()));
    const controls = document.createElement("div");
    controls.className = "svm-sliders";
    controls.append(...this.sliders.map((slider) => slider.row));
    root.prepend(controls);
    this.reserveRoom();
  }

  /** Lay every caption, unseen, under the real one, so that the picture never jumps. */
  reserveRoom() {
    for (const text of new Set(this.frames.map((frame) => frame.caption))) {
      const unseen = document.createElement("span");
      unseen.textContent = text;
      this.caption.parentNode.append(unseen);
    }
  }

  /** @returns {Frame} The frame for the sliders' stops. The last changes fastest. */
  chosenFrame() {
    let index = 0;
    for (const slider of this.sliders) {
      index = index * slider.labels.length + slider.stop;
    }
    return this.frames[index];
  }

  /** Change picture and caption together, once the picture is ready to be painted. */
  async update() {
    this.lastAsked += 1;
    const turn = this.lastAsked;
    const frame = this.chosenFrame();
    const next = this.picture.cloneNode();
    next.src = frame.picture;
    let caption = frame.caption;
    try {
      await next.decode();
    } catch {
      caption = "This picture is missing. The book needs its folder “frames”.";
    }
    if (turn < this.lastShown) {
      return; // a later move has overtaken this one
    }
    this.lastShown = turn;
    this.picture.replaceWith(next);
    this.picture = next;
    this.caption.textContent = caption;
  }
}

document.addEventListener("DOMContentLoaded", () => {
  for (const still of document.querySelectorAll("[data-film]")) {
    new Film(still);
  }
});
