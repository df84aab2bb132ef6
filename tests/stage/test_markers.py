import json

import pytest

from arstage.base.errors import ArstageError
from arstage.stage.markers import read_layout

SQUARE = [[-0.4, 1.3, 0], [0.4, 1.3, 0], [0.4, 0.5, 0], [-0.4, 0.5, 0]]


def layout_text(dictionary="4X4_50", ids=(2,), corners=SQUARE):
    return json.dumps({"dictionary": dictionary, "markers": [{"id": i, "corners": corners} for i in ids]})


def test_the_dictionary_may_be_written_as_opencv_writes_it(tmp_path):
    (tmp_path / "m.json").write_text(layout_text("dict_apriltag_36h11"), encoding="utf-16")
    layout = read_layout(tmp_path / "m.json")
    assert (layout.dictionary, layout.markers[0].id, layout.markers[0].corners[1]) == (
        "APRILTAG_36H11",
        2,
        (0.4, 1.3, 0),
    )


def test_a_pasted_fence_is_passed_over(tmp_path):
    (tmp_path / "m.json").write_text(f"```json\n{layout_text()}\n```\n")
    assert read_layout(tmp_path / "m.json").markers[0].id == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (layout_text(ids=(2, 3, 2)), "marker id 2 is repeated"),
        (layout_text(ids=(50,)), "ids 0 to 49"),
        (layout_text(ids=()), "at markers"),
        (layout_text("9X9"), "is not one of 4X4_100"),
        (layout_text(corners=SQUARE[:3]), r"corners\[3\] is missing"),
        (layout_text(corners=[SQUARE[i] for i in (0, 2, 1, 3)]), "do not go round a square"),
        (layout_text().replace("1.3", "NaN"), r"corners\[0\]\[1\]"),
        (layout_text()[:-9], "not valid JSON at line 1"),
    ],
)
def test_bad_layouts_are_explained(tmp_path, text, cause):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(ArstageError, match=cause):
        read_layout(tmp_path / "m.json")
