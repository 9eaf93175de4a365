"""Drive JupyterLab, on loopback and on a copy of the lessons, in a real browser."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from svm_course.commands import LAB
from svm_course.layout import NOTEBOOKS

SETTINGS = {
    "notebook-extension/tracker": {
        "windowingMode": "none"
    },  # put every cell on the page
    "docmanager-extension/plugin": {"autosave": False},
    "apputils-extension/notification": {"fetchNews": "false"},
}
PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


@contextlib.contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip(
            "no browser: put chromium on PATH, or its path in the variable CHROMIUM"
        )
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


def server_info(folder):
    """The server's address and token, or None until it has written them in full."""
    for path in (folder / "RUNTIME").glob("jpserver-*.json"):
        with contextlib.suppress(json.JSONDecodeError):
            return json.loads(path.read_bytes())
    return None


@contextlib.contextmanager
def jupyter_lab(folder):
    """Start JupyterLab as `start.py` does, and give its address and token."""
    shutil.copytree(NOTEBOOKS, folder / "notebooks")
    settings = folder / "CONFIG" / "lab" / "user-settings" / "@jupyterlab"
    for name, values in SETTINGS.items():
        (settings / name).parent.mkdir(parents=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    private = {
        f"JUPYTER_{n}_DIR": str(folder / n) for n in ("CONFIG", "DATA", "RUNTIME")
    }
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        "--port=0",  # any free one: another worker may be starting its own server
        "--expose-app-in-browser",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, *LAB, *options]
    with open(folder / "log", "wb") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | private, stderr=log
        )
    try:
        deadline = time.monotonic() + 60
        while (info := server_info(folder)) is None:
            assert server.poll() is None and time.monotonic() < deadline, (
                "JupyterLab did not start"
            )
            time.sleep(0.1)
        yield info["url"], info["token"]
    finally:
        server.terminate()
        server.wait()


def execute(page, command, **arguments):
    """Carry out one of JupyterLab's commands."""
    script = "async call => { await window.jupyterapp.commands.execute(...call) }"
    page.evaluate(script, [command, arguments])


def open_window(browser, lab):
    """A page at the launcher's address. That is slow, so lessons share one."""
    url, token = lab
    page = browser.new_page()
    page.set_default_timeout(90_000)
    page.goto(f"{url}?token={token}")
    page.wait_for_function(IDLE)
    page.evaluate("async () => { await window.jupyterapp.restored }")
    return page


def open_lesson(page, name):
    """Open a lesson with a kernel of its own, and wait until that is ready."""
    page.set_viewport_size({"width": 1280, "height": 1000})
    execute(page, "docmanager:open", path=f"notebooks/{name}")
    page.wait_for_function(f"{PANEL}?.context?.path === 'notebooks/{name}' && {IDLE}")


def run_all(page):
    execute(page, "notebook:run-all-cells")
    page.wait_for_function(IDLE)


def close_lesson(page):
    """Stop the lesson's kernel, and close it unsaved."""
    page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    page.evaluate(f"{PANEL}.dispose()")
    page.locator(".jp-Notebook").wait_for(state="detached")


def press(page, live, label):
    """Move the slider with this label by one key, and return the new caption."""
    before = live.locator("img").get_attribute("src")
    slider = live.locator(".widget-slider").filter(
        has=page.get_by_text(label, exact=True)
    )
    handle = slider.locator(".noUi-handle")
    is_at_right_end = handle.evaluate("h => h.ariaValueNow === h.ariaValueMax")
    handle.press("ArrowLeft" if is_at_right_end else "ArrowRight")
    page.wait_for_function(
        "([live, before]) => live.querySelector('img')?.src !== before",
        arg=[live.element_handle(), before],
        timeout=30_000,
    )
    return live.locator("p").inner_text()


FIND_FAULTS = r"""root => {
    const all = (node, selector) => [...node.querySelectorAll(selector)];
    const prose = root.cloneNode(true);
    all(prose, 'mjx-container, pre, code, style, .jp-Editor').forEach(e => e.remove());
    // In JupyterLab, a figure's description is the output before it.
    const before = e => e.closest('.jp-OutputArea-child')?.previousElementSibling;
    const words = e => e.alt || (before(e)?.textContent.split('Figure: ')[1] ?? '');
    return [
        ...(prose.textContent.match(/.{0,30}(\$|\\[a-z([]).{0,30}/g) ?? []),
        ...all(root, 'mjx-merror, mjx-mtext[style*=red]').map(e => e.outerHTML),
        ...all(root, 'img')
            .filter(e => words(e).length < 20 || !e.naturalWidth)
            .map(e => e.alt),
    ];
}"""


def page_faults(root):
    """Unrendered mathematics, and figures that are broken or lack alt text."""
    return root.evaluate(FIND_FAULTS)
