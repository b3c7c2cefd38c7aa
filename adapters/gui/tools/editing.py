"""The position editor. The page keeps a draft, which may be illegal, and sends it with each change."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from heterodox.variants import RulesError
from heterodox.variants.drawing.squares import grid_size
from heterodox.variants.drawing.svg import draw_boards
from heterodox.variants.editor import Editor
from heterodox.variants.errors import quote
from heterodox.variants.game import start_game

from ..messages import Draft, Edit, GameSoFar, Message, Refusal, position_string
from . import editor_tools


def edit(request: Edit) -> Message:
    """The draft after the change, where the tool can be used next, and what the rules make of the position."""
    sent = request.game.checked()
    editor, game = sent.spec.editor(sent.spec.rules), sent.played()
    if request.draft and game.spec != sent.spec:  # a file's start has overruled the settings, which the draft must keep
        game = start_game(replace(sent.spec, start=""))
    draft = request.draft or Draft(game.picture(), editor.read(game.position()))
    usual = game.picture().grids  # the settings may have added levels, or taken some away
    picture = replace(draft.picture, grids=(*draft.picture.grids, *usual[len(draft.picture.grids) :])[: len(usual)])
    tool = next((each for each in editor.tools if each.name == request.tool), None)
    if request.clear:
        picture = editor_tools.cleared(editor, picture)
    elif request.journey:
        picture = editor_tools.moved(editor, picture, *request.journey)
    for place in request.places:
        spots = {spot.part: spot for spot in editor_tools.spots(editor, picture, tool)}
        name = editor_tools.known_name(place, spots)
        if name is None:
            action = f"no place for a {tool.name.lower()}" if tool else "nothing that can be taken away"
            raise Refusal(f"{quote(place)} is {action}")
        picture = editor_tools.used(editor, picture, tool, spots[name])
    draft = Draft(picture, draft.facts)
    return _verdict(editor, sent._replace(spec=game.spec), draft) | {
        "draft": msgspec.to_builtins(draft),
        "settings": game.settings(),
        "boards": draw_boards(picture, sent.spec.art, (), flipped=request.flipped),
        "size": grid_size(picture.grids[0], picture.style),
        "spots": msgspec.to_builtins(list(editor_tools.spots(editor, picture, tool))),
        "places": msgspec.to_builtins(list(editor_tools.places(picture).values())),
    }


def _verdict(editor: Editor, sent: GameSoFar, draft: Draft) -> Message:
    position = ""
    try:
        facts = {fact.name: _one_field(fact.label, draft.facts.get(fact.name, "")) for fact in editor.facts}
        position = editor.write(draft.picture, facts)
        game = sent._replace(start=position_string(position), moves=()).played()
        game.check_limits()
    except RulesError as error:
        return {"position": position, "problem": str(error), "notes": []}
    notes = [*_dropped(editor, facts, game.position()), *filter(None, [game.misgiving])]
    if outcome := game.outcome():
        notes.append(f"The game is over here: {outcome.result} ({outcome.reason}).")
    return {"position": game.position(), "problem": "", "notes": notes}


def _one_field(label: str, text: str) -> str:
    """A space would shift the position string's later fields."""
    if len(text.split()) > 1:
        raise RulesError(f"{label}: join several with commas, not spaces")
    return text.strip()


def _dropped(editor: Editor, wanted: dict[str, str], position: str) -> Iterator[str]:
    """The rules drop in silence what the board doesn't support."""
    kept = editor.read(position)
    for fact in editor.facts:
        if fact.kind == "letters":
            lost = [label for text, label in fact.options if text in wanted[fact.name] and text not in kept[fact.name]]
        elif fact.kind == "text":
            lost = [text for text in wanted[fact.name].strip("-").split(",") if text and text not in kept[fact.name]]
        else:
            continue
        if lost:
            yield f"{fact.label}: the board doesn't allow {', '.join(lost)}, so that is left out."
