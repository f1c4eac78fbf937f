"""Whatever has happened to the cache, kernels give the same numbers, and it heals if it can."""

import errno
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numba
import pytest

from game.net import compiler

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
ROOT = Path(__file__).parents[2]
FACTOR = 1234.5678
COMPILED, LOADED = "compiled", "loaded"


def scaled(x):
    return x * FACTOR


def start(x=2.0):
    """A new kernel knows only what is on disk, like one in a new process."""
    function = compiler.kernel(scaled)
    assert function(x) == scaled(x)
    return LOADED if function.stats.cache_hits else COMPILED


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "kernels"
    monkeypatch.setattr(compiler, "_FOLDER", folder)
    assert start() == COMPILED
    return folder


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def with_a_bit_flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def make_unreadable(path):
    """Root can read any file, but nobody can read a folder as one."""
    path.unlink()
    path.mkdir()


DAMAGE = {
    "empty": rewrite(lambda data: b""),
    "truncated": rewrite(lambda data: data[: len(data) // 2]),
    "zero-filled": rewrite(lambda data: bytes(len(data))),
    "changed": rewrite(with_a_bit_flipped),
    "missing": Path.unlink,
    "unreadable": make_unreadable,
}


def refuse_changes(monkeypatch, folder):
    """A read-only folder, even for root."""

    def refusing(real):
        def call(path, *arguments, **options):
            if Path(path).is_relative_to(folder):
                raise PermissionError(errno.EACCES, "read-only")
            return real(path, *arguments, **options)

        return call

    for name in ("mkdir", "rename", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_replaced(cache, damage, suffix):
    (path,) = cache.rglob(f"*.{suffix}")
    DAMAGE[damage](path)
    assert [start(), start()] == [COMPILED, LOADED]
    assert len(list(cache.iterdir())) == 1


def test_machine_code_that_would_load_and_miscompute_is_not_loaded(cache):
    (path,) = cache.rglob("*.nbc")
    right, wrong = struct.pack("d", FACTOR), struct.pack("d", FACTOR + 1)
    if right not in path.read_bytes():
        pytest.skip("this processor's code does not hold the constant in one piece")
    path.write_bytes(path.read_bytes().replace(right, wrong))
    assert [start(), start()] == [COMPILED, LOADED]


def test_each_signature_keeps_its_own_code(cache):
    assert [start(3), start(3), start(2.0)] == [COMPILED, LOADED, LOADED]


def test_a_read_only_cache_is_used_unless_it_is_damaged(cache, monkeypatch):
    refuse_changes(monkeypatch, cache)
    assert start() == LOADED
    DAMAGE["empty"](next(cache.rglob("*.nbc")))
    assert [start(), start()] == [COMPILED, COMPILED]


def test_it_heals_around_damage_that_cannot_be_removed(cache, monkeypatch):
    (path,) = cache.rglob("*.nbc")
    DAMAGE["empty"](path)
    refuse_changes(monkeypatch, path.parent)
    assert [start(), start()] == [COMPILED, LOADED]


def test_a_file_in_place_of_the_folder_only_costs_time(cache):
    shutil.rmtree(cache)
    cache.touch()
    assert [start(), start()] == [COMPILED, COMPILED]


def test_no_temporary_file_probes_the_folder(cache, monkeypatch):
    """On Windows, one in a folder that denies writes is tried 2³¹ times."""
    monkeypatch.delattr(tempfile, "TemporaryFile")
    assert [start(3), start(3)] == [COMPILED, LOADED]


@pytest.mark.parametrize("room", [0, 4000], ids=["for nothing", "for the index alone"])
def test_a_full_disk_is_left_clean(cache, room):
    resource = pytest.importorskip("resource")
    shutil.rmtree(cache)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        start()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(cache.iterdir())
    assert [start(), start()] == [COMPILED, LOADED]


def test_a_start_in_the_middle_of_another_ones_save_spoils_neither(cache, monkeypatch):
    shutil.rmtree(cache)
    replace = os.replace

    def interrupted(*paths):
        monkeypatch.setattr(os, "replace", replace)
        assert start(3) == COMPILED
        replace(*paths)

    monkeypatch.setattr(os, "replace", interrupted)
    assert start(2.0) == COMPILED
    assert start(3) == LOADED
    start(2.0)
    assert [start(2.0), start(3)] == [LOADED, LOADED]


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache on Linux")
def test_two_commands_at_once_get_past_a_damaged_cache(tmp_path):
    def launch():
        return subprocess.Popen(
            [sys.executable, "-m", "game", "train", "seed=1", "--epochs", "50", "--json"],
            cwd=ROOT,
            env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)},
            stdout=subprocess.PIPE,
        )

    def numbers(process):
        printed = process.communicate()[0]
        assert process.returncode == 0
        return printed.partition(b'"train_seconds"')[0]

    def files():
        return {path: path.stat().st_size for path in tmp_path.rglob("*.nb[ic]")}

    expected = numbers(launch())
    DAMAGE["empty"](next(tmp_path.rglob("*find_losses*.nbi")))
    assert [numbers(process) for process in [launch(), launch()]] == [expected, expected]
    assert numbers(launch()) == expected
    healed = files()
    assert numbers(launch()) == expected
    assert files() == healed and all(healed.values())
