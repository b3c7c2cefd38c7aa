"""What the server answers about games from variant files, which it was not started with."""

import asyncio

import pytest
from support.daemon import run
from support.games import DATA, play, sample_variant
from support.gui_link import SEARCH, ask, game, tab

from heterodox.variants import new_game

SAMPLES = DATA / "cases" / "variants"


@pytest.mark.parametrize("name", ["alternation", "calm-graveyard", "marseillais", "sas", "slowly", "small-flag"])
def test_every_tool_serves_a_sample_game(gui, name):
    variant = sample_variant(name)
    rules = new_game(variant)
    start, settings = rules.position(), rules.spec.setting_values()
    sent = game(variant)

    async def talk():
        async with tab(gui) as link:
            assert (await link.ask("view", game=sent))["position"] == start
            edited = await link.ask("edit", game=sent, draft=None, tool="")
            assert (edited["position"], edited["problem"], edited["notes"]) == (start, "", [])
            pasted = (await link.ask("paste", game=sent, text=f"Try this:\n{start}", index=0))["game"]
            assert (pasted["variant"], pasted["settings"], pasted["start"]) == (variant, settings, start)
            assert (await link.ask("solve", game=sent, turns=1, goal="any"))["verdict"] == "none"
            assert (await link.ask("opening", game=sent))["plies"]

            moves = [ply["move"] for ply in (await link.ask("search", game=sent, **SEARCH))["plies"]]
            await link.ask("change", name=name, game=sent, edit={"kind": "play", "moves": moves})
            assert (await link.ask("review", name=name, time=20), link.news[-1]["done"]) == ({"id": 1}, 1)
            assert (await link.ask("explore", game=sent))["results"][0] == 1
            return moves, (await link.ask("pgn", name=name))["text"]

    moves, pgn = asyncio.run(talk())
    last = run("replay", "-", "--to", "fen", stdin=pgn).stdout.splitlines()[-1]
    assert last == play(variant, " ".join(moves)).position()


def test_the_page_cannot_name_a_file(gui):
    path = str(SAMPLES / "small-flag.toml")
    texts = (f'[{tag} "{path}"]\n\n1. e4 *' for tag in ("Variant", "VariantRules"))
    viewed, *pasted = ask(gui, ("view", {"game": game(path)}), *(("paste", {"text": t, "index": 0}) for t in texts))
    assert "unknown variant" in viewed["error"]
    assert [answer["game"] for answer in pasted] == [None, None]
