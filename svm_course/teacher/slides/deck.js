// A deck that obeys a clicker, whatever was touched last.
// The book's own scripts have already brought the sliders and the playground to life.

"use strict";

// Keys by name, and by the code that the speaker's window sends.
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " ", 34, 39, 40, 32];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp", 33, 37, 38];
const BLANK = ["b", "B", ".", 66, 190]; // some clickers send a full stop
const TAG = /\\tag\{(.*?)\}/g; // which a browser cannot lay out as MathML
const LABEL = /\\label\{(.*?)\}/g;
const IS_PREVIEW = location.search.includes("receiver"); // in the speaker's window

window.MathJax = {
  chtml: { matchFontHeight: false },
  options: { enableMenu: false },
  startup: {
    typeset: false, // `typesetFormulas` does it
    ready() {
      // A subscript's subscript would be too small for the back row.
      const { MmlMath } = MathJax._.core.MmlTree.MmlNodes.math;
      MmlMath.defaults.scriptminsize = "0.7em";
      MathJax.startup.defaultReady();
    },
  },
};

/**
 * Take a key before a slider, a button or the playground can.
 * @param {KeyboardEvent | MessageEvent} event
 * @param {string | number} key
 */
function obey(event, key) {
  const isOurs = [...FORWARD, ...BACK, ...BLANK].includes(key);
  if (!isOurs || event.ctrlKey || event.altKey || event.metaKey) {
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  document.activeElement.blur();
  if (IS_PREVIEW) {
    // A click has given it the keys, which are meant for the projector.
    const message = JSON.stringify({ method: "triggerKey", args: [key] });
    window.parent.opener.postMessage(message, "*");
  } else if (BLANK.includes(key) || Reveal.isPaused()) {
    Reveal.togglePause();
  } else if (BACK.includes(key) || (key === " " && event.shiftKey)) {
    Reveal.prev();
  } else {
    Reveal.next();
  }
}

/**
 * Obey a key that was pressed in the speaker's window, which passes it on.
 * @param {MessageEvent} event
 */
function obeySpeaker(event) {
  if (String(event.data).includes('"triggerKey"')) {
    obey(event, JSON.parse(event.data).args[0]);
  }
}

/**
 * Close the speaker's window with its deck, since it cannot follow to the next one.
 * @param {MessageEvent} event
 */
function noticeSpeaker({ data, source }) {
  if (!IS_PREVIEW && String(data).includes('"reveal-notes"')) {
    window.onpagehide = () => source.close();
  }
}

/**
 * Open a film on its demonstration's first step. Each later one is a dot that lights up.
 * @param {HTMLElement} film
 */
function addTour(film) {
  const tour = JSON.parse(film.dataset.tour);
  const dots = document.createElement("div");
  dots.className = "tour";
  dots.innerHTML = '<i class="fragment custom"></i>'.repeat(tour.length - 1);
  film.querySelector(".svm-sliders").append(dots);

  let shown = null;
  const follow = () => {
    const reached = dots.querySelectorAll(".visible").length;
    if (reached === shown) {
      return; // leave the sliders where the teacher's hand has put them
    }
    shown = reached;
    // Set them all before telling the film, or a half-way picture would flash by.
    const inputs = film.querySelectorAll("input");
    inputs.forEach((input, index) => (input.value = tour[reached][index]));
    inputs.forEach((input) => input.dispatchEvent(new Event("input")));
  };
  follow();
  for (const name of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
    Reveal.on(name, follow);
  }
}

/**
 * Draw the formulas in order, since one may define a macro for the next. One that fails
 * stays as it was typed. The speaker's window has no MathJax, so notes get MathML.
 */
async function typesetFormulas() {
  const { tags } = MathJax.startup.input[0].parseOptions;
  for (const formula of document.querySelectorAll(".math")) {
    const tex = formula.textContent.slice(2, -2);
    const options = { display: formula.classList.contains("block") };
    try {
      if (formula.closest(".notes")) {
        const untagged = tex.replace(TAG, "\\qquad\\text{($1)}").replace(LABEL, "");
        formula.innerHTML = await MathJax.tex2mmlPromise(untagged, options);
      } else {
        // A formula may be shown more than once, and so define its label again.
        [...tex.matchAll(LABEL)].forEach(([, name]) => delete tags.allLabels[name]);
        formula.replaceChildren(await MathJax.tex2chtmlPromise(tex, options));
      }
    } catch {
      formula.style.color = "red";
    }
  }
  MathJax.startup.document.clear();
  MathJax.startup.document.updateDocument(); // adds the styles of the letters in use
}

/** A figure may grow to fill its slide. It may not shrink, or its words would. */
function keepFiguresLegible() {
  for (const image of document.querySelectorAll(".is-figure img")) {
    const height = image.getAttribute("height") ?? image.naturalHeight;
    image.closest(".is-figure").style.setProperty("--own-height", `${height}px`);
  }
}

/**
 * Shrink what would otherwise run off its slide unseen.
 * @param {HTMLElement} slide
 */
function fit(slide) {
  const overflows = () => slide.scrollHeight > 720 || slide.scrollWidth > slide.clientWidth;
  for (let zoom = 0.95; zoom > 0.2 && overflows(); zoom -= 0.05) {
    slide.querySelector(".body").style.zoom = zoom;
  }
}

async function startDeck() {
  await MathJax.startup.promise;
  await typesetFormulas();
  await document.fonts.ready;
  keepFiguresLegible();
  document.querySelectorAll("[data-tour]").forEach(addTour);
  document.querySelectorAll(".slides > section").forEach(fit);
  await prepareHandout();
  if (document.body.classList.contains("on-paper")) {
    return;
  }
  window.addEventListener("keydown", (event) => obey(event, event.key), true);
  window.addEventListener("message", obeySpeaker);
  window.addEventListener("message", noticeSpeaker);
  // Reveal's other keys, such as F and S, are ignored while a control has the focus.
  document.addEventListener("change", ({ target }) => target.blur());
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controlsTutorial: false,
    hash: true,
    navigationMode: "linear",
    overview: false, // a clicker's "start" button may send Escape
    scrollActivationWidth: null,
    slideNumber: "c/t",
    touch: false, // a swipe would fight with a finger on a slider
    transition: "none",
    plugins: [RevealNotes],
  });
}

window.addEventListener("load", startDeck);
