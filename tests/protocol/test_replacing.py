"""A file has its old content or all of the new, and stays the file that it was."""

import contextlib
import errno
import os
import stat

import pytest

from heterodox.protocol.replacing import Replacement, write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_file_changes_only_on_commit(old):
    with Replacement(old) as replacement:
        replacement.write(b"new")
        assert old.read_bytes() == b"old"
    assert contents(old.parent) == {"games.pgn": b"old"}
    write_whole(old, b"new")
    assert contents(old.parent) == {"games.pgn": b"new"}


def test_a_disk_that_fills_only_at_the_sync_is_noticed(old, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space") as caught:
        write_whole(old, b"new")
    assert (caught.value.filename, contents(old.parent)) == (str(old), {"games.pgn": b"old"})


def test_a_kept_draft_takes_no_used_name(old):
    for text in (b"first", b"second"):
        with Replacement(old, visible=True) as replacement:
            replacement.write(text)
            replacement.keep()
    assert contents(old.parent) == {
        "games.pgn": b"old",
        "games.partial.pgn": b"first",
        "games.partial-2.pgn": b"second",
    }


@posix
@pytest.mark.parametrize("target", ["games.pgn", "absent"])
def test_a_link_is_followed(old, target):
    link = old.with_name("link")
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), old.with_name(target).read_bytes()) == (True, b"new")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o666, 0o750])
def test_permissions_are_kept(old, mode):
    old.chmod(mode)
    write_whole(old, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == mode


def test_a_new_file_has_the_usual_permissions(old):
    write_whole(old.with_name("new"), b"")
    assert old.with_name("new").stat().st_mode == old.stat().st_mode


def test_a_read_only_file_stays(old):
    old.chmod(0o444)
    with contextlib.suppress(PermissionError), old.open("ab"):
        pytest.skip("this user may write to any file")
    with pytest.raises(PermissionError):
        write_whole(old, b"new")
    assert contents(old.parent) == {"games.pgn": b"old"}


def test_the_longest_name_has_a_draft_too(tmp_path):
    name = "é" * 125 + "a.pgn"
    write_whole(tmp_path / name, b"new")
    assert contents(tmp_path) == {name: b"new"}
