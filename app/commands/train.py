"""`heterodox train`: teach a network by self-play."""

import argparse
import contextlib
import functools
import glob
import importlib.util
import os
import signal
from collections.abc import Callable
from pathlib import Path

from heterodox.adapters.pools import ClusterPool, Pool, PoolError, ThreadPool
from heterodox.arguments import Parser, minutes, whole_number
from heterodox.engine.evaluation.network import WIDTHS, Network, NetworkError, blank_network, read_network
from heterodox.engine.search.control import Control
from heterodox.engine.spec import EngineSpec, load_spec
from heterodox.engine.threads import processors
from heterodox.engine.worker import layout_of, shipped_network
from heterodox.protocol.files import STANDARD_OUTPUT
from heterodox.protocol.replacing import remove_drafts, write_whole
from heterodox.protocol.streams import complain
from heterodox.training.errors import TrainingError
from heterodox.training.folder import Folder, Round
from heterodox.training.interrupts import deferred_interrupts
from heterodox.training.play import Played, Task, play

_MOST_THREADS = 1024
_FEWEST_NODES, _MOST_NODES = 10, 10_000_000
_FRESH_WIDTH = 128


def _parser() -> Parser:
    parser = Parser(
        "heterodox train",
        "Teach a network by self-play. The option EvalFile loads it.",
        "The run is kept in the folder FILE.run. After any stop, the same command goes on from there,\n"
        "and one with more --minutes extends it.",
    )
    add = parser.add_argument
    parser.add_variant(required=True)
    add("--minutes", type=minutes, required=True, metavar="N", help="how long the whole run lasts")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="always holds the best network so far")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--fresh", action="store_true", help="start from nothing, and not from the shipped network")
    start.add_argument(
        "--from", dest="start", metavar="NETWORK", help="start from this network, of any game with the same features"
    )
    add("--nodes", type=whole_number(_FEWEST_NODES, _MOST_NODES), metavar="N", help="for each turn of self-play")
    add("--width", type=int, choices=WIDTHS, help="hidden units for each side (default: as in the first network)")
    add("--concurrency", type=whole_number(1, _MOST_THREADS), metavar="N", help="games at once (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.output.is_dir() or not options.output.name:
        parser.error(f"{options.output} is a folder; -o needs a file")
    folder = Folder(options.output.with_name(f"{options.output.name}.run"))
    parser.check_files(
        reads=[("--from", options.start)],
        writes=[
            ("-o", options.output),
            ("the run's folder", folder.path),
            *(("the run's file", path) for path in folder.path.glob("*") if not path.is_dir()),
            STANDARD_OUTPUT,
        ],
    )
    if options.start == "":
        parser.error("--from needs a file")
    if options.output.exists() and not folder.has_run:
        parser.error(f"{options.output} exists already; name another file, and use --from to start from this one")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if not all(map(importlib.util.find_spec, ("jax", "numpy", "optax"))):
            raise TrainingError("fitting needs JAX: install heterodox with the extra 'train'")
        first = None if folder.has_run else _first_network(options)  # a mistake in it must leave no folder
        with folder.claimed():
            remove_drafts(options.output.parent, glob.escape(options.output.name))
            if first and not folder.has_run:
                folder.begin(options.variant, first)
            _check_run(parser, options, folder)
            _train(options, folder)
    except (TrainingError, PoolError) as error:
        complain(f"heterodox train: {error}")
        return 1
    except KeyboardInterrupt:
        complain("heterodox train: stopped; the same command goes on from here")
        raise
    return 0


def _check_run(parser: Parser, options: argparse.Namespace, folder: Folder) -> None:
    folder.check(options.variant)
    spec = load_spec(options.variant)
    try:
        folder.best().check_fits(spec.game, layout_of(spec))
    except NetworkError as error:
        raise TrainingError(f"the run in {folder.path} can't go on: {error}") from None
    if options.output.exists() and not folder.made(options.output):
        parser.error(f"{options.output} is not the network that its run left there; move it away, or name another file")
    if _asks_for_another_start(options, spec, folder.first()):
        complain(f"heterodox train: the run in {folder.path} goes on; --fresh and --from count only in a new one")


def _asks_for_another_start(options: argparse.Namespace, spec: EngineSpec, first: Network) -> bool:
    if options.start:
        with contextlib.suppress(NetworkError):  # the run no longer needs the file
            return _adopted(options.start, spec).weights != first.weights
    return bool(options.fresh) and any(first.weights)


def _train(options: argparse.Namespace, folder: Folder) -> None:
    write_whole(options.output, folder.best().to_bytes())
    with contextlib.closing(_new_pool(options)) as pool, deferred_interrupts() as stop_if_asked:
        rounds = _run_rounds(options, folder, pool, stop_if_asked)
    kept = [entry.number for entry in rounds if entry.accepted]
    which = f"of round {kept[-1]}" if kept else "that the run began with, since none beat it. Only its scale is new"
    print(f"{options.output} has the network {which}.")


def _new_pool(options: argparse.Namespace) -> Pool[Task, Played]:
    if options.scheduler:
        return ClusterPool(play, options.scheduler, options.concurrency, "the same command can go on later")
    control = Control()
    return ThreadPool(functools.partial(play, control=control), options.concurrency or processors(), control.stop)


def _run_rounds(
    options: argparse.Namespace, folder: Folder, pool: Pool[Task, Played], on_progress: Callable[[], None]
) -> list[Round]:
    # JAX would take three quarters of a GPU's memory, and leave too little for a second run.
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    # These take seconds to import, so any mistake is reported first.
    from heterodox.training.display import Display
    from heterodox.training.fitting import device_name
    from heterodox.training.run import Run, Settings

    nodes = options.nodes or load_spec(options.variant).self_play_nodes
    width = options.width or folder.best().width
    settings = Settings(options.variant, options.output, 60 * options.minutes, nodes, width)
    print(
        f"Training {options.variant.name} at {settings.nodes:,} nodes a turn, fitting on the {device_name().upper()}."
    )
    with Display(settings.seconds, on_progress) as display:
        run = Run(folder, settings, pool, display)
        for entry in run.state.rounds:
            display.show_round(entry)
        run.run()
    return run.state.rounds


def _first_network(options: argparse.Namespace) -> Network:
    spec = load_spec(options.variant)
    blank = blank_network(spec.game, layout_of(spec), options.width or _FRESH_WIDTH)
    if options.fresh:
        return blank
    try:
        if options.start:
            return _adopted(options.start, spec)
        shipped = shipped_network(spec)
    except NetworkError as error:
        raise TrainingError(f"{options.start or spec.network_path}: {error}") from None
    if any(shipped.weights):
        return shipped
    print(f"No shipped network suits {spec.game}, so the run starts from nothing.")
    return blank


def _adopted(path: str, spec: EngineSpec) -> Network:
    """Another game's network serves as well, if it has the same features."""
    network, layout = read_network(path)._replace(game=spec.game), layout_of(spec)
    network.check_fits(spec.game, layout)
    return network.migrated(layout)
