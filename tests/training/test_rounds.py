"""How a run shares its time among rounds."""

from types import SimpleNamespace

import pytest
from support.networks import random_network

from heterodox.training.folder import Folder, Round
from heterodox.variants.registry import find_variant


@pytest.fixture
def round_lengths(tmp_path, extra):
    """Of a run that goes on until so many seconds, and whose rounds take a share of their time."""
    extra("jax", load=False)
    from heterodox.training.run import Run, Settings

    game, folder = find_variant("flaggrid"), Folder(tmp_path / "mine.run")
    folder.begin(game, random_network("flaggrid"))

    def run(seconds, cores=1, share=1.0):
        lengths = []

        class QuickRun(Run):
            def _play_round(self, length):
                lengths.append(share * length)
                self.state.seconds += lengths[-1]
                earlier = self.state.rounds[-1].core_hours if self.state.rounds else 0.0
                return Round(self._number, 0, earlier + cores * lengths[-1] / 3600, None, 0, 0.5, None, None, False)

        settings = Settings(game, tmp_path / "mine", seconds, nodes=1, width=64)
        pool, watcher = SimpleNamespace(capacity=lambda: cores), SimpleNamespace(show_round=lambda _: None)
        QuickRun(folder, settings, pool, watcher).run()
        return lengths

    return run


@pytest.mark.parametrize("seconds", [600, 36_000])
def test_time_that_a_round_leaves_goes_to_later_ones(round_lengths, seconds):
    lengths = round_lengths(seconds, share=0.8)
    assert 0.94 * seconds < sum(lengths) <= seconds
    assert min(lengths) == lengths[0]


@pytest.mark.parametrize("cores", [16, 2])
def test_a_round_adds_as_much_work_after_a_move_to_fewer_cores(round_lengths, cores):
    work = 16 * sum(round_lengths(1000, cores=16))
    assert cores * round_lengths(20_000, cores)[0] == pytest.approx(0.3 * work)
