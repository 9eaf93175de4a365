// In a notebook: keep a board and its Python object in step, through anywidget.

/** List the learner's files in the Preset menu. Python opens the one that is chosen.
 * @param {Board} board @param {string[]} names */
function offerDrawings(board, names) {
  if (names.length === 0) return;
  const group = document.createElement("optgroup");
  group.label = "Your drawings";
  group.append(...names.map((name) => new Option(name)));
  board.controls.preset.append(group);
  board.say("files", "Your earlier drawings are in the Preset menu.");
}

export default {
  /** @param {{model: any, el: HTMLElement}} widget @returns {() => void} */
  render({ model, el }) {
    const report = (state) => {
      model.set("state", state);
      model.save_changes();
    };
    const ask = (request) => {
      board.say("files", "Waiting for the kernel…");
      model.send(request);
    };
    const root = el.appendChild(document.createElement("div"));
    const board = new Board(root, model.get("state"), report, ask);
    offerDrawings(board, model.get("drawings"));

    const receive = () => {
      const isNews =
        JSON.stringify(board.state()) !== JSON.stringify(model.get("state"));
      if (isNews) board.receive(model.get("state"));
    };
    const showReply = ({ news }) => board.say("files", news);
    model.on("change:state", receive);
    model.on("msg:custom", showReply);
    return () => {
      model.off("change:state", receive);
      model.off("msg:custom", showReply);
    };
  },
};
