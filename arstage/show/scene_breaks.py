"""Splitting and joining scenes. Each ruling is kept on its line, so that a later draft is divided in the same way."""

from collections.abc import Iterator, Sequence

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.moves import AtPiece, AtPoint, AtStart, Enter, Exit, Move, Near, OnLine, Stand
from arstage.blocking.read_through.departures import TO_RETURN
from arstage.show.document import Scene
from arstage.show.light_upkeep import carried_into, run_together, with_written_cues
from arstage.show.move_lists import by_line, follow, without
from arstage.show.show import Show


def split_scene(show: Show, scene: int, line: str) -> Show:
    """A new scene starts at that line, on the same set. Whoever is on stage then is discovered where they are."""
    played, scenes = show.scene(scene), list(show.document.scenes)
    at = [each.id for each in played.lines].index(line)
    if not at:
        raise ArstageError("The scene starts at that line already.")
    first, second = _split(played, at)
    opening = tuple(_discovered(show, scene, at))
    second = second.changed(
        title=f"{played.title} (continued)".strip(),
        moves=(*opening, *second.moves),
        lights=(*carried_into(first), *second.lights),
        versions=[kept.changed(id=new_id("version"), moves=(*opening, *kept.moves)) for kept in second.versions],
    )
    scenes[scene - 1 : scene] = first, _ruled(second, True)
    return with_written_cues(show, show.changed(scenes=scenes))


def join_scenes(show: Show, scene: int) -> Show:
    """That scene becomes the end of the one before, and is played on its set."""
    if scene == 1:
        raise ArstageError("This is the first scene, so there is none before it to join.")
    first, second, scenes = show.scene(scene - 1), show.scene(scene), list(show.document.scenes)
    if not (first.lines and second.lines):
        raise ArstageError("Only scenes that have lines can be joined.")
    was_split = second.lines[0].starts_scene
    scenes[scene - 2 : scene] = [_joined(first, _ruled(second, None if was_split else False), bool(was_split))]
    return with_written_cues(show, show.changed(scenes=scenes))


def with_directors_breaks(read: Sequence[Scene], old: Sequence[Scene]) -> list[Scene]:
    """The scenes of a new draft, split and joined as the `old` were."""
    titles = {scene.lines[0].id: scene.title for scene in old if scene.lines}
    scenes: list[Scene] = []
    for scene in read:
        if scenes and scenes[-1].lines and scene.lines and scene.lines[0].starts_scene is False:
            scene = _joined(scenes.pop(), scene, False)
        while at := next((at for at, line in enumerate(scene.lines) if at and line.starts_scene), 0):
            first, scene = _split(scene, at)
            scenes.append(first)
            scene = scene.changed(title=titles.get(scene.lines[0].id, scene.title))
        scenes.append(scene)
    return scenes


def _ruled(scene: Scene, starts: bool | None) -> Scene:
    """To split where the script had a break, which was joined, is to go back to the script."""
    first = scene.lines[0]
    starts = None if starts and first.starts_scene is False else starts
    return scene.changed(lines=(first.changed(starts_scene=starts), *scene.lines[1:]))


def _split(scene: Scene, at: int) -> tuple[Scene, Scene]:
    later = {line.id for line in scene.lines[at:]}

    def half(is_second: bool) -> Scene:
        def own(moves: Sequence[Move]) -> list[Move]:
            return [move for line, on in by_line(moves).items() if (line in later) == is_second for move in on]

        return scene.changed(
            lines=scene.lines[at:] if is_second else scene.lines[:at],
            moves=own(scene.moves),
            struck=own(scene.struck),
            cuts=[cut for cut in scene.cuts if (cut.line in later) == is_second],
            lights=[cue for cue in scene.lights if (cue.line in later) == is_second],
            versions=[kept.changed(moves=own(kept.moves), struck=own(kept.struck)) for kept in scene.versions],
        )

    return half(False), half(True).changed(id=new_id("scene"), unplaced=())


def _discovered(show: Show, scene: int, lines: int) -> Iterator[Move]:
    company, telling = show.performance(scene, lines=lines).company, show.telling()
    for who, actor in company.actors.items():
        if company.is_on(who):
            x, y = (round(float(along), 2) for along in actor.stance.place)
            posture = actor.posture if actor.posture in ("sit", "kneel", "lie") else "stand"
            stand = Stand(place=AtPoint(x=x, y=y), facing=round(actor.stance.facing + 180) % 360 - 180)
            if posture != "stand" and who in company.seats:
                stand = Stand(place=Near(of=AtPiece(piece=company.seats[who].piece)))
            move = Move(id=new_id("move"), character=who, action=stand.changed(posture=posture), anchor=AtStart())
            yield move.changed(words=telling.move(move))


def _joined(first: Scene, second: Scene, was_split: bool) -> Scene:
    start = second.lines[0].id

    def on_its_line(moves: Sequence[Move]) -> list[Move]:
        return [
            move.changed(anchor=OnLine(line=start, offset_s=move.anchor.offset_s))
            if isinstance(move.anchor, AtStart)
            else move
            for move in moves
        ]

    def run_on(before: Sequence[Move], after: Sequence[Move]) -> list[Move]:
        """Those who are on already are not discovered again, and go off before an entrance that the script gives."""
        present, needless, exits = set[str](), set[str](), list[Move]()
        for move in before:
            follow(present, move)
        for move in (move for move in after if move.origin != "apprentice"):
            who, is_assumed = move.character, move.origin == "script" and move.words.startswith("(")
            if who in present and (isinstance(move.action, Stand) or (isinstance(move.action, Enter) and is_assumed)):
                needless.add(move.id)
            elif who in present and isinstance(move.action, Enter) and not was_split:
                leaving = Move(id=new_id("move"), character=who, action=Exit(), anchor=OnLine(line=start))
                exits.append(leaving.changed(origin="script", words=TO_RETURN))
            present.discard(who)
        return [*before, *exits, *on_its_line(without(after, needless))]

    # A version of one half is completed by the other's of the same name, or else by its present blocking.
    firsts, seconds = ({kept.name: kept for kept in scene.versions} for scene in (first, second))
    versions = [
        kept.changed(
            moves=run_on(firsts.get(name, first).moves, seconds.get(name, second).moves),
            struck=(*firsts.get(name, first).struck, *on_its_line(seconds.get(name, second).struck)),
        )
        for name, kept in (seconds | firsts).items()
    ]
    return first.changed(
        lines=first.lines + second.lines,
        moves=run_on(first.moves, second.moves),
        struck=(*first.struck, *on_its_line(second.struck)),
        unplaced=first.unplaced + second.unplaced,
        cuts=(*first.cuts, *(cut.changed(line=cut.line or start) for cut in second.cuts)),
        lights=run_together(first, second),
        versions=sorted(versions, key=lambda kept: kept.saved),
    )
