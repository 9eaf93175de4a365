"""The pages of the docs, as a class gets them."""

import posixpath
import re
from pathlib import PurePosixPath

# An address with a colon leads to the web.
LOCAL_LINK = re.compile(r"\[(?P<words>[^\[\]]*)\]\((?P<path>[^:#)]+)(#[^)]*)?\)")


def without_dead_links(page: str, text: str, names: list[str]) -> str:
    """A page's text, in which a link to anything but these files is plain words."""
    folders = [str(folder) for name in names for folder in PurePosixPath(name).parents]
    present = {*names, *folders}

    def link_or_words(link: re.Match[str]) -> str:
        target = posixpath.join(posixpath.dirname(page), link["path"])
        return link[0] if posixpath.normpath(target) in present else link["words"]

    return LOCAL_LINK.sub(link_or_words, text)
