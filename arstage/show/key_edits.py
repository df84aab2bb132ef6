"""Edits of one keyed motion. Each returns a new one, which `put_motion` puts in the show."""

from typing import Any

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.show.motions import Motion
from arstage.show.pose_keys import LONGEST_S, SAME_TIME_S, AttachedLaw, PoseKey, Shape, named


def key_at(motion: Motion, time_s: float) -> int | None:
    return next((at for at, key in enumerate(motion.poses) if abs(key.time_s - time_s) < SAME_TIME_S), None)


def with_pose(motion: Motion, time_s: float, values: Floats) -> Motion:
    """In the key at that time, or else in a new one."""
    if (index := key_at(motion, time_s)) is not None:
        return _with_key(motion, index, values=named(values))
    keys = *motion.poses, PoseKey(time_s=round(time_s, 4), values=named(values))
    return motion.changed(poses=sorted(keys, key=lambda key: key.time_s))


def without_key(motion: Motion, index: int) -> Motion:
    if len(motion.poses) == 1:
        raise ArstageError("A phrase needs at least one key.")
    return motion.changed(poses=motion.poses[:index] + motion.poses[index + 1 :])


def retimed(motion: Motion, index: int, time_s: float, with_later: bool = False) -> Motion:
    """A key stays where it is rather than meet or pass another. `with_later` takes along those that follow it."""
    keys, shift_s = motion.poses, time_s - motion.poses[index].time_s
    stop = len(keys) if with_later else index + 1
    earliest_s = keys[index - 1].time_s + 2 * SAME_TIME_S if index else 0.0
    latest_s = keys[stop].time_s - 2 * SAME_TIME_S if stop < len(keys) else LONGEST_S
    if time_s < earliest_s or keys[stop - 1].time_s + shift_s > latest_s:
        return motion
    shifted = (key.changed(time_s=round(key.time_s + shift_s, 4)) for key in keys[index:stop])
    return motion.changed(poses=(*keys[:index], *shifted, *keys[stop:]))


def with_shape(motion: Motion, index: int, shape: Shape, parameter: str | None = None) -> Motion:
    """Of one curve at a key, or else of all."""
    if parameter is None:
        return _with_key(motion, index, shape=shape, shapes={})
    return _with_key(motion, index, shapes=motion.poses[index].shapes | {parameter: shape})


def with_law(motion: Motion, index: int, law: AttachedLaw | None) -> Motion:
    """An index past the last adds it, and None takes one away."""
    return motion.changed(laws=(*motion.laws[:index], *([law] if law else []), *motion.laws[index + 1 :]))


def _with_key(motion: Motion, index: int, **fields: Any) -> Motion:
    return motion.changed(
        poses=(*motion.poses[:index], motion.poses[index].changed(**fields), *motion.poses[index + 1 :])
    )
