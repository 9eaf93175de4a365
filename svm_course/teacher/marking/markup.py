"""A student's Markdown as HTML that holds no script, link or outside address."""

import base64
import io
import json
import re
import sys
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from math_core import LatexError, LatexToMathML
from PIL import Image, ImageOps

LONGEST_TEXT = 20_000  # characters of one answer, without its pictures
MOST_PICTURES = 20
MOST_PIXELS = 64_000_000
LARGEST_SIDE = 1600  # pixels, as shown
MOST_COMMANDS = 500  # in one formula: deeper nesting would crash the converter
DEEPEST_BRACKET = 14  # each further one doubles the converter's time

PICTURE = re.compile(r"data:image/[\w+.-]+;base64,([A-Za-z0-9+/=]*)")
# As in a notebook, formulas are set aside before Markdown can misread them.
FORMULA = re.compile(
    r"""(?P<code>(?P<fence>`+|~~~+).+?(?P=fence)|\\\$)
    | (?<=[\w)])(?P<times>\*+)(?=[\w(])
    | \$\$(?P<shown>.+?)\$\$ | \\\[(?P<bracketed>.+?)\\\]
    | (?P<block>\\begin\{(?P<name>[a-z*]+)\}.+?\\end\{(?P=name)\})
    | \\\((?P<parenthesised>.+?)\\\) | \$(?P<inline>(?:(?!\n\n)[^$])+)\$""",
    re.VERBOSE | re.DOTALL,
)
DEFINITION = re.compile(r"\\(\w*command|\w?def|\w*let|Declare\w*)(?![a-z])")
# What notebooks accept, and the converter knows under another name.
SYNONYMS = {"{split}": "{aligned}", "{eqnarray": "{align", r"\mbox": r"\text"}
CONVERTER = LatexToMathML(ignore_unknown_commands=True, allow_unreliable_rendering=True)


def deepest_bracket(tex: str) -> int:
    """The most brackets that are open at once."""
    depth = deepest = 0
    for bracket in re.findall(r"[][()⟨⟩]", tex):
        depth = depth + 1 if bracket in "([⟨" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest


def formula(tex: str, is_displayed: bool) -> str:
    """MathML, which a browser draws with no script; or else the formula as typed."""
    as_typed = f"<code>{escape(tex)}</code>"
    # A definition could be made to expand without end.
    if DEFINITION.search(tex) or deepest_bracket(tex) > DEEPEST_BRACKET:
        return as_typed
    if len(re.findall(r"[\\{]", tex)) > MOST_COMMANDS:
        return as_typed
    for name, synonym in SYNONYMS.items():
        tex = tex.replace(name, synonym)
    tex = re.sub(r"\\tag\*?\{([^{}]*)\}", r"\\qquad\\text{(\1)}", tex)
    if r"\\" in tex and r"\begin" not in tex:
        tex = rf"\begin{{gathered}}{tex}\end{{gathered}}"
    try:
        return CONVERTER.convert_with_local_state(tex, displaystyle=is_displayed)
    except LatexError:
        return as_typed


def picture(encoded: str) -> str:
    """A picture, drawn again at a page's size, so that only its pixels get through."""
    try:
        data = io.BytesIO(base64.b64decode(encoded))
        image = Image.open(data, formats=["PNG", "JPEG", "GIF", "WEBP"])
        if image.width * image.height > MOST_PIXELS:
            return "<mark>[A picture that is too large: see the notebook.]</mark>"
        image.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Exception:  # a damaged picture raises errors of many kinds
        return "<mark>[A picture that cannot be read: see the notebook.]</mark>"
    sheet = Image.new("RGB", upright.size, "white")
    sheet.paste(upright, mask=upright)
    sheet.save(redrawn := io.BytesIO(), "JPEG", quality=85)
    source = f"data:image/jpeg;base64,{base64.b64encode(redrawn.getvalue()).decode()}"
    return f'<img src="{source}" alt="A picture from the answer">'


def image_rule(_: Any, tokens: list[Any], at: int, __: Any, env: dict[str, Any]) -> str:
    address = tokens[at].attrs["src"]
    if address in env["pictures"]:
        return picture(env["pictures"].pop(address))
    return (
        f"<mark>[A picture that is not in the notebook: {escape(address[:200])}]</mark>"
    )


MARKDOWN = MarkdownIt(options_update={"html": False, "breaks": True})
MARKDOWN.enable("table").disable(["link", "autolink"])
MARKDOWN.add_render_rule("image", image_rule)
MARKDOWN.add_render_rule("fence", RendererHTML.code_block)


def without_pictures(markdown: str) -> tuple[str, dict[str, str]]:
    """The text with a short name in place of each picture, and the pictures by name."""
    pictures: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        name = f"picture-{len(pictures) + 1}"
        pictures[name] = match[1]
        return name

    text = PICTURE.sub(set_aside, markdown.encode(errors="replace").decode())
    return text, pictures


def with_formulas(text: str, pictures: dict[str, str]) -> str:
    formulas: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        if match["times"]:  # a product in plain text, and no emphasis
            return r"\*" * len(match[0])
        displayed = match["shown"] or match["bracketed"] or match["block"]
        tex = displayed or match["inline"] or match["parenthesised"]
        name = f"⟦{len(formulas)}⟧"
        formulas[name] = formula(tex, bool(displayed))
        return name

    html = MARKDOWN.render(FORMULA.sub(set_aside, text), {"pictures": pictures})
    return re.sub(r"⟦\d+⟧", lambda name: formulas.pop(name[0], name[0]), html)


def rendered(markdown: str) -> str:
    text, pictures = without_pictures(markdown)
    shown = dict(list(pictures.items())[:MOST_PICTURES])
    html = with_formulas(text[:LONGEST_TEXT], shown)
    html += "".join(map(picture, shown.values()))  # those that the text did not place
    if len(text) > LONGEST_TEXT or len(pictures) > MOST_PICTURES:
        html += (
            "<p><mark>[There is more than a page shows: see the notebook.]</mark></p>"
        )
    return html


def as_typed(markdown: str) -> str:
    """The text itself, on one line of HTML, where Markdown leaves it alone."""
    text, _ = without_pictures(markdown)
    lines = escape(text[:LONGEST_TEXT]).splitlines()
    return f"<pre>{'<br>'.join(lines)}</pre>"


def serve() -> None:
    """For `rendering.py`: answer each line of Markdown with one of HTML, as JSON."""
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        print(json.dumps(rendered(json.loads(line))), flush=True)


if __name__ == "__main__":
    serve()
