"""What a BVH file holds, in its own units and axes, and where that puts its joints."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats, Ints
from arstage.base.errors import ArstageError


@dataclass(frozen=True)
class Joint:
    """An End Site is a joint with no name and no channels. Each channel is an axis (0 to 2) and a column."""

    name: str
    parent: int  # earlier in the list, or -1
    line: int
    offset: tuple[float, ...]
    shifts: tuple[tuple[int, int], ...] = ()
    turns: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Capture:
    file_name: str
    joints: list[Joint]
    frame_s: float
    motion: Floats  # (frames, columns)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.joints]
        for index, joint in enumerate(self.joints):
            if joint.parent >= 0:
                children[joint.parent].append(index)
        return children

    @cached_property
    def offsets(self) -> Floats:
        """From each joint's parent, in that parent's frame. Where position channels move a joint, its usual place."""
        offsets = np.array([joint.offset for joint in self.joints])
        for index, joint in enumerate(self.joints):
            if joint.shifts:
                offsets[index] = np.median(self._shifted(joint), axis=0)
        return offsets

    @cached_property
    def rest(self) -> Floats:
        """Where the joints are with no rotation."""
        return self._summed_from_root(self.offsets)

    @cached_property
    def distances(self) -> Floats:
        """From the root to each joint, along the bones."""
        return self._summed_from_root(np.linalg.norm(self.offsets, axis=1))

    def span(self, one: int, other: int) -> float:
        return float(np.linalg.norm(self.rest[one] - self.rest[other]))

    def path_to(self, joint: int) -> list[int]:
        """From the root."""
        path = [joint]
        while (parent := self.joints[path[-1]].parent) >= 0:
            path.append(parent)
        return path[::-1]

    def fork(self, one: int, other: int) -> int:
        """The last joint that both hang from."""
        return max(set(self.path_to(one)) & set(self.path_to(other)), default=0)

    def between(self, above: int, joint: int) -> list[int]:
        """The path to `joint` from where it leaves the path to `above`."""
        shared = set(self.path_to(above))
        return [index for index in self.path_to(joint) if index not in shared]

    def below(self, joint: int) -> list[int]:
        """That joint and all that hang from it, parents first."""
        found = [joint]
        for index in found:
            found.extend(self.children[index])
        return found

    def tip(self, joint: int) -> int:
        """The farthest end of all that hangs from it."""
        return max(self.below(joint), key=lambda index: (self.distances[index], index))

    def played(self, frames: Ints) -> tuple[Floats, Floats]:
        """In those frames: rotations (joints, frames, 3, 3) and places (joints, frames, 3) in the file's world."""
        angles = np.radians(self.motion[frames])
        turns = np.empty((len(self.joints), len(frames), 3, 3))
        places = np.empty((len(self.joints), len(frames), 3))
        for index, joint in enumerate(self.joints):
            turn, place = (turns[joint.parent], places[joint.parent]) if joint.parent >= 0 else (np.eye(3), 0)
            offset = self._shifted(joint)[frames] if joint.shifts else self.offsets[index]
            places[index] = place + (turn @ offset[..., None])[..., 0]
            for axis, column in joint.turns:
                turn = (
                    turn
                    @ scipy.spatial.transform.Rotation.from_rotvec(
                        np.outer(angles[:, column], np.eye(3)[axis])
                    ).as_matrix()
                )
            turns[index] = turn
        return turns, places

    def not_human(self, joint: int, cause: str) -> ArstageError:
        return fault(
            self.file_name,
            self.joints[joint].line,
            f"the skeleton is not human: {cause}. Use a capture of one person, with two arms and two legs",
        )

    def _shifted(self, joint: Joint) -> Floats:
        """Most programs write a joint's whole offset in its position channels, and some only its change."""
        axes, columns = map(list, zip(*joint.shifts, strict=True))
        offsets, given = np.tile(joint.offset, (len(self.motion), 1)), self.motion[:, columns]
        whole = joint.parent < 0 or np.linalg.norm(given[0] - offsets[0, axes]) < np.linalg.norm(given[0])
        offsets[:, axes] = given if whole else offsets[:, axes] + given
        return offsets

    def _summed_from_root(self, steps: Floats) -> Floats:
        sums = np.zeros_like(steps)
        for index, joint in enumerate(self.joints):
            if joint.parent >= 0:
                sums[index] = sums[joint.parent] + steps[index]
        return sums


def fault(file_name: str, line: int, cause_and_remedy: str) -> ArstageError:
    return ArstageError(f"{file_name}, line {line}: {cause_and_remedy}.")
