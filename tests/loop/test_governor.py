from contextlib import closing

from arstage.app.status import view_status
from arstage.loop.governor import Governor
from arstage.loop.live import LiveLoop
from arstage.loop.staging import Staging
from arstage.media.sources import open_source
from tests.support.running import wait_until


def run(governor, seconds, costs_ms, period_s=1 / 30):
    """The level of each frame, on a machine where levels 0, 1 and 2 cost that much."""
    levels = []
    for _ in range(round(seconds / period_s)):
        levels.append(governor.detail)
        governor.note(costs_ms[governor.detail] / 1000, period_s)
    return levels


def test_it_steps_down_before_frames_are_late_and_only_as_far_as_it_must():
    assert run(Governor(), 1, (15, 25, 32))[-1] == 1
    assert set(run(Governor(), 30, (15, 25, 32))[30:]) == {1}
    assert run(Governor(), 2, (50, 60, 70))[-1] == 0


def test_a_stall_or_a_slow_camera_costs_no_detail():
    governor = Governor()
    assert set(run(governor, 1, [20] * 3) + run(governor, 0.1, [900] * 3) + run(governor, 1, [20] * 3)) == {2}
    assert set(run(Governor(), 5, [50] * 3, 1 / 15)) == {2}


def test_detail_comes_back_when_the_load_goes():
    governor = Governor()
    run(governor, 3, (50, 60, 70))
    assert run(governor, 10, (5, 8, 12))[-1] == 2


def test_a_level_that_is_too_dear_is_tried_ever_more_rarely():
    levels = run(Governor(), 300, (10, 15, 40))
    tries = [at for at in range(1, len(levels)) if levels[at] > levels[at - 1]]
    assert 2 <= len(tries) <= 5
    assert levels.count(2) < 0.015 * len(levels)


def test_the_loop_says_when_it_simplifies_and_restores_a_picture_that_stands_still(demo):
    staging, now_s, said = Staging.of(demo, 1), [0.0], []
    with closing(LiveLoop(lambda: (staging, now_s[0]), None, print)) as loop:
        wait_until(lambda: loop.latest, "it is drawn")
        loop._on_frame = lambda: said.append(view_status(loop)[1])
        loop.governor.detail, now_s[0] = 0, 1.0

        def is_restored():
            loop.wake()  # as the window does while the mouse moves
            return "Virtual set  ·  less detail" in said and said[-1] == "Virtual set"

        wait_until(is_restored, "it is restored", 20)


def test_a_frozen_frame_does_not_pay_for_a_slow_live_picture(demo, demo_video):
    staging = Staging.of(demo, 1)
    with closing(LiveLoop(lambda: (staging, 0.0), open_source(str(demo_video)), print)) as loop:
        wait_until(lambda: loop.latest and loop.latest.fix.pose, "it is tracked")
        loop.governor.detail = 0
        loop.look(kind="frozen")
        wait_until(lambda: loop.governor.detail == 2, "the detail is back", 20)
