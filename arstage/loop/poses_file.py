"""The poses file: `frame,time,status,rx,ry,rz,tx,ty,tz,ms`."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path

from arstage.base.errors import ArstageError
from arstage.base.files import read_text
from arstage.stage.pose import Pose
from arstage.tracking.fix import LOST, Fix

LIMIT_MB = 200
POSE_COLUMNS = ("rx", "ry", "rz", "tx", "ty", "tz")
HEADER = ",".join(("frame", "time", "status", *POSE_COLUMNS, "ms"))


def pose_row(number: int, time_s: float, fix: Fix, milliseconds: float) -> str:
    pose = [f"{value:.7f}" for value in fix.pose.vector()] if fix.pose else [""] * 6
    return ",".join((str(number), f"{time_s:.4f}", fix.status, *pose, f"{milliseconds:.2f}"))


def parse_pose(fields: Sequence[str]) -> Pose:
    """From six numbers as text. Raises ValueError."""
    numbers = [float(field) for field in fields]
    if len(numbers) != 6 or not all(math.isfinite(number) and abs(number) < 1e6 for number in numbers):
        raise ValueError("a pose is six numbers")
    return Pose.from_vector(numbers)


def read_poses(path: Path) -> dict[int, Pose]:
    """By frame number. It may have been through a spreadsheet: the columns may be in any order, under a title."""
    lines = read_text(path, "poses file", LIMIT_MB).replace("\N{MINUS SIGN}", "-").split("\n")
    needed = ("frame", *POSE_COLUMNS)
    for first, line in enumerate(lines[:20]):
        delimiter = max(",;\t", key=line.count)
        names = [name.strip('" \xa0').lower() for name in line.split(delimiter)]
        if set(needed) <= set(names):
            return _poses_in(path, lines, first + 1, names, delimiter)
    raise ArstageError(
        f"{path} is not a poses file: it needs the columns {', '.join(needed)}, as 'arstage track' writes."
    )


def _poses_in(path: Path, lines: list[str], first: int, names: list[str], delimiter: str) -> dict[int, Pose]:
    poses, seen = {}, set()
    for number, line in enumerate(lines[first:], first + 1):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
            if not any(cells):
                continue
            row = dict(zip(names, cells, strict=False))
            frame = float(row["frame"].replace(",", "."))
            if not frame.is_integer() or frame < 0 or frame in seen:
                raise ValueError
            seen.add(frame)
            if row.get("status", "").lower() != LOST and any(row[name] for name in POSE_COLUMNS):
                poses[int(frame)] = parse_pose([row[name].replace(",", ".") for name in POSE_COLUMNS])
        except (ValueError, KeyError, csv.Error):
            raise ArstageError(
                f"Cannot use line {number} of {path}. Each row needs a frame number of its own, and six numbers "
                "for the pose or the status 'lost'."
            ) from None
    return poses
