"""The rules card of Rambo Walls, in words that follow its rules."""

from ..spec import Action, Card
from .rules import FULL_SIZE, POWERS, RamboRules

_ACTIONS = {
    "wall": Action("Place a wall of two units, or pick a power.", icon="M4 9h16v6H4zM12 9v6"),
    "jeep": Action(
        "Take one more step, but not onto or after an obstacle.",
        icon="M4 16H2v-5h5l2-5h7v5h6v5h-2M10 16h4M7 11h9"
        "M4.5 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0M14.5 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0",
    ),
    "obstacle": Action("Put an obstacle on a free cell. It slows both pawns.", icon="M4 4h16v16H4zM9 9l6 6M15 9l-6 6"),
    "grenade": Action(
        "Blow a lasting gap in one unit of a wall.",
        icon="M5 15a6 6 0 1 0 12 0a6 6 0 1 0 -12 0M9 9V5h4v4M13 5c4 0 7 3 7 8",
        effect="destroys",
    ),
    "rope": Action("Climb over the wall beside you.", icon="M12 13v8M3 19c0-17 17-17 17-2M16.5 14.5L20 18l2.5-4"),
    "archway": Action("Keep one empty unit open for good.", icon="M2 20h4v-9a6 6 0 0 1 12 0v9h4", effect="reserves"),
    "pivot": Action(
        "Turn a wall of two units about its middle. Later turns may turn it again.",
        icon="M10.5 12a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0M20 12a8 8 0 1 1-3-6.2M17.5 2v4.2H13.3",
    ),
    "L-wall": Action("Build two units that meet in a corner.", icon="M5 4h6v10h9v6H5z"),
    "3-wall": Action("Build a wall of three units.", icon="M1.5 9h21v6h-21zM8.5 9v6M15.5 9v6"),
}

_EXAMPLES = {
    "j": "jS (jeep)",
    "o": "oGh (obstacle)",
    "g": "gBCg (grenade)",
    "r": "rN (rope)",
    "a": "aHIm (archway)",
    "p": "pDk (pivot)",
    "3": "3Ekn (3-wall)",
    "L": "LFg4 (L-wall: 1 is north and east of the point, 2 north and west, 3 south and west, 4 south and east)",
}
_NOTATION = (
    "A turn is its steps, then its action: NN GIc. N, E, S and W are the compass. -N is a single step, and N/E"
    " is a side jump: north onto the other pawn, and off to the east.",
    "A point is named by its two lines, and a cell by its north-west point: Dk. A wall is named by its ends:"
    " GIc runs from G to I along line c, and Ece from c to e along line E.",
)


def card_for(rules: RamboRules) -> Card:
    east, kinds = chr(ord("A") + rules.size), {"wall", *(POWERS[power] for power in rules.powers)}
    actions = {kind: action for kind, action in _ACTIONS.items() if kind in kinds}
    if not rules.powers:
        actions["wall"] = actions["wall"]._replace(advice="Place a wall of two units.")
    examples = [example for power, example in _EXAMPLES.items() if power in rules.powers]
    return Card(
        goal="Be the first to step over the far edge.",
        rules=(
            *([] if rules.size == FULL_SIZE else [f"The board has {rules.size} by {rules.size} cells."]),
            f"North is the edge at line a, and east the edge at line {east}. White races north, and Black south.",
            "Take two steps, each north, east, south or west, and through no wall. White's first turn has one.",
            "A step jumps the other pawn. If a wall or an edge stops that, you may jump to its left or right.",
            *_action_rules(rules.powers),
            "Walls can't cross, overlap, or lie on the edge or a gap, and must leave both pawns a route.",
            "A step onto an obstacle is your whole movement.",
            "A third repetition is a draw.",
        ),
        reference={"Notation": (*_NOTATION, *([f"The powers are {_listed(examples)}."] if examples else []))},
        tip="To stay where you are, step out and back.",
        actions=actions,
        plain="wall",
        endings={"goal": "The pawn crossed the far edge"},
    )


def _action_rules(powers: str) -> list[str]:
    if not powers:
        return ["Then build a wall, unless none is legal. Walls are unlimited, and there are no powers."]
    usual = "Then build a wall, or use a power instead. Walls are unlimited; each power works once."
    if powers == RamboRules.powers:
        return [usual]
    counts = {name: powers.count(power) for power, name in POWERS.items() if power in powers}
    supply = [f"{('one', 'two', 'three')[count - 1]} {name}{'s' * (count > 1)}" for name, count in counts.items()]
    return [usual, f"Each side's powers are {_listed(supply)}."]


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
