"""A .glb file being put together. glTF has y up and looks from +z, so the stage's (x, y, z) is its (x, z, -y)."""

import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from arstage import __version__
from arstage.base.arrays import Floats, Ints
from arstage.base.errors import ArstageError
from arstage.stage.mesh import Mesh

GLTF_FROM_STAGE = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
_COMPONENTS = {"uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963
_MOST_BYTES = 2**32 - 1


def in_gltf(points: ArrayLike) -> Floats:
    return np.asarray(points) @ GLTF_FROM_STAGE.T


def quaternions(rotations: Floats) -> Floats:
    """(..., 3, 3) about the stage's axes, as (..., 4) about glTF's: x, y, z, w."""
    x, y, z, w = Rotation.from_matrix(rotations.reshape(-1, 3, 3)).as_quat().T
    return np.column_stack([x, z, -y, w]).reshape(*rotations.shape[:-2], 4)


def linear(srgb: ArrayLike) -> Floats:
    levels = np.clip(srgb, 0, 1)
    return np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)


class Document:
    def __init__(self, title: str) -> None:
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._title, self._data = title, bytearray()
        self._channels: list[dict[str, Any]] = []
        self._samplers: list[dict[str, Any]] = []

    def add(self, kind: str, **fields: Any) -> int:
        """To one of glTF's lists, such as `nodes`. Empty fields are left out, as glTF requires. Returns its number."""
        self.lists[kind].append({name: value for name, value in fields.items() if value not in (None, [], {})})
        return len(self.lists[kind]) - 1

    def accessor(self, rows: NDArray, target: int | None = None, normalized: bool = False, bounds: bool = False) -> int:
        rows = rows.reshape(len(rows), -1)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self._data), byteLength=rows.nbytes, target=target)
        self._data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return self.add(
            "accessors",
            bufferView=view,
            componentType=_COMPONENTS[rows.dtype.name],
            count=len(rows),
            type=_TYPES[rows.shape[1]],
            normalized=normalized or None,
            min=rows.min(axis=0).tolist() if bounds else None,
            max=rows.max(axis=0).tolist() if bounds else None,
        )

    def attribute(self, rows: NDArray) -> int:
        return self.accessor(rows, _VERTICES)

    def positions(self, on_stage: Floats) -> int:
        return self.accessor(in_gltf(on_stage).astype(np.float32), _VERTICES, bounds=True)

    def indices(self, faces: Ints) -> int:
        return self.accessor(faces.ravel().astype(np.uint16 if faces.max() < 0xFFFF else np.uint32), _INDICES)

    def material(self, name: str, srgb: ArrayLike, two_sided: bool = False) -> int:
        matt = {"baseColorFactor": [*linear(srgb).tolist(), 1], "metallicFactor": 0, "roughnessFactor": 0.9}
        return self.add("materials", name=name, pbrMetallicRoughness=matt, doubleSided=two_sided)

    def solid(self, name: str, mesh: Mesh, material: int) -> int:
        """A node. It has no normals, so it is shaded flat."""
        attributes = {"POSITION": self.positions(mesh.vertices)}
        primitive = {"attributes": attributes, "indices": self.indices(mesh.faces), "material": material}
        return self.add("nodes", name=name, mesh=self.add("meshes", name=name, primitives=[primitive]))

    def channel(self, node: int, path: str, times_s: Floats, values: NDArray, interpolation: str) -> None:
        """Whole numbers stand for fractions of their type's range. Every channel is in the one animation."""
        times = self.accessor(times_s.astype(np.float32), bounds=True)
        output = self.accessor(values, normalized=values.dtype.kind != "f")
        self._channels.append({"sampler": len(self._samplers), "target": {"node": node, "path": path}})
        self._samplers.append({"input": times, "output": output, "interpolation": interpolation})

    def packed(self) -> bytes:
        nodes = self.lists["nodes"]
        children = {child for node in nodes for child in node.get("children", ())}
        tree = {
            "asset": {"version": "2.0", "generator": f"arstage {__version__}"},
            "scene": 0,
            "scenes": [{"name": self._title, "nodes": [at for at in range(len(nodes)) if at not in children]}],
            "buffers": [{"byteLength": len(self._data)}],
            **self.lists,
        }
        if self._channels:
            tree["animations"] = [{"name": self._title, "channels": self._channels, "samplers": self._samplers}]
        text = json.dumps(tree, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        if (length := 28 + len(text) + len(self._data)) > _MOST_BYTES:
            raise ArstageError("This scene is over the 4 GB that a .glb file can hold. Export fewer of its lines.")
        header = struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON")
        return b"".join([header, text, struct.pack("<I4s", len(self._data), b"BIN"), self._data])
