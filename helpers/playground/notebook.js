// In a notebook: keep a board and its Python object in step, through anywidget.

export default {
  /** @param {{model: any, el: HTMLElement}} widget @returns {() => void} */
  render({ model, el }) {
    const report = (state) => {
      model.set("state", state);
      model.save_changes();
    };
    const root = el.appendChild(document.createElement("div"));
    const board = new Board(root, model.get("state"), report);
    const receive = () => {
      const isNews =
        JSON.stringify(board.state()) !== JSON.stringify(model.get("state"));
      if (isNews) board.receive(model.get("state"));
    };
    model.on("change:state", receive);
    return () => model.off("change:state", receive);
  },
};
