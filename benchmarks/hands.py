"""Figures behind hands, by the reference scorer, with eight of them standing on the clips' free spots."""

import json

from benchmarks.harness import CLIPS, arstage, new_show, print_scores, tool
from benchmarks.loop import SPOTS

_NAMES = "ABCDEFGH"


def mattes(report, folder):
    for clip in sorted(CLIPS.iterdir()):
        show = new_show(folder / "show.arstage", clip, "--cast", ",".join(_NAMES))
        arstage("direct", show, *(f"{name} is at {spot}" for name, spot in zip(_NAMES, SPOTS, strict=True)))
        for kind in ("set", "all"):
            flags = "--out", folder / "clip.mp4", "--occlusion", kind, "--matte", folder / f"{kind}.mkv"
            arstage("render", show, "--source", clip / "video.mp4", *flags)
        scores = json.loads(tool("score_matte.py", clip, folder / "set.mkv", folder / "all.mkv"))
        print_scores(clip.name, scores)
        if (clip / "hand.mkv").exists():
            leak, holes = (0.1, 0.02) if clip.name == "markers-wood-shadow" else (0.03, 0.01)
            report.check("leak", scores["leak"], "<=", leak)
            report.check("holes", scores["holes"], "<=", holes)
        else:
            report.check("holes", scores["holes"], "<=", 0.002)
