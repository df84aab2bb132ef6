"""Lenses measured from real photographs, camera files of other programs, and noticing a change of zoom."""

import numpy as np

from arstage.media.video import VideoFile
from arstage.registration.lens_check import LensCheck, zoomed
from arstage.stage.lens_file import read_lens
from arstage.stage.markers import read_layout
from benchmarks.harness import CLIPS, SHARED, arstage

REAL = SHARED / "data" / "real"
BOARDS = (  # with the published focal length, and the limit in per cent
    ("calibration/chessboard", "--chessboard", "9x6", 535.92, 1.5),
    ("calibration/gopro_wide", "--chessboard", "8x6", 561.8, 1.5),
    ("markers/charuco_video/cam_0.mp4", "--charuco", "4x5", 894.53, 3),
    ("markers/charuco_video/cam_3.mp4", "--charuco", "4x5", 640.36, 3),
)
CAMERA_FILES = {
    "calibration/camera_files/opencv_stereo_intrinsics.yml": 534.80,
    "calibration/camera_files/opencv_tutorial.xml": 1544.67,
    "calibration/camera_files/ros_camera_info.yaml": 1168.68,
    "calibration/charuco/tutorial_camera_charuco.yml": 452.51,
    "calibration/chessboard/left_intrinsics.yml": 535.92,
    "markers/aruco_board_photo/intrinsics.yml": 628.16,
    "markers/aruco_table_video/intrinsics.yml": 652.87,
    "markers/opencv_tutorial/tutorial_camera_params.yml": 628.16,
    "video/hand_over_desk_camera.dat": 926.08,
}
ZOOMS = (1.0, 0.9, 0.95, 1.05, 1.1, 1.3)


def lenses(report, folder):
    for name, flag, size, focal, limit in BOARDS:
        arstage("calibrate", REAL / name, flag, size, "--out", out := folder / "camera.yml")
        report.check(f"{name}, focal length off by %", 100 * abs(read_lens(out).focal[0] / focal - 1), "<=", limit)
    right = sum(abs(read_lens(REAL / name).focal[0] - focal) < 0.01 for name, focal in CAMERA_FILES.items())
    report.check("camera files read right", right, ">=", len(CAMERA_FILES))

    table = REAL / "markers" / "aruco_table_video"
    footage = [(clip, "video.mp4", "camera.yml") for clip in sorted(CLIPS.glob("markers-*"))]
    for clip, video, camera in (*footage, (table, "chessboard.avi", "intrinsics.yml")):
        layout, lens = read_layout(clip / "markers.json"), read_lens(clip / camera)
        checks = {zoom: LensCheck(layout, zoomed(lens, 1 / zoom)) for zoom in ZOOMS}
        verdicts = {zoom: [] for zoom in ZOOMS}
        for number, frame in enumerate(VideoFile(clip / video).frames()):
            for zoom, check in checks.items() if number % 12 == 0 else ():
                check.look(frame.picture)
                verdicts[zoom] += [check.factor] if check.factor else []
        found = [f"{zoom:g} as {np.median(verdicts[zoom]):.3f}" for zoom in ZOOMS if verdicts[zoom]]
        print(f"{clip.name}: noticed a zoom of {', '.join(found) or 'no size'}")
        report.check("false alarms", len(verdicts[1.0]), "<=", 0)
