"""Opens an address in the user's browser, if there is one."""

import contextlib
import os
import subprocess
import sys
import threading
import webbrowser

from heterodox.protocol.process import child_environment


def open_browser(address: str) -> None:
    """Returns at once, though a browser that runs in the terminal does not."""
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
