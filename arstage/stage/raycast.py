"""Where rays meet a mesh. The cost grows with the logarithm of the number of triangles."""

import numpy as np

from arstage.base.arrays import Floats, Ints, Mask
from arstage.base.compiled import kernel
from arstage.stage.mesh import Mesh, subdivide

_LEAF = 4  # triangles


class RayCaster:
    """A bounding volume hierarchy: a complete binary tree in one array, split at medians. Faces are two-sided."""

    def __init__(self, mesh: Mesh) -> None:
        # Large faces are cut up, or their boxes would swell every node above them.
        triangles = subdivide(mesh.triangles, float(np.ptp(mesh.bounds, axis=0).max()) / 3)
        levels = max(int(np.ceil(np.log2(len(triangles) / _LEAF))), 0)
        order = np.linspace(0, len(triangles), _LEAF << levels, endpoint=False).astype(int)  # repeats fill the tree
        middles = triangles.mean(axis=1).T.astype(np.float32)
        for level in range(levels):
            nodes = order.reshape(1 << level, -1)
            places = middles[:, nodes]
            keys = places[np.ptp(places, axis=2).argmax(axis=0), np.arange(len(nodes))]
            order = np.take_along_axis(nodes, keys.argpartition(nodes.shape[1] // 2, axis=1), axis=1).ravel()
        triangles = triangles[order]
        leaves = triangles.reshape(-1, 3 * _LEAF, 3)
        tree = [np.stack([leaves.min(axis=1), leaves.max(axis=1)], axis=1)]
        while len(tree[0]) > 1:
            tree.insert(
                0,
                np.stack(
                    [np.minimum(tree[0][::2, 0], tree[0][1::2, 0]), np.maximum(tree[0][::2, 1], tree[0][1::2, 1])],
                    axis=1,
                ),
            )
        self._boxes = np.concatenate(tree)
        triangles[:, 1:] -= triangles[:, :1]
        self._triangles = triangles  # a corner and two sides
        normals = np.cross(triangles[:, 1], triangles[:, 2])
        self.normals: Floats = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)  # by face

    def cast(self, origin: Floats, directions: Floats, limit: float = np.inf) -> tuple[Floats, Ints]:
        """For each direction (N, 3), the multiple of it at the first hit, or `limit`; and the face, or -1."""
        return _cast(self._boxes, self._triangles, origin, np.ascontiguousarray(directions), limit)

    def visible(self, eye: Floats, points: Floats) -> Mask:
        """Which points on the mesh, (N, 3), nothing hides."""
        return self.cast(eye, points - eye, 0.998)[1] < 0


@kernel
def _cast(boxes: Floats, triangles: Floats, origin: Floats, directions: Floats, limit: float) -> tuple[Floats, Ints]:
    distances, faces, pending = np.empty(len(directions)), np.empty(len(directions), np.int64), np.empty(64, np.int64)
    first_leaf, start = len(boxes) // 2, (origin[0], origin[1], origin[2])
    for i in range(len(directions)):
        ray = (directions[i, 0], directions[i, 1], directions[i, 2])
        steepness = (1 / (ray[0] + 1e-30), 1 / (ray[1] + 1e-30), 1 / (ray[2] + 1e-30))
        nearest, face, waiting, pending[0] = limit, -1, 1, 0
        while waiting:
            waiting -= 1
            node, enters, leaves = pending[waiting], 0.0, nearest
            for axis in range(3):
                low = (boxes[node, 0, axis] - start[axis]) * steepness[axis]
                high = (boxes[node, 1, axis] - start[axis]) * steepness[axis]
                enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
            if enters > leaves * (1 + 1e-9):
                continue
            if node < first_leaf:
                pending[waiting], pending[waiting + 1], waiting = 2 * node + 2, 2 * node + 1, waiting + 2
                continue
            for candidate in range((node - first_leaf) * _LEAF, (node - first_leaf + 1) * _LEAF):
                distance = _hit(triangles, candidate, start, ray)
                if 0 < distance < nearest:
                    nearest, face = distance, candidate
        distances[i], faces[i] = nearest, face
    return distances, faces


@kernel
def _hit(triangles: Floats, face: int, start: tuple[float, float, float], ray: tuple[float, float, float]) -> float:
    """Möller and Trumbore's test. Zero for a miss."""
    ax, ay, az = triangles[face, 1, 0], triangles[face, 1, 1], triangles[face, 1, 2]
    bx, by, bz = triangles[face, 2, 0], triangles[face, 2, 1], triangles[face, 2, 2]
    sx, sy, sz = start[0] - triangles[face, 0, 0], start[1] - triangles[face, 0, 1], start[2] - triangles[face, 0, 2]
    px, py, pz = ray[1] * bz - ray[2] * by, ray[2] * bx - ray[0] * bz, ray[0] * by - ray[1] * bx
    qx, qy, qz = sy * az - sz * ay, sz * ax - sx * az, sx * ay - sy * ax
    scale = 1 / (ax * px + ay * py + az * pz)
    u, v = (sx * px + sy * py + sz * pz) * scale, (ray[0] * qx + ray[1] * qy + ray[2] * qz) * scale
    return (bx * qx + by * qy + bz * qz) * scale if u >= -1e-9 and v >= -1e-9 and u + v <= 1 + 1e-9 else 0.0
