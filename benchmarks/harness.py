"""What the benchmarks share. The product and the baselines each run in a process of their own, as a user's would."""

import json
import operator
import subprocess
import sys
from pathlib import Path

SHARED = Path(__file__).parents[2] / "shared"
CLIPS = SHARED / "data" / "clips"
_COMPARISONS = {"<=": operator.le, ">=": operator.ge}


class Report:
    def __init__(self):
        self.met = self.missed = 0

    def check(self, label, value, comparison, limit):
        met = _COMPARISONS[comparison](value, limit)
        self.met, self.missed = self.met + met, self.missed + (not met)
        print(f"  {'met   ' if met else 'MISSED'} {label}: {value:.4g} {comparison} {limit:.4g}", flush=True)


def python(*arguments, **options):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    if result.returncode:
        sys.exit(f"{arguments} failed:\n{result.stderr}")
    return result.stdout


def arstage(*arguments):
    return python("-m", "arstage", *arguments)


def tool(name, *arguments):
    return python(SHARED / "tools" / name, *arguments)


def score(clip, poses):
    return json.loads(tool("score_track.py", clip, poses))


def new_show(path, clip, *flags, with_set=True):
    if with_set:
        flags = (*flags, "--set", clip / "set.obj", "--units", "m", "--up", "z")
    if (clip / "markers.json").exists():
        flags = (*flags, "--markers", clip / "markers.json")
    path.unlink(missing_ok=True)
    arstage("new", path, "--camera", clip / "camera.yml", *flags)
    return path


def print_scores(label, figures):
    print(f"{label:44}" + "  ".join(f"{name} {value:<6g}" for name, value in figures.items()), flush=True)
