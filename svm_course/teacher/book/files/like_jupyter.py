"""A Sphinx extension, by which a notebook means in the book what it does in Jupyter."""

import re
from html import escape
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx

# A notebook, or the glossary beside it.
NOTEBOOK = re.compile(r"(?:[^:#]*/)?([^:#/]+)(?:\.ipynb|(?<=svm_glossary)\.md)(#.*)?")
LINK_IN_HTML = re.compile(r"""(<a\b[^>]*?)\bhref=["']([^"':]+\.ipynb[^"']*)["']""")
COMMENT = re.compile(r"(?s)(?P<script><script\b.*?</script>)|<!--.*?-->")
WHOLE_DISPLAY = re.compile(r"\s*\\begin\{(align|eqnarray|equation|gather|multline)\*?}")


def give_one_title(app: Sphinx, page: nodes.document) -> None:
    """Put all under the first heading, so that the sidebar lists a page once."""
    sections = [node for node in page.children if isinstance(node, nodes.section)]
    if not sections:
        title = nodes.title(text=app.env.docname.replace("_", " "))
        page.insert(0, nodes.section("", title, ids=["title"]))
    for section in sections[1:]:
        page.remove(section)
        sections[0].append(section)


def add_anchors(app: Sphinx, page: nodes.document) -> None:
    """Jupyter's anchor for a heading is its own words, joined by hyphens."""
    for section in page.findall(nodes.section):
        anchor = escape(section[0].astext().replace(" ", "-"))  # docutils does not
        if anchor not in section["ids"]:
            section["ids"].append(anchor)


def page_for(app: Sphinx, notebook: str) -> str | None:
    """The address of a notebook's page, if the book has it."""
    match = NOTEBOOK.fullmatch(notebook)
    if match and unquote(match[1]) in app.env.found_docs:
        return f"{match[1]}.html{match[2] or ''}"
    return None


def link_to_pages(app: Sphinx, page: nodes.document, name: str) -> None:
    """A link to a notebook leads to its page, or else becomes plain words."""

    def opening_tag(link: re.Match[str]) -> str:
        address = page_for(app, link[2])
        return f'{link[1]}href="{address}"' if address else link[1]

    for link in list(page.findall(nodes.reference)):
        if not NOTEBOOK.fullmatch(link.get("refuri", "")):
            continue
        if address := page_for(app, link["refuri"]):
            link["refuri"] = address
        else:
            link.replace_self(link.children)
    for raw in page.findall(nodes.raw):
        raw[:] = [nodes.Text(LINK_IN_HTML.sub(opening_tag, raw.astext()))]


def leave_displays_alone(app: Sphinx, page: nodes.document) -> None:
    """Sphinx would put `align` inside `split`, which MathJax refuses."""
    for formula in page.findall(nodes.math_block):
        if WHOLE_DISPLAY.match(formula.astext()):
            formula["nowrap"] = formula["no-wrap"] = True


def drop_comments(app: Sphinx, page: nodes.document) -> None:
    """What Jupyter does not show must not be published in a page's source."""
    for raw in page.findall(nodes.raw):
        raw[:] = [nodes.Text(COMMENT.sub(r"\g<script>", raw.astext()))]


def setup(app: Sphinx) -> None:
    for step in [give_one_title, add_anchors, leave_displays_alone, drop_comments]:
        app.connect("doctree-read", step, priority=100)  # before titles are collected
    app.connect("doctree-resolved", link_to_pages)
