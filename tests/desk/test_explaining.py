"""What the window says, and does, when things are not as a newcomer would expect."""

import threading
import time

import pytest

from arstage.desk.advice import about_the_eyes
from arstage.desk.jobs import Job
from arstage.desk.read_timing import ReadTiming
from arstage.desk.show_file import ChangedOnDisk
from arstage.show.archive import load_show, save_show
from arstage.stage.viewpoint import Viewpoint
from arstage.tracking.fix import Fix


def test_keeping_mine_lets_the_next_save_replace_that_change_but_no_later_one(desk):
    save_show(desk.file.path, desk.show.changed(title="From outside"))
    assert desk.file.has_just_changed()
    desk.file.disregard_change()
    assert not desk.is_saved
    desk.save()
    assert load_show(desk.file.path).document == desk.show.document
    save_show(desk.file.path, desk.show.changed(title="From outside"))
    assert desk.file.has_just_changed()
    desk.file.disregard_change()
    save_show(desk.file.path, desk.show.changed(title="From outside, and at much greater length"))
    with pytest.raises(ChangedOnDisk):
        desk.save()


def test_the_playhead_stays_on_the_line_being_read_as_the_taps_move_it(desk):
    reading = ReadTiming(desk)
    reading.tap(0)
    coming = reading.next_line
    reading.tap(30)
    desk.settle()
    reading.follow()
    assert reading.line.id == coming.id == desk.transport.line_at(desk.transport.time_s).id
    assert desk.transport.time_s >= 30


def test_a_view_through_eyes_says_why_it_shows_no_stage(desk):
    def looking(ahead):
        view = Viewpoint(eye=(0, 0.2, 1.6), target=(0, 0.2 + ahead, 1.6), view_deg=80)
        return Fix("virtual", view.pose(), view.lens(1280, 720))

    cast, company = desk.listing.cast, desk.staging.performance.company
    on, off = (next(who for who in cast if company.is_on(who, 0) == wanted) for wanted in (True, False))
    assert about_the_eyes(desk, on, looking(1)) == ""
    assert f"{cast[on].name} is looking away" in about_the_eyes(desk, on, looking(-1))
    assert f"{cast[off].name} is off stage" in about_the_eyes(desk, off, looking(1))
    assert about_the_eyes(desk, "someone since removed", looking(1)) == ""


def test_a_long_job_says_how_long_is_left_once_it_has_a_rate():
    reported, done = threading.Event(), threading.Event()

    def work(progress):
        progress(0, 100)
        progress(10, 100)
        reported.set()
        done.wait()

    job = Job("Writing", work, lambda _: None)
    reported.wait()
    now = time.monotonic()
    words = [job.time_left(now + spent_s) for spent_s in (0, 4, 60)]
    done.set()
    assert words == ["", "About 40 seconds left", "About 9 minutes left"]
