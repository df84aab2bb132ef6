"""The desk of each clip, traced with clicks up to 3 px off. Errors are the worst corner's, in mm of the 1:25 model.

They are taken against `set.obj`, from which a clip's desk may itself stand about a millimetre.
"""

import csv
from contextlib import closing
from itertools import islice

import numpy as np

from arstage.loop.locators import TrackedCamera
from arstage.media.sources import open_source
from arstage.registration.further_views import FurtherViews
from arstage.registration.sketch import Look, Sketch
from arstage.registration.snapping import snapped
from arstage.show.archive import load_show
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from arstage.stage.stance import Stance
from benchmarks.harness import CLIPS, new_show, print_scores

_TRIES, _OFF_PX, _MM_PER_M, _FRAMES = 10, 3.0, 40, (10, 30, 50)


def desks(report, folder):
    """The camera is tracked as it would be while tracing: by the markers and the rest of the set, without the desk."""
    for clip in sorted(path for path in CLIPS.iterdir() if path.is_dir()):
        show = load_show(new_show(folder / "show.arstage", clip))
        whole = show.stage(1)
        desk = Stance.round(next(piece for piece in whole.pieces if piece.name == "desk").mesh.vertices)
        rest = Stage(whole.width, whole.depth, tuple(piece for piece in whole.pieces if piece.name != "desk"))
        camera = TrackedCamera(show, rest)
        with closing(open_source(str(clip / "video.mp4")).frames()) as frames:
            tracked = [(frame, camera.locate(frame)) for frame in islice(frames, 240)]
        with (clip / "truth.csv").open() as file:
            truth = [[float(value) for value in row[3:9]] for row in list(csv.reader(file))[1:]]
        errors, random = [], np.random.default_rng(0)
        for number in _FRAMES:
            frame, fix = tracked[number]
            look, true_look = Look(fix.lens, fix.pose, frame.picture), Look(fix.lens, Pose.from_vector(truth[number]))
            views = FurtherViews(desk, look)
            for later, later_fix in tracked[number:]:
                views.offer(later.picture, later_fix, later.time_s)
            for _ in range(_TRIES):
                shape, rough, pins = _traced(desk, look, true_look, random).solid()
                fitted = [snapped(shape, rough, pins, looks, rest.surfaces) for looks in ([look], views.looks)]
                errors.append([_error_mm(stance, desk) for stance in (rough, *fitted)])
        middle, worst = np.median(errors, axis=0).round(2), np.max(errors, axis=0).round(2)
        names = ("clicks", "snapped", "refined")
        scores = {name: middle[i] for i, name in enumerate(names)} | {
            f"worst {n}": worst[i] for i, n in enumerate(names)
        }
        print_scores(clip.name, scores | {"views": len(views.looks)})
        report.check(f"{clip.name}: worst corner of {len(errors)} tracings, refined, mm", worst[2], "<=", 2)


def _traced(desk, look, true_look, random):
    """A back corner is clicked on the floor if one shows there, or else on top."""
    eye = (true_look.pose.eye - desk.place) @ desk.axes()
    side, is_hidden = np.copysign(0.5, eye[0]), abs(eye[0]) < desk.size[0] / 2 + 1
    later = [(side, -0.5, 1), (side, 0.5, 1)] if is_hidden else [(side, 0.5, 0), (side, -0.5, 1)]
    sketch = Sketch("box", rises_first=is_hidden)
    for pixel in true_look.pixels(desk.at([(-side, -0.5, 0), (side, -0.5, 0), *later])):
        angle, off_px = random.uniform(0, 2 * np.pi), _OFF_PX * np.sqrt(random.uniform())
        sketch = sketch.clicked(look, pixel + off_px * np.array([np.cos(angle), np.sin(angle)]))
    return sketch


def _error_mm(stance, desk):
    return _MM_PER_M * np.linalg.norm(stance.corners()[:, None] - desk.corners(), axis=2).min(axis=0).max()
