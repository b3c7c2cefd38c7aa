"""Unpacks conda-forge's Python for 64-bit Windows, on any system. Arguments: the version and the folder."""

import asyncio
import sys

from rattler import BuildString, GenericVirtualPackage, PackageName, Platform, Version, install, solve


async def fetch(version: str, folder: str) -> None:
    windows = GenericVirtualPackage(PackageName("__win"), Version("10"), BuildString("0"))
    wanted = [f"python {version}.*"]
    packages = await solve(["conda-forge"], wanted, platforms=["win-64", "noarch"], virtual_packages=[windows])
    await install(packages, folder, platform=Platform("win-64"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
