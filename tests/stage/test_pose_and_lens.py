import cv2
import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.stage.lens import Lens
from arstage.stage.lens_file import read_lens, write_lens
from arstage.stage.pose import Pose

WIDE = Lens((640, 480), (650.0, 648.0), (340.0, 215.0), (-0.43, 0.27, 0.002, -0.001, -0.05, 0, 0, 0))
ROS = """image_width: 640
image_height: 480
camera_matrix:
  rows: 3
  cols: 3
  data: [650, 0, 340, 0, 648, 215, 0, 0, 1]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.43, 0.27, 0.002, -0.001, -0.05]
"""


@pytest.mark.parametrize("angle", [0.0, 1e-9, 1e-5, 0.3, 2.0, 2.8, np.pi - 1e-7])
@pytest.mark.parametrize("axis", [(1, 0, 0), (0, -1, 0), (0.36, 0.48, -0.8)])
def test_poses_agree_with_opencv_and_come_back(angle, axis):
    vector = np.append(np.multiply(axis, angle), (1, -2, 3))
    pose = Pose.from_vector(vector)
    assert pose.rotation == pytest.approx(cv2.Rodrigues(vector[:3])[0], abs=1e-12)
    assert pose.vector() == pytest.approx(vector, abs=1e-7)
    assert (pose.inverse() @ pose).matrix() == pytest.approx(np.eye(4), abs=1e-12)
    other = Pose.looking((1, -9, 4), (0, 3, 0))
    assert other.moved(other.step_to(pose)).matrix() == pytest.approx(pose.matrix(), abs=1e-7)


def test_projection_and_rays_agree_with_opencv_out_to_the_corners():
    pixels = np.array([(0, 0), (639, 0), (639, 479), (0, 479), (320, 240), (100, 400)], float)
    rays = WIDE.rays(pixels)
    theirs = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), WIDE.matrix, np.array(WIDE.distortion))[0]
    assert theirs.reshape(-1, 2) == pytest.approx(pixels, abs=0.01)
    assert WIDE.project(rays * 7) == pytest.approx(pixels, abs=0.01)


def test_points_far_off_axis_do_not_fold_back_into_the_picture():
    rays = np.column_stack([np.linspace(0.8, 5, 200), np.zeros(200), np.ones(200)])
    assert not WIDE.sees(rays).any()
    assert not WIDE.sees(np.array([(0, 0, -1.0)])).any()


def test_a_lens_is_rescaled_about_the_pictures_corner():
    point = np.array([0.3, -0.2, 1])
    assert WIDE.for_picture(1280, 960).project(point) == pytest.approx((WIDE.project(point) + 0.5) * 2 - 0.5)
    with pytest.raises(ArstageError, match=r"640×480.*1280×720"):
        WIDE.for_picture(1280, 720)


def test_a_lens_with_no_size_takes_only_a_picture_that_it_fits():
    sizeless = Lens(None, WIDE.focal, WIDE.centre)
    assert sizeless.for_picture(640, 480).focal == WIDE.focal
    with pytest.raises(ArstageError, match="gives no picture size"):
        sizeless.for_picture(1280, 960)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_camera_files_come_back(tmp_path, encoding):
    path = tmp_path / "caméra 1.yml"
    write_lens(path, WIDE)
    for text in (path.read_text(), ROS):
        path.write_bytes(("\n" + text).replace("\n", "\r\n").encode(encoding))
        assert read_lens(path) == WIDE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear Anna, the camera is in the box.", "not OpenCV's YAML"),
        (ROS.replace("camera_matrix", "other"), "has no camera_matrix"),
        (ROS.replace("650", "wide"), "not nine numbers"),
        (ROS.replace("plumb_bob", "equidistant"), "fisheye"),
        (ROS.replace("width: 640", "width: 0"), "picture's size"),
        ("camera_matrix: " + "[" * 2000, "is damaged"),
    ],
    ids=range(6),
)
def test_bad_camera_files_are_explained(tmp_path, text, cause):
    (tmp_path / "camera.yml").write_text(text)
    with pytest.raises(ArstageError, match=cause):
        read_lens(tmp_path / "camera.yml")


@pytest.mark.parametrize(
    ("name", "focal"),
    [
        ("calibration/camera_files/opencv_stereo_intrinsics.yml", 534.8),
        ("calibration/camera_files/opencv_tutorial.xml", 1544.7),
        ("calibration/camera_files/ros_camera_info.yaml", 1168.7),
        ("calibration/chessboard/left_intrinsics.yml", 535.9),
        ("markers/opencv_tutorial/tutorial_camera_params.yml", 628.2),
    ],
)
def test_other_peoples_camera_files(shared, name, focal):
    assert read_lens(shared / "real" / name).focal[0] == pytest.approx(focal, abs=0.1)
