// A copy of each figure for narrow screens, in pieces that wrap as words do.
// `panels.py` has chosen the pieces, and `panels.css` chooses which copy is seen.

"use strict";

/**
 * A window on one part of the picture.
 * @param {number[]} box The part's left, top, width and height, in pixels.
 * @param {number[]} size The picture's width and height.
 * @returns {HTMLElement}
 */
function windowOn([left, top, width, height], [fullWidth, fullHeight]) {
  const across = left / (fullWidth - width || 1);
  const down = top / (fullHeight - height || 1);
  const view = document.createElement("span");
  view.style.flexGrow = width;
  view.style.aspectRatio = `${width} / ${height}`;
  view.style.backgroundSize = `${(100 * fullWidth) / width}% auto`;
  view.style.backgroundPosition = `${100 * across}% ${100 * down}%`;
  return view;
}

/**
 * Windows that stay side by side, such as a panel and its labels.
 * @param {number[][]} boxes
 * @param {number[]} size
 * @returns {HTMLElement}
 */
function pieceOf(boxes, size) {
  const width = boxes.reduce((sum, box) => sum + box[2], 0);
  const piece = document.createElement("div");
  piece.style.setProperty("--width", `${width}px`);
  piece.append(...boxes.map((box) => windowOn(box, size)));
  return piece;
}

/** @param {HTMLImageElement} picture With its size and its pieces in `data-pieces`. */
function addPieces(picture) {
  const [size, ...layout] = JSON.parse(picture.dataset.pieces);
  const pieces = document.createElement("div");
  pieces.className = "svm-pieces";
  pieces.setAttribute("role", "img");
  pieces.setAttribute("aria-label", picture.alt);
  pieces.append(...layout.map((boxes) => pieceOf(boxes, size)));
  picture.after(pieces);

  const follow = () => {
    const address = pieces.previousElementSibling.src;
    for (const view of pieces.querySelectorAll("span")) {
      view.style.backgroundImage = `url("${address}")`;
    }
  };
  follow();
  // A slider puts a new picture in the place of the old.
  new MutationObserver(follow).observe(pieces.parentNode, { childList: true });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("img[data-pieces]").forEach(addPieces);
});
