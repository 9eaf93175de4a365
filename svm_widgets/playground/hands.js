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
  /** @type {{pointerId: number, offset: number[]} | null} */
  let grip = null;
  /** @type {(() => void) | null} What a finger will do, if it proves to be tapping. */
  let tap = null;
  const zoom = () => WIDTH / canvas.getBoundingClientRect().width;
  const pixelsOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [zoom() * (event.clientX - left), zoom() * (event.clientY - top)];
  };

  /** Hold a point so that it does not jump to the pointer.
   * @param {number} index @param {PointerEvent} event */
  function takeUp(index, event) {
    if (index < 0) return;
    const pixels = pixelsOf(event);
    const centre = board.picture.toPixels(board.points[index]);
    const offset = centre.map((pixel, k) => pixel - pixels[k]);
    board.held = index;
    grip = { pointerId: event.pointerId, offset };
    canvas.setPointerCapture(event.pointerId);
  }

  canvas.addEventListener("pointerdown", (event) => {
    tap = null;
    const isRightClick = event.button === 2;
    if (grip || !(event.button === 0 || isRightClick)) return;
    board.finishEdit(); // puts down whatever the keyboard held
    board.cursor = null;
    const pixels = pixelsOf(event);
    const reach = event.pointerType === "touch" ? FINGER_REACH : REACH;
    const index = pointNear(board, pixels, zoom() * reach);
    const place = placeAt(board, pixels);
    const mayScroll = event.pointerType !== "mouse";
    if (isRightClick) {
      board.remove(index);
    } else if (board.tool() === "remove") {
      if (mayScroll) tap = () => board.remove(index);
      else board.remove(index);
    } else if (index >= 0) {
      takeUp(index, event);
    } else if (mayScroll) {
      tap = () => board.add(place);
    } else {
      takeUp(board.add(place), event);
    }
  });
  // The browser tells a tap from a swipe: only a tap ends in a click.
  canvas.addEventListener("click", () => {
    tap?.();
    tap = null;
    board.finishEdit();
  });
  const holdPageStill = (event) => {
    if (grip) event.preventDefault();
  };
  canvas.addEventListener("touchstart", holdPageStill, { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (grip?.pointerId !== event.pointerId) return;
    const pixels = pixelsOf(event).map((pixel, k) => pixel + grip.offset[k]);
    board.move(board.held, placeAt(board, pixels));
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (grip?.pointerId !== event.pointerId) return;
    grip = null;
    board.finishEdit();
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab opens its own menu
  });
}

/** Ctrl+Z, whichever part of the board has the focus. @param {Board} board */
function listenForUndo(board) {
  board.root.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isAltered = event.shiftKey || event.altKey;
    if (!isCommand || isAltered || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    event.stopPropagation();
    board.undo();
  });
}

/** @param {Board} board @param {HTMLCanvasElement} canvas */
function listenToKeys(board, canvas) {
  let visited = -1; // by N, which must get past points that lie on one another

  /** The index of the point under the cursor, or -1. @returns {number} */
  function pointUnderCursor() {
    const point = board.points[visited];
    if (point && distance(point, board.cursor) === 0) return visited;
    return pointNear(board, board.picture.toPixels(board.cursor), KEY_STEP);
  }

  /** @param {number} index */
  function visit(index) {
    visited = index;
    board.cursor = board.points[index]?.slice(0, 2) ?? board.cursor;
  }

  /** Put down, remove, take up or add a point. @param {number} under */
  function enter(under) {
    if (board.held >= 0) {
      board.finishEdit();
    } else if (board.tool() === "remove") {
      board.remove(under);
    } else if (under >= 0) {
      board.held = under;
      visit(under);
    } else {
      board.add(board.cursor);
      board.finishEdit();
    }
  }

  /** Carry out a key's edit, if it has one.
   * @param {KeyboardEvent} event @returns {boolean} */
  function obey({ key, shiftKey, altKey, ctrlKey, metaKey }) {
    const letter = key.toLowerCase();
    const under = pointUnderCursor();
    if (altKey || ctrlKey || metaKey) {
      return false;
    } else if (key === "Escape" && board.held >= 0) {
      board.undo();
    } else if (key in ARROWS) {
      const step = shiftKey ? KEY_STEP / 10 : KEY_STEP;
      const pixels = board.picture.toPixels(board.cursor);
      const moved = pixels.map((pixel, k) => pixel + step * ARROWS[key][k]);
      board.cursor = placeAt(board, moved);
      board.move(board.held, board.cursor);
    } else if (key === "Enter" && !shiftKey) {
      enter(under);
    } else if (key === "Delete" || key === "Backspace") {
      board.remove(under);
    } else if (letter === "n") {
      board.finishEdit();
      visit((under + 1) % board.points.length);
    } else if (letter === "c") {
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
  canvas.addEventListener("blur", () => {
    board.finishEdit();
    board.cursor = null;
    board.repaint();
  });
}
