// In the book: put a board in the place of each still picture of one.

document.addEventListener("DOMContentLoaded", () => {
  for (const still of document.querySelectorAll("[data-playground]")) {
    const state = JSON.parse(still.dataset.playground);
    new Board(still, state, () => {});
  }
});
