"""The kernels' cache on disk. Each `load` stands for a new process."""

import errno
import importlib.util
import sys

import pytest
from numba.core.caching import IndexDataCacheFile


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(factor=None):
        source = tmp_path / "scaling.py"
        if factor:
            source.write_text(f"from arstage.base.compiled import kernel\n@kernel\ndef scaled(x): return {factor} * x")
        module = importlib.util.module_from_spec(importlib.util.spec_from_file_location("scaling", source))
        monkeypatch.setitem(sys.modules, "scaling", module)
        exec(compile(source.read_text(), source, "exec"), vars(module))
        return module.scaled

    return load


def test_a_kernel_is_compiled_once_for_each_type(load):
    first = load(2)
    assert (first(3), first(0.25)) == (6, 0.5)
    second = load()
    assert (second(3), second(0.25), len(second.stats.cache_hits)) == (6, 0.5, 2)


def test_two_processes_that_save_at_once_do_not_swap_their_code(load, monkeypatch):
    one, other, save_index = load(2), load(), IndexDataCacheFile._save_index

    def let_the_other_cut_in(self, overloads):
        monkeypatch.setattr(IndexDataCacheFile, "_save_index", lambda *_: None)  # its index is about to be replaced
        monkeypatch.setattr(IndexDataCacheFile, "_save_data", lambda *arguments: late.append(arguments))
        other(3)
        monkeypatch.setattr(IndexDataCacheFile, "_save_index", save_index)
        monkeypatch.setattr(IndexDataCacheFile, "_save_data", save_data)
        save_index(self, overloads)

    late, save_data = [], IndexDataCacheFile._save_data
    monkeypatch.setattr(IndexDataCacheFile, "_save_index", let_the_other_cut_in)
    one(0.25)
    save_data(*late.pop())  # and its code lands last
    later = load()
    assert (later(0.25), later(3)) == (0.5, 6)


def test_a_full_disk_neither_stops_a_kernel_nor_brings_back_its_old_code(load, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert load(2)(3) == 6
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", fail)
        assert load(100)(3) == 300
    assert load()(3) == 300
