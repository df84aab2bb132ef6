import pytest

from arstage.blocking.lighting.cues import Lamp
from arstage.blocking.moves import AtPoint
from arstage.desk import lighting


@pytest.fixture
def dark(desk):
    lighting.add_cue(desk)
    lighting.set_lamps(desk, desk.chosen_cue, [Lamp(kind="general", level=0)], clears=True)
    desk.settle()
    return desk


def drawn_light(desk):
    staging, time_s = desk.moment()
    return staging.performance.light_at(time_s)


def remark(desk):
    return desk.working_light.remark(desk.staging, desk.transport.time_s)


def test_a_black_picture_is_explained_but_one_with_a_spot_is_not(dark):
    assert "Blackout" in remark(dark)
    lighting.set_lamps(dark, dark.chosen_cue, [Lamp(kind="spot", on=AtPoint(x=0, y=2))])
    dark.settle()
    assert remark(dark) == ""


def test_it_lights_the_picture_and_leaves_the_show_and_its_timeline_alone(dark):
    show = dark.show
    dark.working_light.is_on = True
    assert drawn_light(dark) is None and "Working light" in remark(dark)
    assert dark.moment()[0] is dark.moment()[0]
    assert dark.show is show and dark.staging.performance.board and dark.staging.timing.cues_s


def test_playing_or_changing_a_cue_shows_it(dark):
    for act in (lighting.play_cue, lambda desk, cue: lighting.change_cue(desk, cue, "the fade", fade_s=1.0)):
        dark.working_light.is_on = True
        act(dark, dark.chosen_cue)
        dark.settle()
        assert drawn_light(dark)
