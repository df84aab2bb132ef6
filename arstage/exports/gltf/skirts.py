"""A skirt's drape as morph targets. Bones alone would split it between the legs, and let the knees through."""

from collections.abc import Callable, Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.exports.gltf.body import Body, Target
from arstage.figures.rig.pose import BodyPose

_MOST_SHAPES, _CLOSE_ENOUGH_M = 24, 0.002  # as the root of a mean square, over the cloth in its worst frame
_MOST_STUDIED = 400  # frames
_STIFFNESS = 0.02  # under a fully bent knee a blend of two bones is nearly flat, and cannot be undone exactly


def drape_targets(body: Body, pose_at: Callable[[float], BodyPose], times_s: Sequence[float]) -> list[Target]:
    """The principal components of what the bones miss. Blender allows no weight below 0, so each makes two targets."""
    missed = np.array([_missed(body, pose_at(time_s)).astype(np.float32) for time_s in times_s])
    # Taken evenly along the changes of shape, not along time, so that one curtsy in a long act is not lost.
    changed = np.cumsum(np.linalg.norm(np.diff(missed, axis=0, prepend=np.float32(0)), axis=1))
    studied = missed[np.unique(np.searchsorted(changed, np.linspace(0, changed[-1], _MOST_STUDIED)))]
    shapes = np.linalg.svd(studied, full_matrices=False)[2][:_MOST_SHAPES]
    cloth, left, targets = body.skin.cloth.vertices, (missed**2).sum(axis=1), list[Target]()
    for shape, amounts in zip(shapes, shapes @ missed.T, strict=True):
        if left.max() < len(cloth) * _CLOSE_ENOUGH_M**2:
            break
        left -= amounts**2
        for furthest in (max(amounts.max(), 0), min(amounts.min(), 0)):
            if furthest:
                offsets = np.zeros_like(body.points)
                offsets[cloth] = furthest * shape.reshape(-1, 3)
                targets.append(Target(f"drape {len(targets) + 1}", offsets, np.maximum(amounts / furthest, 0)))
    return targets


def _missed(body: Body, pose: BodyPose) -> Floats:
    """How far the cloth must be moved at rest, for glTF's blend of bones to bring it to where it hangs."""
    skin, cloth = body.skin, body.skin.cloth.vertices
    segments, second = skin.segments[cloth], skin.shares[cloth, None]
    shifts = pose.joints - np.einsum("sij,sj->si", pose.rotations, body.joints)
    blend = (
        pose.rotations[segments[:, 0]] * (1 - second[..., None]) + pose.rotations[segments[:, 1]] * second[..., None]
    )
    shift = shifts[segments[:, 0]] * (1 - second) + shifts[segments[:, 1]] * second
    gap = (skin.posed(pose)[cloth] - shift)[..., None] - blend @ body.points[cloth, :, None]
    back = blend.transpose(0, 2, 1)
    return (1 + _STIFFNESS) * np.linalg.solve(back @ blend + _STIFFNESS * np.eye(3), back @ gap).ravel()
