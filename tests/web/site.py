"""Building the page, serving it and opening a browser, for the tests and the benchmark."""

import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).parents[2] / "examples" / "web"
DIST = WEB / "dist"


def build():
    """Needs `npm ci` to have run. Building afresh means never testing yesterday's programs."""
    subprocess.run(["npm", "--prefix", WEB, "run", "--silent", "build"], check=True)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served():
    """The page's address on loopback, in a subfolder as on many static hosts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=WEB)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/dist/index.html"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    with sync_playwright() as playwright:
        flags = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        try:
            yield browser
        finally:
            browser.close()
