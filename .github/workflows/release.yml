# A tag such as v0.1.0 builds the sdist, the wheels and the binaries, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.2.0
      - run: uv build --sdist --out-dir wheelhouse
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: wheelhouse/*.tar.gz

  build:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs a C library at least as new as the one that it was built with, so Linux uses the oldest
        # image that GitHub has not deprecated.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.2.0
        with:
          python-version: "3.13"
      - name: Wheels
        run: uvx --from "cibuildwheel>=4.4,<5" cibuildwheel --output-dir wheelhouse
      - name: Binary
        run: |
          uv run --group binary pyinstaller -y dist/heterodox.spec
          HETERODOX=dist/heterodox/heterodox uv run --group test pytest tests/app/test_installed.py -k "not xboard"
          tar -czf "wheelhouse/heterodox-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist heterodox
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: wheelhouse/*

  windows:
    runs-on: ubuntu-latest
    container: debian:12 # for the MinGW and the Wine that .ci/windows is known to work with
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates # or the checkout would be no repository
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/windows
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: wheelhouse/*

  real-windows:
    needs: windows
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.2.0
      - uses: actions/download-artifact@v8
        with:
          name: windows
          path: wheelhouse
      - name: Try the download
        env:
          HETERODOX: wheelhouse/heterodox/heterodox.exe
        run: |
          uv venv --python 3.11
          uv pip install --group test wheelhouse/*.whl
          .venv/Scripts/python -m zipfile --extract wheelhouse/*.zip wheelhouse
          .venv/Scripts/python -m pytest tests/app/test_bench.py tests/app/test_installed.py tests/windows -k "not xboard"

  draft:
    if: github.ref_type == 'tag'
    needs: [sdist, build, real-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
