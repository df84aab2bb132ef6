"""The rules in force: those that come with arstage, then the director's own, as learning has shifted them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from arstage.apprentice.engine.certainty import certainty, weight
from arstage.apprentice.engine.rule import Rule
from arstage.apprentice.engine.rule_file import read_rules, rules_text
from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.ways import GOOD_PICTURE, TERMS
from arstage.base.errors import ArstageError
from arstage.base.files import read_text, save_atomically, write_failure
from arstage.base.folders import data_folder
from arstage.base.text import folded

STANDARD_FOLDER = Path(__file__).parent / "rules"
_EDITORS_FILE, _LARGEST_MB, _MOST_RULES = "made in the window.rules", 1, 2000
_SUREST = 95.0  # that learning can make a rule


def own_folder() -> Path:
    return data_folder() / "rules"


@cache
def standard_rules() -> tuple[Rule, ...]:
    rules, faults = _read(sorted(STANDARD_FOLDER.glob("*.rules")))
    if faults:
        raise ArstageError(f"One of arstage's own rules is damaged. Install arstage again. {faults[0]}")
    return tuple(rules)


def own_rules() -> tuple[list[Rule], list[str]]:
    """And the faults in them. Those made in the window come last, so that a change there always tells."""
    files = [path for path in own_folder().glob("*") if path.suffix.lower() in (".rules", ".txt")]
    files = [path for path in files if not path.name.startswith((".", "~"))]  # which systems and editors leave about
    return _read(sorted(files, key=lambda path: (path.name == _EDITORS_FILE, path.name)))


def rulebook(shifts: Mapping[str, float] | None = None, trying: Sequence[Rule] = ()) -> Rulebook:
    """`shifts` are weights, by a rule's folded name. Rules that are being tried are taken as written."""
    own, faults = own_rules()
    rules = [shifted(rule, (shifts or {}).get(folded(rule.name), 0.0)) for rule in (*standard_rules(), *own)]
    return Rulebook([*rules, *trying], TERMS, faults)


def shifted(rule: Rule, by: float) -> Rule:
    """A taste in pictures can be turned right round. Any other rule can only fade out."""
    if not (by and rule.certainty):
        return rule
    limit = max(_SUREST, abs(rule.certainty))
    new = min(max(float(certainty(weight(rule.certainty) + by)), -limit), limit)
    return replace(rule, certainty=new * (rule.conclusion == GOOD_PICTURE or new * rule.certainty > 0))


def is_from_the_window(rule: Rule) -> bool:
    return rule.source.startswith(f"{_EDITORS_FILE},")


def made_in_the_window() -> list[Rule]:
    path = own_folder() / _EDITORS_FILE
    rules, faults = _read([path] if path.exists() else [])
    if faults:  # writing the file again would lose them
        raise ArstageError(f"Mend this first, in {own_folder()}: {faults[0]}")
    return rules


def keep_rule(rule: Rule, in_place_of: str = "") -> None:
    _write([*_all_but(rule.name, in_place_of), rule])


def drop_rule(name: str) -> None:
    """One that was made in the window. If it replaced another, that holds again."""
    _write(_all_but(name))


def _all_but(*names: str) -> list[Rule]:
    return [rule for rule in made_in_the_window() if folded(rule.name) not in map(folded, names)]


def _write(rules: Sequence[Rule]) -> None:
    text = rules_text(rules, TERMS)
    if faults := read_rules(text, _EDITORS_FILE, TERMS)[1]:  # one unreadable rule would stop every later change
        raise ArstageError(f"The rule cannot be kept. {faults[0].partition(': ')[2]}")
    try:
        own_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(own_folder(), error) from None
    save_atomically(own_folder() / _EDITORS_FILE, text.encode())


def _is_empty(path: Path) -> bool:
    """As a file is when it has just been made."""
    return os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113, since Path.is_file may raise


def _read(paths: Sequence[Path]) -> tuple[list[Rule], list[str]]:
    rules, faults = list[Rule](), list[str]()
    for path in (path for path in paths if not _is_empty(path)):
        try:
            own, own_faults = read_rules(read_text(path, "rules file", _LARGEST_MB), path.name, TERMS)
        except ArstageError as error:
            own, own_faults = [], [str(error)]
        if len(rules) + len(own) > _MOST_RULES:
            own, own_faults = [], [f"{path.name} is left out: it would make more than {_MOST_RULES:,} rules."]
        rules, faults = rules + own, faults + own_faults
    return rules, faults
