from types import SimpleNamespace

import numpy as np
import pytest

from arstage.app import drag
from arstage.base.errors import ArstageError


def test_a_drop_that_is_refused_is_tried_once(monkeypatch):
    let_go = SimpleNamespace(Key=drag.imgui.Key, is_key_pressed=lambda _: False, is_mouse_down=lambda _: False)
    monkeypatch.setattr(drag, "imgui", let_go)
    monkeypatch.setattr(drag, "em", lambda size: 16 * size)

    def refuse():
        raise ArstageError("There is no room.")

    held, viewport = drag.Drag(lambda _: refuse, np.zeros(2)), SimpleNamespace(mouse=np.array([50.0, 0.0]))
    with pytest.raises(ArstageError, match="no room"):
        held.goes_on(viewport)
    assert not held.goes_on(viewport)
