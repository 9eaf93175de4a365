"""Find the links in Markdown that lead to files."""

import re
from urllib.parse import unquote

from svm_course.teacher.units.pictures import CODE_OR_COMMENT

LINK = re.compile(
    rf"(?s){CODE_OR_COMMENT}|(?<![!\\])\[(?P<words>[^\[\]]*)\]"
    r"""\(<?(?P<path>[^:#)<>\n]+?)(?P<anchor>#[^)>]*?)?>?(?P<title> +"[^"]*")?\)"""
)
HTML_LINK = re.compile(
    rf"""(?s){CODE_OR_COMMENT}|<a\b[^>]*?\shref=["'](?P<path>[^:#"'\n]+)["'#]"""
)


def addresses_in(markdown: str) -> list[str]:
    """The paths that a reader can click on."""
    links = [*LINK.finditer(markdown), *HTML_LINK.finditer(markdown)]
    return [unquote(link["path"]) for link in links if link["path"]]
