from contextlib import closing

import pytest

from arstage.desk.desk import Desk
from arstage.show.archive import save_show


@pytest.fixture
def desk(scripted, tmp_path):
    save_show(tmp_path / "key.arstage", scripted)
    with closing(Desk(scripted, 1, tmp_path / "key.arstage")) as desk:
        desk.settle()
        yield desk
