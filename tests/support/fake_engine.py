"""A tiny engine that plays the first legal moves, and misbehaves on its second turn as its argument says.

With a second argument, it notes its process id and each `go` in that file.
"""

import os
import subprocess
import sys
import time

from heterodox.variants import VARIANTS, new_game

fault, log = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else os.devnull
variant, game, turns = "chess", None, 0


def note(text):
    with open(log, "a") as file:
        print(text, file=file)


def whole_turn():
    mover, texts = game.turn, []
    while game.turn == mover and (move := min(game.legal_moves(), key=game.move_text, default=None)):
        texts.append(game.move_text(move))
        game.push(move)
    return texts


def misbehave(texts):
    if fault == "crash":
        os._exit(3)
    if fault == "panic":
        sys.exit("noise\n" * 100_000 + "assertion failed: \x1b[2Jply < 9")
    if fault == "hang":
        note(f"pid {subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']).pid}")
        time.sleep(600)
    while fault in ("flood", "endless-line"):
        sys.stdout.write(f"info string {'more' * 1000}\n" if fault == "flood" else "x" * 10000)
    if fault == "slow":
        time.sleep(1.3)
    if fault == "refusing":
        print("info string error: it is a holiday")
        return ["(none)"]
    return {"illegal": ["a1a1"], "none": ["(none)"], "short": texts[:1], "long": texts + whole_turn()}.get(fault, texts)


note(f"pid {os.getpid()}")
for line in sys.stdin:
    command, *words = line.split()
    if command == "uci":
        time.sleep(1.5 if fault == "sleepy" else 0)
        print(f"option name UCI_Variant type combo default chess var {' var '.join(VARIANTS)}" * (fault != "plain"))
        print("uciok", flush=True)
    elif command == "ugi":  # it plays one game, and doesn't say which
        variant = fault.removeprefix("ugi-")
        print("ugiok", flush=True)
    elif command == "xboard":
        print('feature variants="normal,fischerandom"' * (fault != "plain"))
        print("feature ping=1 setboard=1 done=1", flush=True)
    elif command == "O-O":
        print("Illegal move: O-O", flush=True)
    elif command in ("isready", "ping"):
        print("readyok" if command == "isready" else f"pong {words[0]}", flush=True)
    elif command == "setoption":
        variant = words[-1]
    elif command == "ucinewgame":
        turns = 0
    elif command == "position":
        cut = words.index("moves") if "moves" in words else len(words)
        game = new_game(variant, " ".join(words[1:cut]) or None)
        for text in (text for token in words[cut + 1 :] for text in game.split_moves(token)):
            game.push(game.parse_move(text))
    elif command == "go" and game is None:  # CECP
        print({"illegal": "move a1a1", "resign": "resign"}.get(fault) or misbehave([]), flush=True)
    elif command == "go":
        note(line.strip())
        turns += 1
        texts = whole_turn()
        if fault != "refusing":
            print(f"info depth 1 score cp {-900 if fault == 'gloomy' else 0}")
        if fault == "bounded":
            print("info depth 2 score cp -900 upperbound")
        print("bestmove", ",".join(misbehave(texts) if turns == 2 else texts), flush=True)
    elif command == "quit":
        break
