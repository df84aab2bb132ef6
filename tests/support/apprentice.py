"""Shows for the apprentice to work on, and measures of what it does."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from arstage.demo.scene import demo_room
from arstage.script import read_play
from arstage.show.script_edits import load_script


def play_of(text):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "play.txt")).write_text(text, "utf-8")
        return read_play(path)


def show_of(text):
    """In the demo's room."""
    return load_script(demo_room(), play_of(text), "actor").show


def ids_of(show):
    return {member.name: member.id for member in show.document.cast}


def speeches(show, scene=1):
    return [line for line in show.scene(scene).lines if line.label]


def off_target(pose, point):
    """Degrees between someone's gaze and a point."""
    x, y = np.subtract(point[:2], pose.ground[:2])
    return abs((np.degrees(np.arctan2(x, -y)) - pose.gaze + 180) % 360 - 180)


def places(performance, who, times_s):
    times, x, y = performance.actors[who].whereabouts.trail
    return np.column_stack([np.interp(times_s, times, x), np.interp(times_s, times, y)])


def mean_gap_m(performance, one, other, times_s=None):
    times_s = np.arange(20, performance.seconds) if times_s is None else times_s
    return np.linalg.norm(places(performance, one, times_s) - places(performance, other, times_s), axis=1).mean()


def walks(done):
    return [move for move in done.moves if move.action.kind == "cross"]
