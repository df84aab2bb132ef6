"""The light that cues give, and what the apprentice makes of it."""

import numpy as np
import pytest

from arstage.apprentice.house import House
from arstage.apprentice.review import emphases, tableau_of
from arstage.blocking.lighting.brightness import brightness
from arstage.show.apprenticeship import block_scene
from tests.support.apprentice import ids_of, places, speeches, walks
from tests.support.directors import standard_book


def test_a_fade_starts_on_its_word_and_takes_its_time(scripted, called):
    assert scripted.performance(1, lines=2).light_at(1) is None
    show = called({2: 'lights fade to blackout over 3 seconds on "pocket"', 4: "lights up"})
    performance, line = show.performance(1), speeches(show)[1]
    start_s = performance.words_s[line.id][5]
    assert performance.line_times_s[line.id][0] + 0.5 < start_s < performance.line_times_s[line.id][1]
    levels = [performance.light_at(start_s + later_s).general[0] for later_s in (0, 1, 2, 3)]
    assert levels[0] == 1 > levels[1] > levels[2] > levels[3] == 0
    assert performance.light_at(performance.seconds).general == (1, 1, 1)
    assert performance.line_times_s == scripted.performance(1).line_times_s


def test_a_cue_takes_over_from_an_unfinished_fade(called):
    performance = called({1: "blackout over 20 seconds", 2: "lights up"}).performance(1)
    levels = np.array([performance.light_at(time_s).general[0] for time_s in np.arange(0, 15, 0.05)])
    assert 0 < levels.min() < 0.8 and levels[-1] == 1 and np.abs(np.diff(levels)).max() < 0.05


def test_a_follow_spot_goes_along_and_a_spot_stays(called):
    show = called({1: "red follow-spot on Ben | blue spot on Anna", 3: "Ben crosses to DR | Anna crosses to DL"})
    performance, ids, aims = show.performance(1), ids_of(show), []
    times_s = performance.line_times_s[speeches(show)[1].id][1], performance.line_times_s[speeches(show)[6].id][1]
    for time_s in times_s:
        follow, spot = performance.light_at(time_s).beams
        assert follow.colour[0] > 5 * follow.colour[2] and spot.colour[2] > 5 * spot.colour[0]
        aims.append((follow.aim[:2], spot.aim[:2]))
    follows, spots = np.swapaxes(aims, 0, 1)
    assert follows == pytest.approx(places(performance, ids["Ben"], times_s), abs=0.1)
    assert spots == pytest.approx(places(performance, ids["Anna"], [times_s[0]] * 2), abs=0.1)
    assert np.linalg.norm(follows[1] - follows[0]) > 2


def test_a_wash_lights_its_own_area(called):
    performance = called({1: "wash DL"}).performance(1, lines=3)
    floor = [(*performance.company.ground.stage.area_centre(area), 0) for area in ("DL", "DR", "UR")]
    own, *others = brightness(performance.light_at(8), np.array(floor))
    assert own > 1 and others == pytest.approx([0.45, 0.45], abs=0.05)


def test_a_spot_takes_the_focus_from_the_speaker(scripted, called):
    def leader(show):
        performance = show.performance(1, lines=5)
        time_s = sum(performance.line_times_s[speeches(show)[2].id]) / 2
        house = House.of(performance.company.ground, show.document.theatre)
        return emphases(standard_book(), tableau_of(house, performance, performance.figures_at(time_s), time_s))[0]

    ids, apart = ids_of(scripted), called({1: "Anna crosses to DL | Ben crosses to DR"})
    assert leader(apart).character == ids["Anna"]
    lit = leader(called({2: "follow-spot on Ben"}, apart))
    assert (lit.character, lit.reasons[0].rule) == (ids["Ben"], "Light")


def test_the_apprentice_brings_speakers_into_the_light(scripted, called):
    show = called({1: "lights to 10% | wash UR"})
    ids, performance = ids_of(show), (done := block_scene(show, 1, standard_book())).performance
    assert any(reason.rule == "Out of the dark" for move in walks(done) for reason in move.why.reasons)

    def light_on_speakers(played):
        floor = np.vstack([places(played, ids[name], np.arange(15, 45)) for name in ("Anna", "Ben")])
        return brightness(performance.light_at(20), np.column_stack([floor, np.zeros(len(floor))])).mean()

    assert (
        light_on_speakers(performance) > light_on_speakers(block_scene(scripted, 1, standard_book()).performance) + 0.1
    )
