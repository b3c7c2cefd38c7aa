"""The node counts of `heterodox bench`. A commit that changes the search or a network updates them, and no other."""

import re

from support.daemon import run

NODES = {
    "chess": 496_978,
    "chess960": 496_978,
    "graveyard": 673_374,
    "fair": 729_460,
    "progressive": 280_380,
    "scottish": 409_368,
    "italian": 398_826,
    "marseillais": 627_646,
    "slide": 530_892,
    "flaggrid": 622_573,
    "rambo": 743_600,
}


def counts(output):
    return {name: int(nodes) for name, nodes in re.findall(r"^(\w+) +(\d+) nodes +[1-9]\d* nps$", output, re.M)}


def test_each_game_searches_its_pinned_nodes():
    done = run("bench")
    assert (done.returncode, counts(done.stdout)) == (0, NODES)
    assert re.search(rf"\n\nNodes searched: {sum(NODES.values())}\nNodes/second: [1-9]\d*\n$", done.stdout)


def test_one_game_alone_searches_the_same_nodes():
    assert counts(run("bench", "--variant", "slide").stdout) == {"slide": NODES["slide"]}
