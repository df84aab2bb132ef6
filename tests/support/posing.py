"""What the pose editor shows, for the window's tests."""

from arstage.app.poses.editor import PoseEditor
from arstage.desk.poses.grips import KNOBS, bones
from arstage.figures.rig.skeleton import SEGMENTS


def posing_seen(mode, picture):
    if not (isinstance(mode, PoseEditor) and (painting := mode.figure.painter.latest)):
        return None
    workshop, track, pose = mode.workshop, mode.track, painting.pose

    def pixel(point):
        return picture.to_window(painting.lens.project(painting.camera.apply(point))).tolist()

    return {
        "motion": workshop.saved.model_dump(mode="json"),
        "time_s": workshop.time_s,
        "part": workshop.part,
        "has_video": bool(workshop.footage),
        "knobs": {name: pixel(pose.point(name, point)) for name, point in KNOBS.items()},
        "segments": dict(zip(SEGMENTS, pixel(bones(pose).mean(axis=1)), strict=True)),
        "seconds": [(track.x_of(second), track.lane.top + track.lane.height / 2) for second in range(4)],
        "dots": track.curve.dots.tolist(),
    }
