"""Camera files: OpenCV's YAML and XML, and ROS's YAML, in; OpenCV's YAML out."""

import re
from pathlib import Path

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.files import read_text, save_atomically
from arstage.stage.lens import Lens

LIMIT_MB = 5
_MOST_NESTING = 50  # OpenCV's parser recurses, and has no limit of its own
_MATRIX_KEYS = ("cameramatrix", "k", "m1", "mtx")  # lower case, without underscores
_DISTORTION_KEYS = ("distortioncoefficients", "distcoeffs", "distcoeff", "d", "d1", "dist")


def read_lens(path: Path) -> Lens:
    text = read_text(path, "camera file", LIMIT_MB)
    try:
        return _lens_from(_parse(text))
    except (cv2.error, SystemError):  # the bindings wrap a constructor's error in SystemError
        problem = "it is not OpenCV's YAML or XML, or it is damaged"
    except ValueError as error:
        problem = str(error)
    raise ArstageError(
        f"Cannot use the camera file {path}: {problem}. It needs image_width, image_height, camera_matrix "
        "and distortion_coefficients, as OpenCV's calibration writes them."
    )


def write_lens(path: Path, lens: Lens) -> None:
    store = cv2.FileStorage(".yml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    store.write("image_width", lens.width)
    store.write("image_height", lens.height)
    store.write("camera_matrix", lens.matrix)
    store.write("distortion_coefficients", np.array([lens.distortion[: 8 if any(lens.distortion[5:]) else 5]]))
    save_atomically(path, store.releaseAndGetString().encode())


def _parse(text: str) -> dict[str, Floats | str]:
    """The top-level entries, each as its numbers or its text."""
    text = text.replace("\xa0", " ").strip()
    brackets = re.findall(r"[\[{]|<\w|[\]}]|</|/>", text)
    depth = np.cumsum([-1 if bracket in ("]", "}", "</", "/>") else 1 for bracket in brackets])
    if depth.max(initial=0) > _MOST_NESTING or re.search(r"(- *){50}|(\w+: *){50}", text):
        raise ValueError("its entries are nested too deeply")
    if not text.startswith(("<", "{")):  # give every YAML file the header that all OpenCV versions accept
        lines = [line.expandtabs(3) for line in text.split("\n") if not line.startswith(("%", "---"))]
        text = "\n".join(["%YAML:1.0", "---", *lines])
    store = cv2.FileStorage(text + "\n", cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    keys = store.root().keys()
    nodes = {key.lower().replace("_", ""): store.getNode(key) for key in keys}
    return {key: node.string() if node.isString() else np.array(_numbers(node)) for key, node in nodes.items()}


def _numbers(node: cv2.FileNode) -> list[float]:
    if node.isMap():
        return _numbers(node.getNode("data"))
    if node.isSeq():
        return [number for index in range(node.size()) for number in _numbers(node.at(index))]
    return [node.real() if node.isReal() or node.isInt() else np.nan]


def _lens_from(entries: dict[str, Floats | str]) -> Lens:
    def numbers(*keys: str) -> Floats | None:
        value = next((entries[key] for key in keys if key in entries), None)
        return np.array([np.nan]) if isinstance(value, str) else value

    matrix, distortion = numbers(*_MATRIX_KEYS), numbers(*_DISTORTION_KEYS)
    if matrix is None or distortion is None:
        raise ValueError(f"it has no {'camera_matrix' if matrix is None else 'distortion_coefficients'}")
    if matrix.size != 9 or not np.isfinite(matrix).all() or min(matrix[0], matrix[4]) <= 1 or matrix[6:8].any():
        raise ValueError("its camera_matrix is not nine numbers in the order fx 0 cx 0 fy cy 0 0 1")
    if distortion.size not in (0, 4, 5, 8, 12, 14) or not np.isfinite(distortion).all():
        raise ValueError("its distortion_coefficients are not 4, 5 or 8 numbers")
    fisheye = numbers("fisheyemodel")
    if distortion[8:].any() or np.any(fisheye) or str(entries.get("distortionmodel")) in ("equidistant", "fisheye"):
        raise ValueError("it uses a fisheye, thin-prism or tilted lens model, and only the standard one is supported")
    width, height, size = numbers("imagewidth"), numbers("imageheight"), None
    if width is not None and height is not None:
        if not all(side.size == 1 and 16 <= side[0] <= 20_000 for side in (width, height)):
            raise ValueError("its image_width and image_height are not a picture's size in pixels")
        size = (int(width[0]), int(height[0]))
    fx, _, cx, _, fy, cy = matrix[:6].tolist()
    return Lens(size, (fx, fy), (cx, cy), tuple(np.append(distortion, np.zeros(8))[:8].tolist()))
