"""SVG elements, and the measures and colours that all pictures share."""

from html import escape

CELL = 45  # the size of python-chess's pieces
MARGIN = 26

PAPER = "#fbf8f1"
INK = "#3b342b"
FAINT = "#857a68"
LIGHT = "#f0dfc0"
DARK = "#b98f68"
HIGHLIGHT = "#9bc700"
SIDE_FILLS = {"w": "#fffdf7", "b": "#2c2a27"}
FONT = "'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name is a hyphen, and one at its end is dropped."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(f"{value:g}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def label(text: str, x: float, y: float, **attributes: object) -> str:
    """Text that is centred on a height. Not every viewer knows `dominant-baseline`."""
    return element("text", escape(text), x=x, y=y + 4.5, **attributes)


def moved(content: str, x: float, y: float) -> str:
    return element("g", content, transform=f"translate({x:g} {y:g})") if content else ""


def cell(x: int, y: int, inset: float = 0, **attributes: object) -> str:
    size = CELL - 2 * inset
    return element("rect", x=CELL * x + inset, y=CELL * y + inset, width=size, height=size, **attributes)
