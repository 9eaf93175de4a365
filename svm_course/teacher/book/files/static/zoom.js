// A tap on a figure that had to shrink shows it at its own size, to be moved about
// with a finger. Another tap, or Escape, goes back.

"use strict";

/**
 * @param {HTMLImageElement} picture
 * @param {MouseEvent} tap The place that was tapped stays in view.
 */
function enlarge(picture, tap) {
  const view = document.body.appendChild(document.createElement("dialog"));
  view.className = "svm-zoom";
  view.innerHTML = "<button>Close</button>";
  const copy = view.appendChild(picture.cloneNode());
  copy.width = picture.naturalWidth;
  copy.height = picture.naturalHeight;
  view.addEventListener("click", () => view.close());
  view.addEventListener("close", () => view.remove());
  view.showModal();
  const scale = picture.naturalWidth / picture.width;
  const left = scale * tap.offsetX - view.clientWidth / 2;
  const top = scale * tap.offsetY - view.clientHeight / 2;
  view.scrollTo(left, top);
}

// Safari sends a tap to no listener above the body, and sliders replace their pictures.
document.addEventListener("DOMContentLoaded", () => {
  document.querySelector("article").addEventListener("click", (tap) => {
    const picture = tap.target.closest("img:not(a img)");
    if (picture && picture.width < picture.naturalWidth) {
      enlarge(picture, tap);
    }
  });
});
