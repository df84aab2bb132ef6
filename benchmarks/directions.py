"""How well playwrights' directions become moves: a seeded sample of the shared plays, against model-made labels.

A result is `right` if it has every entrance, exit, cross, turn and change of posture, and `asks` if it also names a
piece that the empty set lacks. With any left out it is `missed`, and with any false one `wrong`.
The grammar has been mended on all but the last sample, so the target is checked against what that gave at first sight.
`python -m benchmarks.directions first|...|sixth` prints the sample with what each direction gives now, for judging.
"""

import hashlib
import json
import random
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from arstage.blocking.moves import Feel
from arstage.script import read_play
from arstage.show.edits import empty_show, lines_of_moves
from arstage.show.script_edits import load_script
from benchmarks.harness import SHARED

SCRIPTS = SHARED / "data" / "real" / "scripts"
LABELS = Path(__file__).with_name("directions.json")
FILES = ("earnest.txt", "glaspell_plays.txt", "hedda_gabler.txt", "macbeth.txt", "seagull.txt")
_MOVING = re.compile(
    r"\b(enter|re-enter|exit|exeunt|go|goes|going|come|comes|coming|cross|walk|run|runn|rush|mov|approach|follow"
    r"|retreat|turn|sit|sitt|seat|ris|kneel|stand|step|leav|return|pac|advanc|retir|withdraw|vanish|appear|get|gett)"
    r"(e|s|es|ing)?\b",
    re.IGNORECASE,
)


def _candidates(file):
    """Found without the product's reader, so that a direction which it loses counts as missed."""
    text = (SCRIPTS / file).read_text("utf-8-sig")
    brackets = r"\(([^()]*)\)" if file == "glaspell_plays.txt" else r"\[([^\[\]]*?)(?:\]|\n\s*\n)"
    found = [match[1].replace("_", "") for match in re.finditer(brackets, text)]
    if file == "macbeth.txt":
        found += [match[0] for match in re.finditer(r"(?m)^ ?[^\n\[]*\b(Enter|Re-enter) (?:.+\n)+", text)]
    if file == "seagull.txt":
        found += [block for block in re.split(r"\n\s*\n", text) if re.match(r"[A-Z]{3,}(,| [a-z])", block.strip())]
    return [" ".join(direction.split()) for direction in found if _MOVING.search(direction)]


def _letters(text):
    return re.sub(r"[\W_]", "", text.lower())


def samples():
    """Each sample has 100 draws, and then spares to replace those that turn out to ask for no movement."""
    pool = []
    for file in FILES:
        seen = Counter()
        for position, text in enumerate(_candidates(file)):
            pool.append((file, position, text, seen[_letters(text)]))
            seen[_letters(text)] += 1
    drawn = random.Random(5).sample(pool, 280)
    found = {"first": drawn[:100] + drawn[200:240], "second": drawn[100:200] + drawn[240:]}
    for seed, name in enumerate(("third", "fourth", "fifth", "sixth"), 6):
        left = [draw for draw in pool if draw not in drawn]
        found[name] = random.Random(seed).sample(left, min(140, len(left)))  # the sixth has the last of them
        drawn += found[name]
    return found


def _described(move, names):
    text = json.dumps(move.action.model_dump(exclude_defaults=True, exclude={"kind"}), sort_keys=True)
    text = re.sub(r"character-\w+", lambda match: names[match[0]], text).replace('"', "")
    return f"{names[move.character]} {move.action.kind} {text if text != '{}' else ''}".strip()


def _results(file):
    """For each direction's letters, in the order of the text: whose speech it is in, and the moves that it gives."""
    first, results = read_play(SCRIPTS / file), defaultdict(list)
    for play in (first, *(read_play(SCRIPTS / file, title) for title in first.other_plays)):
        document = load_script(empty_show(""), play, "actor").show.document
        names = {member.id: member.name for member in document.cast}
        for scene in document.scenes:
            lines, waiting, speaker = lines_of_moves(scene), defaultdict(list), ""
            for move in scene.moves:
                if not isinstance(move.action, Feel):
                    waiting[lines[move.id], move.words].append(_described(move, names))
            run = []  # the reader parts a direction at each paragraph, so those in a row also count as one
            for line in scene.lines:
                speaker = line.label or speaker
                for part in line.parts:
                    if part.kind != "direction":
                        run = []
                        continue
                    own = waiting.pop((None, part.text), []) + waiting[line.id, part.text]
                    run = [(letters + _letters(part.text), moves + own) for letters, moves in (*run, ("", []))]
                    for letters, moves in run:
                        results[letters].append((speaker, moves))
    return results


def _outcomes(sample, results):
    for file, position, text, occurrence in samples()[sample]:
        same = results[file].get(_letters(text), [])
        speaker, moves = same[min(occurrence, len(same) - 1)] if same else ("(not read as a direction)", [])
        yield f"{file}:{position}", text, speaker, moves, hashlib.sha256("; ".join(moves).encode()).hexdigest()[:8]


def directions(report, folder):
    """A label holds only for the result that was judged, so any other counts as unjudged and not as right."""
    labels, results = json.loads(LABELS.read_text("utf-8")), {file: _results(file) for file in FILES}
    for sample in labels:
        judged = [
            (labels[sample][key], digest) for key, *_, digest in _outcomes(sample, results) if key in labels[sample]
        ]
        counts = Counter(label["results"].get(digest, "unjudged") for label, digest in judged if label["moves"])
        at_first = Counter((label["moves"], label["at first"]) for label, _ in judged if "at first" in label)
        stray = sum(label["results"].get(digest) != "right" for label, digest in judged if not label["moves"])
        print(f"{sample} (model-labelled): {dict(counts)}")
        print(f"  moves from {stray} of the {len(judged) - counts.total()} draws that ask for none")
        if at_first:
            verdicts = {verdict: count for (moves, verdict), count in at_first.items() if moves}
            print(f"  at first sight, before any mending: {verdicts}, and {at_first[False, 'wrong']} stray moves")
        if sample == list(labels)[-1]:
            total, wrong = sum(verdicts.values()), at_first[True, "wrong"] + at_first[False, "wrong"]
            right = at_first[True, "right"] + at_first[True, "asks"]
            report.check(f"{sample} at first sight, % right or asking", 100 * right / total, ">=", 85)
            report.check(f"{sample} at first sight, % wrong", 100 * wrong / total, "<=", 2)
        now_right = counts["right"] + counts["asks"]
        report.check(f"{sample} now, % right or asking", 100 * now_right / counts.total(), ">=", 85)
        now_wrong = counts["wrong"] + counts["unjudged"] + stray
        report.check(f"{sample} now, % wrong", 100 * now_wrong / counts.total(), "<=", 2)
    for file in FILES:
        start = time.process_time()
        load_script(empty_show(""), read_play(SCRIPTS / file), "actor")
        report.check(f"{file}, CPU seconds to read and load", time.process_time() - start, "<=", 1)


if __name__ == "__main__":
    known = {file: _results(file) for file in FILES}
    for number, (key, text, speaker, moves, digest) in enumerate(_outcomes(sys.argv[1], known)):
        print(f"{number} {key} {digest} {speaker}: {text}\n    -> {'; '.join(moves)}")
