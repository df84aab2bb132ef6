"""Tracking by edges and flow, beside ViSP. Needs g++ and Debian's libvisp-dev and visp-images-data."""

import csv
import shutil
import statistics
from pathlib import Path

import cv2
import numpy as np

from arstage.loop.poses_file import read_poses
from arstage.stage.lens_file import read_lens
from arstage.stage.mesh import Mesh, subdivide
from arstage.stage.set_file import read_pieces
from arstage.stage.stage import Stage
from benchmarks.harness import CLIPS, SHARED, arstage, new_show, print_scores, score, tool

VISP_IMAGES = Path("/usr/share/visp-images-data/ViSP-images")
QUICK = ("edge", "scanline=0", "step=10")
BEST = {"bare-painted": ("klt",), "bare-white-hand": ("edge",)}  # elsewhere the quick mode is ViSP's best
LIMITS = {"wrong": ("<=", 0), "median": ("<=", 0.25), "held": (">=", 0.99), "jitter": ("<=", 0.15)}
OWN_LIMITS = {
    "markers-closeup": LIMITS | {"median": ("<=", 0.45)},
    "bare-lookaway": {"wrong": ("<=", 0), "median": ("<=", 0.4), "held": (">=", 0.9), "gap": ("<=", 8)},
}
ROUGH = np.array([0.007, -0.007, 0.004, 0.05, 0.03, 0.1])  # puts the overlay about 10 px off


def start_flag(pose):
    return "--start", " ".join(map(str, pose.vector()))


def tracked(folder, clip, show=None, start=True):
    flags = start_flag(read_poses(clip / "truth.csv")[0].moved(ROUGH)) if start and clip.name.startswith("bare") else ()
    show = show or new_show(folder / "show.arstage", clip)
    arstage("track", show, "--source", clip / "video.mp4", "--out", folder / "poses.csv", *flags)
    return score(clip, folder / "poses.csv")


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def clips(report, folder):
    has_visp = Path("/usr/include/visp3").exists() or any(Path("/usr/include").glob("*/visp3"))
    if not (has_visp and shutil.which("g++")):
        print("Skipped: ViSP's side. Install g++ and libvisp-dev.")
        has_visp = False
    for clip in sorted(CLIPS.iterdir()):
        for mode in dict.fromkeys([BEST.get(clip.name, QUICK), QUICK]) if has_visp else ():
            tool("plain_visp.py", clip, folder / "visp.csv", *mode)
            print_scores(
                f"{clip.name}, ViSP {'quick' if mode == QUICK else mode[0]}", visp := score(clip, folder / "visp.csv")
            )
        print_scores(f"{clip.name}, arstage", ours := tracked(folder, clip))
        for name, (comparison, limit) in OWN_LIMITS.get(clip.name, LIMITS).items():
            report.check(name, ours[name], comparison, limit)
        if has_visp:
            report.check("time over ViSP's quick mode", ours["ms"] / visp["ms"], "<=", 1)


def first_pose(report, folder):
    bare = sorted(CLIPS.glob("bare-*"))
    for clip in bare:
        print_scores(f"{clip.name}, no --start", ours := tracked(folder, clip, start=False))
        rows = rows_of(folder / "poses.csv")
        first = next((number for number, row in enumerate(rows) if row["status"] != "lost"), len(rows))
        report.check("first frame locked", first, "<=", 29)
        report.check("seconds searched", sum(float(row["ms"]) for row in rows[: first + 1]) / 1000, "<=", 2)
        report.check("wrong", ours["wrong"], "<=", 0)
    for clip, other in zip(bare, bare[1:] + bare[:1], strict=True):
        show = new_show(
            folder / "wrong.arstage", clip, "--set", other / "set.obj", "--units", "m", "--up", "z", with_set=False
        )
        tracked(folder, clip, show)
        claimed = sum(row["status"] != "lost" for row in rows_of(folder / "poses.csv"))
        report.check(f"{clip.name} with the set of {other.name}: frames not lost", claimed, "<=", 0)


def heavy_set(report, folder):
    """The clip's set cut into 200,000 triangles, and roughened so that none of them is flat to its neighbour."""
    clip, lines, random, triangles = CLIPS / "bare-painted", [], np.random.default_rng(0), 0
    for piece in read_pieces(clip / "set.obj"):
        cut = subdivide(piece.mesh.triangles, 0.128)
        mesh = Mesh(cut.reshape(-1, 3), np.arange(3 * len(cut)).reshape(-1, 3)).welded()
        lines += [f"o {piece.name}", *(f"v {x} {y} {z}" for x, y, z in random.normal(mesh.vertices, 0.0003))]
        lines += [f"f {a} {b} {c}" for a, b, c in mesh.faces - len(mesh.vertices)]
        triangles += len(cut)
    (folder / "heavy.obj").write_text("\n".join(lines))
    show = new_show(
        folder / "heavy.arstage", clip, "--set", folder / "heavy.obj", "--units", "m", "--up", "z", with_set=False
    )
    means = []
    for label, which in (("as boxes", None), (f"as {triangles:,} triangles", show)):
        print_scores(f"{clip.name} {label}", ours := tracked(folder, clip, which))
        means.append(statistics.mean(float(row["ms"]) for row in rows_of(folder / "poses.csv")[1:]))
    report.check("triangles", triangles, ">=", 200_000)
    report.check("mean time after the first frame, over the boxes'", means[1] / means[0], "<=", 2)
    report.check("median", ours["median"], "<=", 0.25)


def real(report, folder):
    if not VISP_IMAGES.is_dir():
        print("Skipped: install Debian's visp-images-data.")
        return

    def run(name, pictures):
        data = SHARED / "data/visp" / name
        show, reference = new_show(folder / "show.arstage", data, "--scale", "1"), read_poses(data / "reference.csv")
        arstage(
            "track",
            show,
            "--source",
            pictures,
            "--out",
            folder / "poses.csv",
            "--start",
            (data / "init.txt").read_text(),
        )
        return data, [(pose, reference[number]) for number, pose in read_poses(folder / "poses.csv").items()]

    for number, path in enumerate(sorted(VISP_IMAGES.glob("mbt/cube/image*.pgm"))):
        cv2.imwrite(str(folder / path.name), cv2.imread(str(path), 0) * (not 100 <= number < 120))
    for label, pictures, wanted in (("", VISP_IMAGES / "mbt/cube", 218), (", 20 blacked out", folder, 198)):
        data, pairs = run("cube", pictures / "image%04d.pgm")
        lens, corners = (
            read_lens(data / "camera.yml"),
            Stage(1, 1, tuple(read_pieces(data / "set.obj"))).scenery.vertices,
        )
        apart = [
            np.linalg.norm(lens.project(a.apply(corners)) - lens.project(b.apply(corners)), axis=1).mean()
            for a, b in pairs
        ]
        report.check(f"cube{label}: frames within 3 px of ViSP's track", sum(px < 3 for px in apart), ">=", wanted)

    _, pairs = run("castle-simu", VISP_IMAGES / "mbt-depth/Castle-simu/Images/Image_%04d.pgm")
    report.check("castle: frames tracked", len(pairs), ">=", 40)
    report.check(
        "castle: median mm",
        1000 * np.median([np.linalg.norm(a.translation - b.translation) for a, b in pairs]),
        "<=",
        1.7,
    )
    report.check(
        "castle: median degrees",
        np.degrees(np.median([np.linalg.norm(a.step_to(b)[:3]) for a, b in pairs])),
        "<=",
        0.63,
    )
