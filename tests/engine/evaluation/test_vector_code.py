"""The vector code for processors that this machine may not have, under emulation."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
HEADERS = HERE.parents[2] / "engine" / "evaluation"
DAEMON = "from heterodox.cli import main; main(['--strict'])"


def check(tmp_path, compiler, runner=(), flags=()):
    built = tmp_path / "check"
    flags = ["-O2", "-Wall", "-Werror", "-static", f"-I{HEADERS}", *flags]
    subprocess.run([compiler, *flags, HERE / "vector_check.c", "-o", built], check=True)
    return subprocess.run([*runner, built], capture_output=True, text=True, check=True).stdout


def test_neon(program, tmp_path):
    assert check(tmp_path, program("aarch64-linux-gnu-gcc"), [program("qemu-aarch64")]) == "neon 2000\n"


def test_avx512(program, tmp_path):
    if not Path("/usr/include/simde").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("SIMDe is not installed")
    assert check(tmp_path, program("gcc"), flags=["-DEMULATE_AVX512", "-Wno-psabi"]) == "avx512 2000\n"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it needs a compiler for x86-64")
@pytest.mark.parametrize(("processor", "version"), [("Nehalem", "plain"), ("Haswell", "avx2")])
def test_an_older_processor_gets_code_that_it_can_run(program, tmp_path, processor, version):
    assert check(tmp_path, program("gcc"), [program("qemu-x86_64"), "-cpu", processor]) == f"{version} 2000\n"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it emulates this build")
def test_the_engine_searches_alike_without_avx2(program):
    script = "go depth 6\n"
    command = [os.path.realpath(sys.executable), "-c", f"import sys; sys.path[:0] = {sys.path}; {DAEMON}"]
    results = [
        subprocess.run([*runner, *command], input=script, capture_output=True, text=True, check=True).stdout
        for runner in ([], [program("qemu-x86_64"), "-cpu", "Nehalem"])
    ]
    native, emulated = ([line.partition(" nps")[0] for line in result.splitlines()] for result in results)
    assert native == emulated
    assert native[-1].startswith("bestmove ")
