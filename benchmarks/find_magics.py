"""Print engine/chessboard/magics.py: multipliers that hash a slider's blockers with no harmful collision."""

import itertools
import random
from collections.abc import Mapping

import chess


def find_magic(attacks: Mapping[int, int], mask: int, rng: random.Random) -> int:
    shift = 64 - mask.bit_count()
    while True:
        magic = rng.getrandbits(64) & rng.getrandbits(64) & rng.getrandbits(64)
        if (mask * magic >> 56 & 0xFF).bit_count() < 6:
            continue
        slots: dict[int, int] = {}
        hashed = (((blockers * magic & chess.BB_ALL) >> shift, reach) for blockers, reach in attacks.items())
        if all(slots.setdefault(slot, reach) == reach for slot, reach in hashed):
            return magic


def rook_attacks(square: int) -> dict[int, int]:
    pairs = itertools.product(chess.BB_FILE_ATTACKS[square].items(), chess.BB_RANK_ATTACKS[square].items())
    return {on_file | on_rank: up | across for (on_file, up), (on_rank, across) in pairs}


def main() -> None:
    rng = random.Random(1)
    print('"""The multipliers of the sliders\' attack tables, by square. Written by benchmarks/find_magics.py."""')
    for name, tables in (("BISHOP", chess.BB_DIAG_ATTACKS), ("ROOK", list(map(rook_attacks, chess.SQUARES)))):
        magics = []
        for attacks in tables:
            # In a random order, a bad multiplier fails sooner.
            shuffled = dict(rng.sample(list(attacks.items()), len(attacks)))
            magics.append(f"0x{find_magic(shuffled, max(attacks), rng):016X},")
        rows = ("    " + " ".join(magics[first : first + 4]) for first in range(0, 64, 4))
        print(f"\n{name}_MAGICS = (", *rows, ")  # fmt: skip", sep="\n")


if __name__ == "__main__":
    main()
