// Mouse, touch and keyboard: each turns into the same few edits of the points.

const REACH = 14; // pixels on the screen within which a pointer takes hold of a point
const FINGER_REACH = 24;
const KEY_STEP = 10; // in the picture's own pixels; a tenth of that with Shift
const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The index of the nearest point within `reach` of some pixels, or -1.
 * @param {Board} board @param {number[]} pixels @param {number} reach
 * @returns {number} */
function pointNear({ points, picture }, pixels, reach) {
  const gaps = points.map((point) => distance(picture.toPixels(point), pixels));
  const least = Math.min(...gaps);
  return least <= reach ? gaps.indexOf(least) : -1;
}

/** The place under some pixels, kept within the picture.
 * @param {Board} board @param {number[]} pixels @returns {number[]} */
function placeAt({ picture }, [across, down]) {
  const within = (pixel, most) => Math.min(Math.max(pixel, 8), most - 8);
  return picture.fromPixels([within(across, WIDTH), within(down, HEIGHT)]);
}

/** @param {Board} board @param {HTMLCanvasElement} canvas */
function listenToPointer(board, canvas) {
  /** @type {{index: number, pointerId: number, offset: number[]} | null} */
  let held = null;
  const zoom = () => WIDTH / canvas.getBoundingClientRect().width;
  const pixelsOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [zoom() * (event.clientX - left), zoom() * (event.clientY - top)];
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (held) return; // a second finger
    const pixels = pixelsOf(event);
    const reach = event.pointerType === "touch" ? FINGER_REACH : REACH;
    let index = pointNear(board, pixels, zoom() * reach);
    board.cursor = null;
    if (board.tool() === "remove" || event.button === 2) return board.remove(index);
    if (index < 0) index = board.add(placeAt(board, pixels));
    if (index < 0) return;
    // So that a point does not jump to the pointer when it is taken up.
    const centre = board.picture.toPixels(board.points[index]);
    const offset = centre.map((pixel, k) => pixel - pixels[k]);
    held = { index, pointerId: event.pointerId, offset };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (held?.pointerId !== event.pointerId) return;
    const pixels = pixelsOf(event).map((pixel, k) => pixel + held.offset[k]);
    board.move(held.index, placeAt(board, pixels));
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (held?.pointerId !== event.pointerId) return;
    held = null;
    board.finishEdit();
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab opens its own menu
  });
}

/** @param {Board} board @param {HTMLCanvasElement} canvas */
function listenToKeys(board, canvas) {
  let held = -1;
  const letGo = () => {
    held = -1;
    board.finishEdit();
  };

  /** Carry out a key's edit. @param {KeyboardEvent} event @returns {boolean} */
  function obey({ key, shiftKey, ctrlKey, metaKey }) {
    const pixels = board.picture.toPixels(board.cursor);
    const under = pointNear(board, pixels, KEY_STEP);
    if (ctrlKey || metaKey) {
      if (key !== "z") return false;
      letGo();
      board.undo();
    } else if (key in ARROWS) {
      const step = shiftKey ? KEY_STEP / 10 : KEY_STEP;
      const moved = pixels.map((pixel, k) => pixel + step * ARROWS[key][k]);
      board.cursor = placeAt(board, moved);
      if (held >= 0) board.move(held, board.cursor);
    } else if (key === "Enter" && !shiftKey) {
      if (held >= 0) letGo();
      else if (board.tool() === "remove") board.remove(under);
      else if (under >= 0) held = under;
      else if (board.add(board.cursor) >= 0) letGo();
      if (held >= 0) board.cursor = board.points[held].slice(0, 2);
    } else if (key === "Delete" || key === "Backspace") {
      letGo();
      board.remove(under);
    } else if (key.toLowerCase() === "n") {
      letGo();
      const next = board.points[(under + 1) % board.points.length];
      board.cursor = next?.slice(0, 2) ?? board.cursor;
    } else if (key.toLowerCase() === "c") {
      board.setTool(board.tool() === "1" ? "-1" : "1");
    } else {
      return false;
    }
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    const before = board.cursor;
    board.cursor ??= placeAt(board, [WIDTH / 2, HEIGHT / 2]);
    if (obey(event)) {
      event.preventDefault();
      event.stopPropagation();
      board.repaint();
    } else {
      board.cursor = before;
    }
  });
  canvas.addEventListener("pointerdown", () => (held = -1));
  canvas.addEventListener("blur", () => {
    letGo();
    board.cursor = null;
    board.repaint();
  });
}
