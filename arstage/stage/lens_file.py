"""Camera files: OpenCV's YAML and XML, and ROS's YAML, in; OpenCV's YAML out."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import cv2
import numpy as np
import yaml

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.base.files import read_text, save_atomically
from arstage.stage.lens import Lens

LIMIT_MB = 1
_MATRIX_KEYS = ("cameramatrix", "k", "m1", "mtx", "intrinsic")  # lower case, without underscores
_DISTORTION_KEYS = ("distortioncoefficients", "distcoeffs", "distcoeff", "d", "d1", "dist", "distortion")


def read_lens(path: Path) -> Lens:
    text = read_text(path, "camera file", LIMIT_MB)
    try:
        return _lens_from(_parse(text))
    except (yaml.YAMLError, ElementTree.ParseError, RecursionError):
        problem = "it is not OpenCV's YAML or XML, or it is damaged"
    except ValueError as error:
        problem = str(error)
    raise ArstageError(
        f"Cannot use the camera file {path}: {problem}. It needs image_width, image_height, camera_matrix "
        "and distortion_coefficients, as OpenCV's calibration writes them."
    )


def is_opencv_xml(path: Path) -> bool:
    """A play may be XML too."""
    try:
        return "<opencv_storage" in read_text(path, "camera file", LIMIT_MB)
    except ArstageError:
        return False


def write_lens(path: Path, lens: Lens) -> None:
    store = cv2.FileStorage(".yml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    store.write("image_width", lens.width)
    store.write("image_height", lens.height)
    store.write("camera_matrix", lens.matrix)
    store.write("distortion_coefficients", np.array([lens.distortion[: 8 if any(lens.distortion[5:]) else 5]]))
    save_atomically(path, store.releaseAndGetString().encode())


def _parse(text: str) -> dict[str, Any]:
    """The top-level entries. OpenCV's own reader is not used: it refuses ROS's files, and most edited ones."""
    text = text.replace("\xa0", " ").strip()
    if text.startswith("<") and "<!DOCTYPE" not in text:
        entries = {node.tag: node.findtext("data", node.text or "").split() for node in ElementTree.fromstring(text)}
    else:
        lines = [line for line in text.split("\n") if not line.strip().startswith(("%", "---", "```"))]
        indent = next((len(line) - len(line.lstrip(" ")) for line in lines if re.match(r" +\w", line)), 3)
        lines = [line.expandtabs(indent) for line in lines]
        # Plain lists of numbers under a heading, as scripts print them, lack only the indent to be YAML.
        lines = [f" {line}" if re.fullmatch(r"-?[0-9][-+0-9.eE ]*", line) else line for line in lines]
        # The base loader makes only strings, lists and dictionaries, and passes over OpenCV's tags.
        entries = yaml.load("\n".join(lines), yaml.BaseLoader)
    if not isinstance(entries, dict):
        raise yaml.YAMLError
    return {key.lower().replace("_", ""): value for key, value in entries.items()}


def _numbers(entry: Any) -> Floats:
    """From numbers with spaces between, a list, a list of rows, or a matrix with its `data`. NaN for anything else."""
    if isinstance(entry, dict):
        entry = {key.lower(): value for key, value in entry.items()}.get("data")
    if isinstance(entry, str):
        entry = entry.split()
    rows = entry[:20] if isinstance(entry, list) else [entry]
    try:
        return np.array([float(cell) for row in rows for cell in (row[:20] if isinstance(row, list) else [row])])
    except (TypeError, ValueError):
        return np.array([np.nan])


def _lens_from(entries: dict[str, Any]) -> Lens:
    def numbers(*keys: str) -> Floats | None:
        return next((_numbers(entries[key]) for key in keys if key in entries), None)

    matrix, distortion = numbers(*_MATRIX_KEYS), numbers(*_DISTORTION_KEYS)
    if matrix is None or distortion is None:
        raise ValueError(f"it has no {'camera_matrix' if matrix is None else 'distortion_coefficients'}")
    if matrix.size != 9 or not np.isfinite(matrix).all() or min(matrix[0], matrix[4]) <= 1 or matrix[6:8].any():
        raise ValueError("its camera_matrix is not nine numbers in the order fx 0 cx 0 fy cy 0 0 1")
    if distortion.size not in (0, 4, 5, 8, 12, 14) or not np.isfinite(distortion).all():
        raise ValueError("its distortion_coefficients are not 4, 5 or 8 numbers")
    fisheye = numbers("fisheyemodel")
    if distortion[8:].any() or np.any(fisheye) or entries.get("distortionmodel") in ("equidistant", "fisheye"):
        raise ValueError("it uses a fisheye, thin-prism or tilted lens model, and only the standard one is supported")
    width, height, size = numbers("imagewidth"), numbers("imageheight"), None
    if width is not None and height is not None:
        if not all(side.size == 1 and 16 <= side[0] <= 20_000 for side in (width, height)):
            raise ValueError("its image_width and image_height are not a picture's size in pixels")
        size = (int(width[0]), int(height[0]))
    fx, _, cx, _, fy, cy = matrix[:6].tolist()
    return Lens(size, (fx, fy), (cx, cy), tuple(np.append(distortion, np.zeros(8))[:8].tolist()))
