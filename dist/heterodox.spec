# Build with: uv run --group binary pyinstaller -y dist/heterodox.spec
import os

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# PyInstaller sees neither the registry's imports nor those inside compiled modules.
analysis = Analysis(
    [os.path.join(SPECPATH, "..", "app", "__main__.py")],
    hiddenimports=collect_submodules("heterodox"),
    # The extras are large. A cluster needs heterodox installed on every worker anyway.
    excludes=["dask", "distributed", "jax", "jaxlib", "numpy", "optax", "scipy"],
    datas=collect_data_files("heterodox", excludes=["**/*.pyi", "**/py.typed"]),
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="heterodox")
COLLECT(program, analysis.binaries, analysis.datas, name="heterodox")
