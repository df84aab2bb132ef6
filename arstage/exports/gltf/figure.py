"""One character in a glTF scene: an armature, its skinned meshes, and their keys."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from arstage.base.arrays import Floats, Mask
from arstage.exports.gltf import keys
from arstage.exports.gltf.body import Body, Target
from arstage.exports.gltf.document import Document, in_gltf, quaternions
from arstage.exports.gltf.skirts import drape_targets
from arstage.figures.looks.skin import Morph
from arstage.figures.rig.parameters import INDEX
from arstage.figures.rig.pose import BodyPose
from arstage.figures.rig.skeleton import PARENTS, SEGMENTS, both

PoseAt = Callable[[float], BodyPose]

_LEGS = [0, *both("thigh"), *both("shin")]  # and the pelvis. An error in these would make a foot slide
_ABOVE_THE_LEGS_DEG, _DRAPE_DEG = 0.3, 0.7
_SHAPE_M = {"head": 0.0007, "body": 0.002, "skirt": 0.003}  # how far one target may stray for a key that is left out
_FRAMES_AT_ONCE = 300


def add_figure(document: Document, body: Body, pose_at: PoseAt, times_s: Floats, is_on: Mask) -> None:
    """`is_on` says at which of those times it is on stage."""
    on_s = times_s[is_on]
    places, turns, weights = _sampled(body, pose_at, on_s)
    bones, skin = _add_armature(document, body)
    keys.key_presence(document, bones[0], times_s, is_on)
    keys.key_places(document, bones[0], on_s, places)
    for segment, bone in enumerate(bones):
        keys.key_turns(
            document, bone, on_s, turns[:, segment], keys.TURN_DEG if segment in _LEGS else _ABOVE_THE_LEGS_DEG
        )
    morphs = [
        Target(_name(morph, body.skin.morphs[:at]), body.offsets(morph) * most, column / most)
        for at, (morph, column) in enumerate(zip(body.skin.morphs, weights.T, strict=True))
        if (most := max(column.max(), 1.0)) and column.any()
    ]
    for part, faces in body.parts().items():
        own = body.vertices_of(faces)
        targets, keyed_s = [target for target in morphs if target.offsets[own].any()], on_s
        if part == "skirt":  # draping is slow, and is needed only as the legs move
            legs = np.hstack([keys.unflipped(turns[:, segment]) for segment in _LEGS])
            kept = keys.needed(on_s, legs, math.radians(_DRAPE_DEG) / 2)
            targets, keyed_s = [target._replace(weights=target.weights[kept]) for target in targets], on_s[kept]
            targets += drape_targets(body, pose_at, keyed_s.tolist())
        mesh = body.add_mesh(document, part, faces, targets)
        node = document.add("nodes", name=f"{body.name} {part}", mesh=mesh, skin=skin)
        if targets:
            reach_m = np.array([np.abs(target.offsets[own]).max() for target in targets])
            amounts = np.column_stack([target.weights for target in targets])
            keys.key_weights(document, node, keyed_s, amounts, _SHAPE_M[part] / reach_m)


def _sampled(body: Body, pose_at: PoseAt, times_s: Floats) -> tuple[Floats, Floats, Floats]:
    """In each frame: the pelvis's place, each segment's turn on its parent, and each morph's weight."""
    morphs = body.skin.morphs
    places, turns = np.empty((len(times_s), 3)), np.empty((len(times_s), len(SEGMENTS), 4), np.float32)
    weights = np.empty((len(times_s), len(morphs)), np.float32)
    for first in range(0, len(times_s), _FRAMES_AT_ONCE):
        rows = slice(first, first + _FRAMES_AT_ONCE)
        poses = [pose_at(time_s) for time_s in times_s[rows].tolist()]
        rotations, values = np.array([pose.rotations for pose in poses]), np.array([pose.values for pose in poses])
        rotations[:, 1:] = rotations[:, PARENTS[1:]].swapaxes(2, 3) @ rotations[:, 1:]
        places[rows], turns[rows] = in_gltf([pose.joints[0] for pose in poses]), quaternions(rotations)
        for column, morph in enumerate(morphs):
            also = values[:, INDEX[morph.also]] if morph.also else 1
            weights[rows, column] = np.maximum(values[:, INDEX[morph.parameter]] / morph.full * also, 0)
    return places, turns, weights


def _add_armature(document: Document, body: Body) -> tuple[list[int], int]:
    """Returns each segment's node, and the skin."""
    joints, first = in_gltf(body.joints), len(document.lists["nodes"])
    bones = [
        document.add(
            "nodes",
            name=name,
            translation=(joints[at] - joints[PARENTS[at]] * bool(at)).tolist(),
            children=(first + np.flatnonzero(at == PARENTS)).tolist(),
        )
        for name, at in SEGMENTS.items()
    ]
    unbinding = np.tile(np.eye(4, dtype=np.float32), (len(bones), 1, 1))
    unbinding[:, 3, :3] = -joints  # glTF's matrices go column by column
    root = document.add("nodes", name=body.name, children=bones[:1])
    matrices = document.accessor(unbinding)
    return bones, document.add("skins", name=body.name, joints=bones, skeleton=root, inverseBindMatrices=matrices)


def _name(morph: Morph, earlier: Sequence[Morph]) -> str:
    """One parameter may drive several: the two ways that eyes turn, or the fingers and the thumb."""
    twins = sum((other.parameter, other.also) == (morph.parameter, morph.also) for other in earlier)
    return morph.parameter + f" {twins + 1}" * bool(twins) + (f" with {morph.also}" if morph.also else "")
