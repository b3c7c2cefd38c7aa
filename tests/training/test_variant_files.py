"""Training a game that a variant file describes."""

import pytest
from support.daemon import run, script
from support.games import play as play_moves
from support.networks import earlier_network, random_network, spec_of

from heterodox.engine.evaluation.network import read_network
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import layout_of, shipped_network
from heterodox.protocol.book.openings import shipped_openings
from heterodox.training.errors import TrainingError
from heterodox.training.folder import Folder, State
from heterodox.training.play import SearchConfig, Task, play
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant, load_variant

DEEP = 'name = "deep"\nbase = "graveyard"\n[rules]\ngraveyards = 3\n'
NO_QUEENS = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"


@pytest.fixture
def train(tmp_path, extra):
    extra("jax", load=False)
    (tmp_path / "deep.toml").write_text(DEEP)
    quick = ["--variant", "deep.toml", "--nodes", 10, "--concurrency", 1, "--minutes", 0.01, "-o", "deep.nnue"]
    return lambda *arguments: run("train", *quick, *arguments, cwd=tmp_path)


def one_game(variant, seed=0):
    player = SearchConfig(shipped_network(spec_of(variant)), 10)
    return play(Task(find_variant(variant), player, None, 0, seed)).shard


def starts_of(variant):
    return {start for seed in range(8) for start in one_game(variant, seed).starts}


def test_it_starts_from_its_bases_network_and_gives_one_of_its_own(train, tmp_path):
    done = train()
    assert (done.returncode, done.stderr) == (0, "")
    assert read_network(str(tmp_path / "deep.nnue.run/first.nnue")) == shipped_network(spec_of("graveyard"))._replace(
        game="deep"
    )
    assert read_network(str(tmp_path / "deep.nnue")).game == "deep"
    commands = f"setoption name EvalFile value {tmp_path / 'deep.nnue'}\ngo depth 2\n"
    assert "warning" not in str(script(commands, "--variant", tmp_path / "deep.toml", "--strict"))


def test_it_starts_from_any_network_with_its_features(train, tmp_path):
    sibling = random_network("{name = 'shallow', base = 'graveyard'}")
    (tmp_path / "shallow.nnue").write_bytes(sibling.to_bytes())
    done = train("--from", "shallow.nnue")
    assert (done.returncode, done.stderr) == (0, "")
    assert read_network(str(tmp_path / "deep.nnue.run/first.nnue")) == sibling._replace(game="deep")


def test_it_starts_from_a_network_of_an_earlier_layout(train, tmp_path):
    (tmp_path / "deep.toml").write_text('name = "deep"\nbase = "flaggrid"\n')
    earlier = earlier_network("flaggrid")
    (tmp_path / "earlier.nnue").write_bytes(earlier.to_bytes())
    done = train("--from", "earlier.nnue")
    assert (done.returncode, done.stderr) == (0, "")
    first = read_network(str(tmp_path / "deep.nnue.run/first.nnue"))
    assert first == earlier.migrated(layout_of(spec_of("flaggrid")))._replace(game="deep")
    assert first.features != earlier.features


def test_a_run_goes_on_under_a_new_title_but_not_under_new_rules(train, tmp_path):
    game, folder = load_variant(tmp_path / "deep.toml"), Folder(tmp_path / "deep.nnue.run")
    folder.begin(game, random_network(game.definition))
    folder.save_state(State(game.rules_id, seconds=60, round_began=60))
    (tmp_path / "deep.toml").write_text(DEEP.replace("3", "2"))
    done = train()
    assert (done.returncode, "the rules of deep have changed" in done.stderr) == (1, True)
    (tmp_path / "deep.toml").write_text(f'title = "Deep"\n{DEEP}')
    assert train().returncode == 0


def test_games_of_the_same_name_and_other_rules_are_refused(tmp_path):
    game, folder = find_variant("{name = 'deep', base = 'graveyard'}"), Folder(tmp_path)
    folder.begin(game, random_network(game.definition))
    folder.add(one_game("{name = 'deep', base = 'graveyard', rules = {graveyards = 3}}"), 1)
    with pytest.raises(TrainingError, match=r"has games of .*graveyards = 3"):
        folder.load_state()


def test_the_output_may_not_be_the_variant_file(train, tmp_path):
    assert "same file" in train("-o", "deep.toml").stderr
    assert (tmp_path / "deep.toml").read_text() == DEEP


def test_self_play_keeps_to_a_files_start_and_settings():
    assert starts_of(f"{{name = 'x', base = 'chess', start = '{NO_QUEENS}'}}") == {NO_QUEENS}
    deep = "{name = 'x', base = 'graveyard', rules = {graveyards = 3}}"
    assert starts_of(deep) == {new_game("graveyard", graveyards=3).position()}


@pytest.mark.parametrize("variant", ["graveyard", "chess960"])
def test_self_play_mixes_a_built_in_games_starts(variant):
    assert len(starts_of(variant)) > 1


def test_a_gating_match_begins_in_the_shipped_book():
    spec = new_game("italian").spec
    player = SearchConfig(shipped_network(load_spec(spec)), 50)
    (start,) = play(Task(spec, player, player, 0, 1)).shard.starts
    assert start in {play_moves("italian", " ".join(turns)).position() for turns in shipped_openings(spec)}
