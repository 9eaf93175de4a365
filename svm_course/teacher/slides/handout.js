// A deck on paper: a page for each slide, and for each setting of a demonstration.
// The pages are copies, so printing leaves the deck where the lecturer had it.

"use strict";

/** @type {HTMLImageElement[]} Kept, since a browser prints only what it has loaded. */
const loadedFrames = [];

/**
 * The frame at some stops of a film's sliders. The last slider changes fastest.
 * @param {HTMLElement} film
 * @param {number[]} stops
 * @returns {Frame}
 */
function frameAt(film, stops) {
  const { sliders, frames } = JSON.parse(film.dataset.film);
  let index = 0;
  sliders.forEach(({ labels }, place) => (index = index * labels.length + stops[place]));
  return frames[index];
}

/** Fetch the picture of every setting that the handout has. */
async function loadFrames() {
  for (const film of document.querySelectorAll("[data-tour]")) {
    for (const stops of JSON.parse(film.dataset.tour)) {
      const image = new Image();
      image.src = frameAt(film, stops).picture;
      loadedFrames.push(image);
    }
  }
  await Promise.allSettled(loadedFrames.map((image) => image.decode()));
}

/**
 * A page that looks as a slide does after its last step.
 * @param {HTMLElement} slide
 * @returns {HTMLElement}
 */
function copyOf(slide) {
  const page = document.createElement("section");
  page.append(...[...slide.children].map((child) => child.cloneNode(true)));
  page.querySelectorAll("aside, .tour").forEach((node) => node.remove());
  // A copied button with the same name would take the tick from the real one.
  page.querySelectorAll("[name]").forEach((control) => control.removeAttribute("name"));
  const boards = slide.querySelectorAll("canvas");
  page.querySelectorAll("canvas").forEach((canvas, place) => {
    canvas.getContext("2d").drawImage(boards[place], 0, 0);
  });
  return page;
}

/**
 * Set the copy of a film to one step of its demonstration.
 * @param {HTMLElement} film
 * @param {number[]} stops
 */
function freeze(film, stops) {
  const { sliders } = JSON.parse(film.dataset.film);
  const { picture, caption } = frameAt(film, stops);
  film.querySelector("img").src = picture;
  film.querySelector(".svm-caption p").textContent = caption;
  film.querySelectorAll(".svm-slider").forEach((row, place) => {
    row.querySelector("input").value = stops[place];
    row.querySelector(".svm-value").textContent = sliders[place].labels[stops[place]];
  });
}

/**
 * @param {HTMLElement} slide
 * @returns {HTMLElement[]}
 */
function pagesOf(slide) {
  const pages = [...slide.querySelectorAll("[data-tour]")].flatMap((film, place) =>
    JSON.parse(film.dataset.tour).map((stops) => {
      const page = copyOf(slide);
      freeze(page.querySelectorAll("[data-tour]")[place], stops);
      return page;
    }),
  );
  return pages.length ? pages : [copyOf(slide)];
}

function fillHandout() {
  const slides = document.querySelectorAll(".slides > section:not(.end)");
  document.querySelector(".handout").replaceChildren(...[...slides].flatMap(pagesOf));
}

/** Be ready to print. With `?print-pdf` in the address, show the pages at once. */
async function prepareHandout() {
  await loadFrames();
  window.addEventListener("beforeprint", fillHandout);
  if (location.search.includes("print-pdf")) {
    fillHandout();
    document.body.classList.add("on-paper");
  }
}
