"""The rules card of a game of series, in words that follow its rules."""

from ..spec import Card
from .rules import DEEDS, SeriesRules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def card_for(rules: SeriesRules) -> Card:
    return Card(
        goal=f"Checkmate, with {'ever longer ' if rules.growth else ''}series of moves.",
        rules=(
            _lengths(rules),
            *filter(None, (_early_ends(rules), _last_moves(rules))),
            _king(rules),
            "You must go on until your series ends. With no move and no check, even in mid-series, it is stalemate.",
            _en_passant(rules),
            _draws(rules),
        ),
        reference={"Notation": (_notation(rules),)},
    )


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _moves(count: int) -> str:
    return f"{_number(count)} move{'s' * (count > 1)}"


def _listed(words: list[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _in_turn(lengths: tuple[int, ...]) -> str:
    return _moves(lengths[0]) if len(lengths) == 1 else f"{_listed(list(map(_number, lengths)), 'and')} moves"


def _lengths(rules: SeriesRules) -> str:
    if rules.number_is_length:
        return "White makes one move, Black two, White three, and so on."
    first, cycle = rules.first_lengths, _in_turn(rules.lengths)
    opening = f"The first series {'has' if len(first) == 1 else 'have'} {_in_turn(first)}. " if first else ""
    if len(rules.lengths) > 1:
        longer = f", each time with {_moves(rules.growth)} more in every series" if rules.growth else ""
        return f"{opening}The {'next' if first else 'first'} series have {cycle}. That cycle repeats{longer}."
    if rules.growth:
        longer = f"each has {_moves(rules.growth)} more than the last"
        return f"{opening}The {'next' if first else 'first'} series has {cycle}, and then {longer}."
    return f"{opening}Every {'later ' if first else ''}series has {cycle}."


def _early_ends(rules: SeriesRules) -> str:
    deeds = [f"a {deed}" for deed in rules.deeds_with("ends")]
    if not deeds:
        return ""
    return f"{_listed(deeds, 'or').capitalize()} ends your series at once. The next is no shorter for it."


def _last_moves(rules: SeriesRules) -> str:
    verbs = [DEEDS[deed] for deed in rules.deeds_with("last")]
    return f"Only the last move of a full series may {_listed(verbs, 'or')}." if verbs else ""


def _king(rules: SeriesRules) -> str:
    safe, deeds = "No move may leave your own king in check.", rules.deeds_with("last")
    if deeds == ["check"]:
        return f"{safe} If every escape gives an early check, you are mated."
    return f"{safe} If every escape is an early {_listed(deeds, 'or')}, you are mated." if deeds else safe


def _en_passant(rules: SeriesRules) -> str:
    victim = "against any pawn that just made a double step"
    if rules.capture == "last":
        return f"Only a series of one move may be en passant, {victim}."
    if rules.en_passant == "run" and rules.capture == "free":
        return f"En passant, {victim}, must come before any other move of your series."
    return f"Only the first move of a series may be en passant, {victim}."


def _draws(rules: SeriesRules) -> str:
    count = _number(rules.quiet_series).capitalize()
    quiet = f"{count} series with no capture or pawn move draw{'s' * (rules.quiet_series == 1)}"
    if rules.growth:
        return f"{quiet}, and so does too little material."
    place = " at the same place in the cycle" if len(rules.lengths) > 1 else ""
    return f"{quiet}, and so do too little material and a third repetition between series{place}."


def _notation(rules: SeriesRules) -> str:
    example = ": 1. e4 2. e5 Nc6 3. Bc4 Nf3 d3" if rules.number_is_length else ""
    return f"As in chess, with a number for each series{example}."
