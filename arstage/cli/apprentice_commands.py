"""The apprentice's commands: `block`, `why`, `review` and `rules`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from arstage.base.errors import ArstageError
from arstage.base.text import counted, folded, not_one_of
from arstage.cli.show_commands import SceneOption, ShowArgument, existing_show

if TYPE_CHECKING:
    from arstage.apprentice.engine.rulebook import Rulebook
    from arstage.show.show import Show

_Line = Annotated[int, typer.Option("--line", metavar="N", help="Which of the scene's speeches, from 1.")]


def block(
    show: ShowArgument,
    scene: Annotated[int | None, typer.Option("--scene", metavar="N", help="Only this scene, and not all.")] = None,
    busy: Annotated[float | None, typer.Option("--busy", metavar="0.5", help="From 0, still, to 1, busy.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take the apprentice's moves out instead.")] = False,
) -> None:
    """Have the apprentice block the play, round the script's moves and yours."""
    from arstage.cli.progress import frame_progress
    from arstage.show.apprenticeship import block_scene, start_afresh
    from arstage.show.archive import load_show, save_show
    from arstage.show.briefing import with_busyness

    if busy is not None and not 0 <= busy <= 1:
        raise ArstageError(f"--busy {busy:g} is out of range. Give a number from 0, still, to 1, busy.")
    blocked, book, told = load_show(path := existing_show(show)), _rules(), []
    blocked = blocked if busy is None else with_busyness(blocked, busy)
    spoken = [number for number, each in enumerate(blocked.document.scenes, 1) if each.lines]
    for number in (spoken or [1]) if scene is None else [scene]:
        if clear:
            blocked = start_afresh(blocked, number)
            continue
        with frame_progress(f"Blocking scene {number}") as progress:
            done = block_scene(blocked, number, book, progress=progress)
        blocked = done.show
        told.append(f"Scene {number}: {counted(sum(move.is_numbered for move in done.moves), 'move')} added.")
        told += [f"  {remark}" for remark in done.remarks]
    save_show(path, blocked)
    typer.echo("\n".join(told) or "The apprentice's moves are out, but for those that you have kept.")


def why(
    show: ShowArgument,
    line: _Line,
    scene: SceneOption = 1,
    instead: Annotated[
        str | None, typer.Option("--not", metavar='"Anna sits"', help="Ask about a move that was not made.")
    ] = None,
    ideas: Annotated[bool, typer.Option("--ideas", help="List up to three proposals for the line.")] = False,
) -> None:
    """Give the apprentice's reasons for its moves on a line."""
    from arstage.apprentice.advice import suggestions, told_reasons
    from arstage.blocking.performance import moves_by_line
    from arstage.blocking.stretches import speech_numbered
    from arstage.show.apprenticeship import moment_in
    from arstage.show.archive import load_show

    loaded = load_show(existing_show(show))
    played, rows = loaded.scene(scene), list[str]()
    speech = speech_numbered(played.lines, line)
    if instead is not None:
        rows = _why_not(loaded, scene, speech.id, instead)
    elif ideas:
        moment = moment_in(loaded, scene, loaded.performance(scene), speech.id)
        rows = [f"{each.words} ({each.certainty}). {each.because}" for each in suggestions(_rules(), moment, "")]
    else:
        for move in moves_by_line(played.moves).get(speech.id, ()):
            if reasoning := move.why:
                rows += [f"{loaded.telling().move(move)} ({reasoning.certainty})", *told_reasons(reasoning.reasons)]
                rows += [f"  It came ahead of: {beaten}" for beaten in reasoning.beat]
    typer.echo("\n".join(rows) or f"The apprentice has no move on line {line}. Ask it with --not, or for --ideas.")


def review(show: ShowArgument, scene: SceneOption = 1) -> None:
    """List a scene's problems of sightline and focus, by line."""
    from arstage.apprentice.house import House
    from arstage.apprentice.review import problems
    from arstage.show.archive import load_show

    loaded = load_show(existing_show(show))
    lines, performance = loaded.scene(scene).lines, loaded.performance(scene)
    numbers = {line.id: number for number, line in enumerate((line for line in lines if line.label), 1)}
    found = problems(House(performance.company.ground, loaded.document.theatre), performance, lines)
    for problem in found:
        typer.echo(f"{numbers[problem.line]:4}  {problem.text}{f' For {problem.lines} lines.' * (problem.lines > 1)}")
    typer.echo(f"{counted(len(found), 'problem')} in {counted(len(numbers), 'line')}.")


def rules(
    topic: Annotated[str | None, typer.Argument(metavar="[TOPIC]", help="A topic, or words to look for.")] = None,
    words: Annotated[bool, typer.Option("--words", help="List all that a rule may ask and conclude.")] = False,
    learned: Annotated[bool, typer.Option("--learned", help="List what it has learned from you.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Forget all that it has learned.")] = False,
) -> None:
    """List what the apprentice knows, and check your own rules."""
    from arstage.apprentice.engine.rule_file import rules_text
    from arstage.apprentice.knowledge import own_folder
    from arstage.apprentice.learning import offered_rules, rule_in_words, shifted_rules
    from arstage.apprentice.taste import Taste, load_taste, save_taste

    if forget:
        save_taste(Taste())
        typer.echo("The apprentice has forgotten what it learned. Your own rules are kept.")
        return
    book = _rules()
    if learned:
        taste = load_taste()
        rows = [f"{each.was:+4d} to {each.now:+4d}  {each.rule.name}" for each in shifted_rules(taste)]
        rows += [f"It offers a rule: {rule_in_words(rule)} {rule.because}" for rule in offered_rules(taste)]
        rows.append(f"Learned from {counted(len(taste.lessons), 'move')}.")
    elif words:
        rows = _vocabulary(book)
    elif topic:
        if not (found := book.about(topic)):
            raise ArstageError(not_one_of(topic, book.topics, "a topic, or in any rule"))
        rows = [rules_text(found, book.terms).rstrip()]
    else:
        rows = [f"{len(book.about(name)):4}  {name}" for name in book.topics]
        rows.append(f"Name a topic to read its rules. Your own go in {own_folder()}")
    typer.echo("\n".join(rows))


def _rules() -> Rulebook:
    from arstage.apprentice.learning import rules_in_force

    book = rules_in_force()
    for fault in book.faults:
        typer.echo(f"Left out. {fault}", err=True)
    return book


def _why_not(show: Show, scene: int, line: str, sentence: str) -> list[str]:
    from arstage.apprentice.advice import why_not
    from arstage.apprentice.ways import WAYS
    from arstage.show.apprenticeship import moment_in

    text, ways = folded(sentence).rstrip(".?"), {phrase.removeprefix("the actor "): way for phrase, way in WAYS.items()}
    names = {folded(name): member.id for member in show.document.cast for name in (*member.aliases, member.name)}
    if not (name := max((name for name in names if text.startswith(f"{name} ")), key=len, default="")):
        raise ArstageError(f'"{sentence}" must start with the name of someone in the cast, as in "Anna sits".')
    if (doing := text[len(name) + 1 :]) not in ways:
        raise ArstageError(not_one_of(doing, ways, "something that the apprentice has people do"))
    return why_not(_rules(), moment_in(show, scene, show.performance(scene), line), names[name], ways[doing])


def _vocabulary(book: Rulebook) -> list[str]:
    headings = (
        "Any rule may ask",
        "Rules of moves and of the picture may also ask",
        "Rules of the picture may also ask",
    )
    rows = []
    for scope, heading in enumerate(headings):
        facts = [(phrase, fact.unit) for phrase, fact in book.terms.facts.items() if fact.scope == scope]
        rows += [
            f"{heading}:",
            *(f"  {p}{'' if unit is None else f' is over/under N {unit}'}".rstrip() for p, unit in facts),
        ]
    rows += ["A rule may conclude:", *(f"  {phrase}" for phrase in book.terms.goals), "  TOPIC comes before TOPIC"]
    return [*rows, "Some rules conclude, for others to ask:", *(f"  {phrase}" for phrase in book.notions)]
