"""`arstage track` beside the baselines, scored against true poses."""

import csv

from benchmarks.harness import CLIPS, SHARED, arstage, new_show, print_scores, score, tool

MARKER_LIMITS = {
    "markers-handheld": (("held", ">=", 1), ("median", "<=", 0.25), ("jitter", "<=", 0.12)),
    "markers-tripod-hand": (("held", ">=", 0.99), ("jitter", "<=", 0.08)),
}


def markers(report, folder):
    poses = folder / "poses.csv"
    for clip in sorted(CLIPS.glob("markers-*")):
        tool("plain_aruco.py", clip, poses)
        print_scores(f"{clip.name}, plain ArUco", baseline := score(clip, poses))
        show = new_show(folder / "show.arstage", clip, with_set=False)
        arstage("track", show, "--source", clip / "video.mp4", "--out", poses)
        print_scores(f"{clip.name}, arstage with no set", ours := score(clip, poses))
        for name, comparison, limit in (*MARKER_LIMITS.get(clip.name, ()), ("wrong", "<=", 0)):
            report.check(name, ours[name], comparison, limit)
        if clip.name == "markers-handheld":
            report.check("time over plain ArUco's", ours["ms"] / baseline["ms"], "<=", 0.6)

    real, show = SHARED / "data/real/markers/aruco_table_video", folder / "real.arstage"
    arstage("new", show, "--markers", real / "markers.json", "--camera", real / "intrinsics.yml")
    arstage("track", show, "--source", real / "chessboard.avi", "--out", poses)
    rows = list(csv.DictReader(poses.read_text().splitlines()))
    print("aruco_table_video, real footage")
    report.check(f"frames tracked of {len(rows)}", sum(row["status"] != "lost" for row in rows), ">=", 147)
