"""Opens an address in the user's browser, if there is one."""

import contextlib
import html
import os
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

from heterodox.protocol.process import child_environment

from .home import write_private

_LEADING_ON = '<!doctype html><meta http-equiv="refresh" content="0;url={address}"><a href="{address}">heterodox</a>'


def open_browser(address: str, folder: Path) -> None:
    """Returns at once, though a browser that runs in the terminal does not. `folder` is the user's own."""
    if sys.platform not in ("win32", "darwin"):  # here every user can read the arguments of a browser
        page = folder / "open.html"
        with contextlib.suppress(OSError):
            write_private(page, _LEADING_ON.format(address=html.escape(address)))
        address = page.as_uri()
    threading.Thread(target=_open, args=(address,), name="browser", daemon=True).start()


def _open(address: str) -> None:
    with contextlib.suppress(OSError, webbrowser.Error):  # the address has been printed
        if getattr(sys, "frozen", False) and sys.platform == "linux":
            # `webbrowser` would pass the binary's own libraries on, and so break the browser.
            opener = os.environ.get("BROWSER", "").split(os.pathsep)[0] or "xdg-open"
            subprocess.run(
                [opener, address], env=child_environment(), start_new_session=True, stderr=subprocess.DEVNULL
            )
        else:
            webbrowser.open(address)
