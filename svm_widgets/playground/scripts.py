"""Join the JavaScript files into one script, which needs no server and no build."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
MAX_POINTS = 200  # beyond this, the boundary would lag behind the pointer
PARTS = ["solver", "proof", "trainer", "geometry", "picture", "words", "hands", "board"]
STYLE_SHEET = (FOLDER / "playground.css").read_text("utf-8")

Presets = dict[str, list[list[float]]]  # rows of two features and a label, by name


def script_for(host: str, presets: Presets) -> str:
    """The playground's code. `host` is "notebook" or "book", whose file comes last."""
    constants = [
        f"const PRESETS = {json.dumps(presets)};",
        f"const MAX_POINTS = {MAX_POINTS};",
    ]
    files = [(FOLDER / f"{name}.js").read_text("utf-8") for name in [*PARTS, host]]
    return "\n".join([*constants, *files])
