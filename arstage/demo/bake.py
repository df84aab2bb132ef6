"""Paints and lights the model once, into one texture, so that filming it costs a lookup for each pixel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.compiled import kernel
from arstage.demo.model_box import Block
from arstage.stage.mesh import subdivide

_ATLAS_WIDTH, _GUTTER = 2048, 2
_LIGHT_SAMPLES_PER_M = 12
_LAMP = np.array([-0.39, -0.55, 0.74])  # the direction that figures are lit from too
_LAMP_RAYS, _ROOM_RAYS = 8, 24
_LAMP_COLOUR, _ROOM_COLOUR = np.array([0.48, 0.56, 0.62]), np.array([0.62, 0.6, 0.58])  # blue, green, red
# The faces that can be seen, as the corners of `Mesh.box` at their top left, top right and bottom left.
_FACES = {"top": (3, 7, 1), "front": (1, 5, 0), "left": (3, 1, 2), "right": (5, 7, 4), "back": (7, 3, 6)}


@dataclass(frozen=True, eq=False)
class BakedModel:
    atlas: Picture
    vertices: Floats  # three to a triangle: x, y, z, then the place in the atlas from 0 to 1


def bake(blocks: Sequence[Block]) -> BakedModel:
    faces = sorted(_painted_faces(blocks), key=lambda face: -face[1].shape[0])
    places, left, top, shelf = [], _ATLAS_WIDTH, 0, 0
    for _, picture in faces:
        rows, columns = np.add(picture.shape[:2], 2 * _GUTTER)
        if left + columns > _ATLAS_WIDTH:
            left, top, shelf = 0, top + shelf, rows
        places.append((left, top))
        left += columns
    atlas, parts = np.zeros((top + shelf, _ATLAS_WIDTH, 3), np.uint8), []
    for (corners, picture), (left, top) in zip(faces, places, strict=True):
        padded = cv2.copyMakeBorder(picture, *[_GUTTER] * 4, cv2.BORDER_REPLICATE)
        atlas[top : top + padded.shape[0], left : left + padded.shape[1]] = padded
        origin, sides = corners[0], corners[1:] - corners[0]
        quad = origin + np.array([(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]) @ sides
        # The lens bends only vertices, so the faces are cut small: finer for the model than for the table under it.
        points = subdivide(quad.reshape(2, 3, 3), 1.0 if np.abs(sides).max() < 15 else 3.0).reshape(-1, 3)
        shares = (points - origin) @ sides.T / (sides**2).sum(axis=1)
        texels = shares * picture.shape[1::-1] + (left + _GUTTER, top + _GUTTER)
        parts.append(np.column_stack([points, texels / atlas.shape[1::-1]]))
    triangles = np.concatenate(parts).reshape(-1, 3, 5)
    nearest_first = np.argsort(
        (triangles[..., 1] - 3 * (triangles[..., 2] > 0) + 30 * (triangles[..., 2] < 0)).mean(axis=1)
    )
    return BakedModel(atlas, triangles[nearest_first].reshape(-1, 5))


def _painted_faces(blocks: Sequence[Block]) -> Iterator[tuple[Floats, Picture]]:
    boxes = np.array([block.mesh.bounds for block in blocks])
    boxes = boxes[np.ptp(boxes, axis=1).min(axis=1) > 0.055]  # thin things cast no shadow worth having
    for block in blocks:
        for name, indices in _FACES.items():
            corners = block.mesh.vertices[list(indices)]
            size_m = np.linalg.norm(corners[1:] - corners[0], axis=1)
            ppm = block.pixels_per_m if name != "back" else 8
            columns, rows = np.maximum((size_m * ppm).round().astype(int), 1)
            picture = np.empty((rows, columns, 3), np.uint8)
            block.faces.get(name, block.finish)(picture, ppm)
            samples = np.maximum((size_m * min(_LIGHT_SAMPLES_PER_M, ppm / 4)).astype(int), 2)
            light = cv2.resize(_light_map(corners, samples, boxes), (columns, rows), interpolation=cv2.INTER_LINEAR)
            yield corners, (picture * light).clip(0, 255).astype(np.uint8)


def _light_map(corners: Floats, samples: Floats, boxes: Floats) -> Floats:
    """The factor for each sRGB colour: a soft lamp with its shadows, and the room's light where it can reach."""
    sides = corners[1:] - corners[0]
    normal = np.cross(sides[1], sides[0])
    frame = np.array([*sides, normal])
    frame /= np.linalg.norm(frame, axis=1, keepdims=True)
    shares = (np.indices((samples[1], samples[0]))[::-1].reshape(2, -1).T + 0.5) / samples
    points, random = corners[0] + shares @ sides + 0.01 * frame[2], np.random.default_rng(0)
    # Points spread over a disc and lifted to the hemisphere come weighted by their cosine.
    radii = np.sqrt((np.arange(_ROOM_RAYS) + 0.5) / _ROOM_RAYS)
    angles = 2.39996 * np.arange(_ROOM_RAYS) + random.uniform(0, 2 * np.pi, (len(points), 1))
    to_room = np.stack(
        np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), np.sqrt(1 - radii**2)), axis=2
    )
    room = _openness(points, to_room @ frame, boxes, 2.5)
    lamp = _openness(points, _LAMP + random.normal(0, 0.07, (len(points), _LAMP_RAYS, 3)), boxes, 1e3)
    light = np.outer(lamp * max(frame[2] @ _LAMP, 0), _LAMP_COLOUR) + np.outer(0.1 + 0.9 * room**1.5, _ROOM_COLOUR)
    return np.sqrt(cv2.GaussianBlur(light.reshape(samples[1], samples[0], 3), (0, 0), 0.9)).astype(np.float32)


@kernel
def _openness(points: Floats, rays: Floats, boxes: Floats, reach: float) -> Floats:
    """For each point, the share of its rays that meet no box within `reach`."""
    shares = np.ones(len(points))
    for i in range(len(points)):
        for ray in rays[i]:
            steepness = (1 / ray[0], 1 / ray[1], 1 / ray[2])
            for box in range(len(boxes)):
                enters, leaves = 0.0, reach
                for axis in range(3):
                    low = (boxes[box, 0, axis] - points[i, axis]) * steepness[axis]
                    high = (boxes[box, 1, axis] - points[i, axis]) * steepness[axis]
                    enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
                if enters < leaves:
                    shares[i] -= 1 / rays.shape[1]
                    break
    return np.maximum(shares, 0.0)
