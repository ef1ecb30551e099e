import os
import signal
import time

import pytest
from helpers import python

import gofish_rules as gf

OLD = gf.new_game(2, seed=1)
NEW = gf.apply(OLD, OLD.legal_actions[0])
on_unix = pytest.mark.skipif(os.name != "posix", reason="needs owners, locks and signals")


@pytest.fixture
def path(tmp_path):
    gf.save(OLD, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_failed_write_leaves_the_old_save(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        gf.save(NEW, path)
    assert (gf.load(path), list(path.parent.iterdir())) == (OLD, [path])


def test_a_missing_file_is_a_load_error(tmp_path):
    with pytest.raises(gf.LoadError, match=r"nowhere\.json: No such file") as caught:
        gf.load(tmp_path / "nowhere.json")
    assert isinstance(caught.value, FileNotFoundError)
    with pytest.raises(FileNotFoundError, match=r"no/game\.json"):
        gf.save(OLD, tmp_path / "no/game.json")


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        gf.save(NEW, path)
    assert (gf.load(path), list(path.parent.iterdir())) == (OLD, [path])


@on_unix
def test_a_save_keeps_the_owner_and_the_mode_of_the_file(path):
    assert path.stat().st_mode & 0o777 == 0o600
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getgroups()[-1])
    os.chown(path, *owner)
    path.chmod(0o640)
    gf.save(NEW, path)
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o640)


@on_unix
def test_a_process_that_is_killed_in_mid_save_leaves_the_old_save(path):
    script = "import os, sys, gofish_rules as gf; os.fsync = lambda _: os.kill(os.getpid(), 9); "
    killed = python("-c", script + "gf.save(gf.new_game(2), sys.argv[1])", path)
    assert (killed.returncode, len(os.listdir(path.parent))) == (-signal.SIGKILL, 2)
    assert gf.load(path) == OLD
    gf.save(NEW, path)
    assert gf.load(path) == NEW


def test_a_save_waits_briefly_for_a_reader_as_windows_requires(path, monkeypatch):
    pauses, replace = [], os.replace

    def replace_as_windows_would(draft, target):
        if sum(pauses) < reader_leaves_at:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", replace_as_windows_would)
    monkeypatch.setattr(time, "sleep", pauses.append)
    reader_leaves_at = 0.25
    gf.save(NEW, path)
    assert gf.load(path) == NEW

    reader_leaves_at = 60
    with pytest.raises(PermissionError):
        gf.save(OLD, path)
    assert (gf.load(path), list(path.parent.iterdir())) == (NEW, [path])
    assert sum(pauses) < 2
