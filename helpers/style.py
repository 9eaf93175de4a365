"""The look of the course's figures."""

from pathlib import Path

import matplotlib.style
from matplotlib.font_manager import get_font_names

STYLE_FILE = Path(__file__).with_name("course.mplstyle")

# Matplotlib's own font lacks many scripts, so fall back on those that the computer has.
FALLBACK_FONTS = {
    "Arial Unicode MS",
    "Hiragino Sans",
    "Malgun Gothic",
    "Noto Sans CJK JP",
    "Yu Gothic",
}


def use_course_style() -> None:
    """Update Matplotlib's settings, for every figure that is made from now on."""
    installed = FALLBACK_FONTS.intersection(get_font_names())
    fonts = {"font.family": ["DejaVu Sans", *sorted(installed)]}
    matplotlib.style.use([STYLE_FILE, fonts])
