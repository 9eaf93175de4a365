"""Say why pip failed, from what it printed. Standard library only."""

import platform
import re
import sys

CANNOT_CONNECT = re.compile(r"Retrying|ConnectionError|ProxyError|SSLError|timed out")
NOT_FOUND = re.compile(r"No matching distribution found for ([\w.-]+)")

NETWORK = "The packages could not be fetched. Check the network, and any proxy."
NO_ROOM = "The disk is full. Free 1 GB."
NO_WHEEL = """\
{what} is not ready-built for this Python: {python}.
The network is not at fault. Install a 64-bit Python from python.org, one version older
than the newest, and run start.py with that. On Windows on ARM, take the one for x64."""
UNKNOWN = "The installation failed, for the reason above."


def this_python() -> str:
    bits = 64 if sys.maxsize > 2**32 else 32
    computer = f"{platform.system()} on {platform.machine()}"
    return f"{platform.python_version()}, {bits}-bit, for {computer}"


def advice_on(complaints: str) -> str:
    not_found = NOT_FOUND.search(complaints)
    if "No space left" in complaints or "not enough space" in complaints:
        return NO_ROOM
    # Every Python has a wheel of setuptools, so only a silent index can lack it.
    is_silent = not_found and not_found[1] == "setuptools"
    if is_silent or CANNOT_CONNECT.search(complaints):
        return NETWORK
    if not_found or "ResolutionImpossible" in complaints:
        what = f"`{not_found[1]}`" if not_found else "One of the packages above"
        return NO_WHEEL.format(what=what, python=this_python())
    return UNKNOWN
