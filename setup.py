"""Finds the packages and compiles the engine. Everything else is in pyproject.toml."""

import multiprocessing
import os
import platform
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

FOLDERS = {
    "heterodox": "app",
    "heterodox.adapters": "adapters",
    "heterodox.engine": "engine",
    "heterodox.protocol": "protocol",
    "heterodox.training": "training",
    "heterodox.variants": "variants",
}
COMPILED = ("engine", "training")
HEADERS = Path("build/pxd")
JOBS = min(os.cpu_count() or 1, 8)
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


class IncrementalBuild(build_ext):
    def run(self) -> None:
        translate(self.extensions)
        self.parallel = JOBS
        original = self.build_lib
        if self.editable_mode:  # setuptools would use a fresh temporary folder and recompile everything
            self.build_lib = "build/editable"
        super().run()
        self.build_lib = original


def packages() -> list[str]:
    """Found and not listed, so that a new game's folders need no line here."""
    inner = [f"{package}.{name}" for package, folder in FOLDERS.items() for name in find_packages(folder)]
    return [*FOLDERS, *inner]


def files(pattern: str) -> list[Path]:
    return sorted(path for folder in COMPILED for path in Path(folder).rglob(pattern))


def mirror_headers() -> None:
    """Cython finds heterodox.engine.x only at heterodox/engine/x.pxd."""
    shutil.rmtree(HEADERS, ignore_errors=True)
    for header in files("*.pxd"):
        folder = HEADERS / "heterodox" / header.parent
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy2(header, folder)


def translate(modules: list[Extension]) -> None:
    """From Cython to C. Only a build does this, since an sdist and the metadata need no C."""
    mirror_headers()
    # A process that is spawned, and not forked, would run the build's front end again.
    processes = JOBS if multiprocessing.get_all_start_methods()[0] == "fork" else 0
    options = {"include_path": [str(HEADERS)], "build_dir": "build/c", "compiler_directives": DIRECTIVES}
    sources = {module.name: module.sources for module in cythonize(modules, nthreads=processes, **options)}
    for module in modules:
        module.sources = sources[module.name]


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return []
    if sys.platform == "darwin":  # one build may be for two kinds of processor
        return ["-O3", "-g0", "-Xarch_x86_64", "-mpopcnt"]
    return ["-O3", "-g0", "-finline-limit=1000", "-fno-wrapv"] + ["-mpopcnt"] * (platform.machine() == "x86_64")


def extensions() -> list[Extension]:
    return [
        Extension(
            ".".join(["heterodox", *source.with_suffix("").parts]),
            [source.as_posix()],
            include_dirs=list(COMPILED),
            depends=[header.as_posix() for header in files("*.h")],
            extra_compile_args=compiler_flags(),
        )
        for source in files("*.pyx")
    ]


if __name__ == "__main__":
    setup(package_dir=FOLDERS, packages=packages(), cmdclass={"build_ext": IncrementalBuild}, ext_modules=extensions())
