"""Games of series under other rules, chosen by hand or at random."""

from heterodox.variants.rules import toml_text


def series_game(base="scottish", start="", **rules):
    """Its definition, which serves wherever a game's name does."""
    return toml_text({"name": "trial", "base": base, "rules": rules} | ({"start": start} if start else {}))


def random_series_game(rng, longest=3):
    def lengths(fewest):
        return [rng.randint(1, longest) for _ in range(rng.randint(fewest, 2))]

    return series_game(
        first_lengths=lengths(0),
        lengths=lengths(1),
        growth=rng.choice((0, 0, 0, 1, 1, 2)),
        check=rng.choice(("ends", "last")),
        capture=rng.choice(("free", "ends", "last")),
        promotion=rng.choice(("free", "ends", "last")),
        en_passant=rng.choice(("first", "run")),
        quiet_series=rng.choice((1, 2, 3, 10, 10, 100, 1000)),
    )
