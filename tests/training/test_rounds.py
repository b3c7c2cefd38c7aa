"""How a run shares its time among rounds."""

from types import SimpleNamespace

import pytest
from support.networks import random_network

from heterodox.training.folder import Folder, Round
from heterodox.variants.registry import find_variant


@pytest.mark.parametrize("seconds", [600, 36_000])
def test_time_that_a_round_leaves_goes_to_later_ones(tmp_path, extra, seconds):
    extra("jax", load=False)
    from heterodox.training.run import Run, Settings

    lengths = []

    class QuickRun(Run):
        def _play_round(self, length):
            lengths.append(0.8 * length)
            self.state.seconds += lengths[-1]
            return Round(len(lengths), 0, 0.0, None, 0, 0.5, None, None, False)

    game, folder = find_variant("flaggrid"), Folder(tmp_path / "mine.run")
    folder.begin(game, random_network("flaggrid"))
    settings = Settings(game, tmp_path / "mine", seconds, nodes=1, width=64)
    QuickRun(folder, settings, None, SimpleNamespace(show_round=lambda _: None)).run()
    assert 0.94 * seconds < sum(lengths) <= seconds
    assert min(lengths) == lengths[0]
