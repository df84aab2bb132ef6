"""Furniture and counters that move: in the simulated model box, and standing still in the clips."""

import math
import time
from contextlib import closing

import numpy as np

from arstage.demo.scene import demo_room
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.loop.locators import TrackedCamera
from arstage.loop.virtual_camera import Shot
from arstage.loop.watching import EVERY_S, Watch, look_of
from arstage.media.source import Frame
from arstage.media.sources import open_source
from arstage.registration.counters import disc_at
from arstage.registration.look import Look
from arstage.registration.piece_marker import marker_on
from arstage.show.archive import load_show
from arstage.show.casting import set_cast
from arstage.show.following import can_move, follow, tie_counter, tie_marker, with_dots
from arstage.show.layout import things_of
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.raycast import RayCaster
from arstage.stage.stance import Stance
from arstage.stage.tokens import Disc
from benchmarks.harness import CLIPS, new_show
from tests.support.filming import overlay_error
from tests.support.moving_model import CARD_MIDDLE, COLOURS, HOMES, LOOSE, MovingModel

MM = 1000 / 25  # of the model, to a metre of stage


class Take:
    """A camera in a random place, drifting as if held, with the real tracker and the watch behind it."""

    def __init__(self, model, show, seed):
        self.model, self.show, self.random = model, show, np.random.default_rng(seed)
        self._swing, self._distance, self._height = self.random.uniform((-0.35, 10.5, 4.5), (0.35, 13, 8.5))
        self._tracked, self._watch = TrackedCamera(show, show.stage(1)), Watch()
        self.time_s, self.costs_ms, self.look, self.pose = 0.0, [], None, None

    def run(self, seconds, until=lambda seen: False):
        """What was seen at each look."""
        reports = []
        for _ in range(round(seconds / EVERY_S)):
            self.time_s += EVERY_S
            swing = self._swing + 0.03 * math.sin(self.time_s)
            eye = self._distance * math.sin(swing), 3.2 - self._distance * math.cos(swing), self._height
            self.pose = Pose.looking(eye, (0, 3.2, 1.05)).moved(np.append(self.random.normal(0, 0.001, 3), [0] * 3))
            frame = Frame(self.model.photograph(self.pose), self.time_s)
            if look := look_of(Shot(frame, self._tracked.locate(frame))):
                self.look, began = look, time.process_time()
                reports.append(self._watch.see(self.show, 1, look))
                self.costs_ms.append(1000 * (time.process_time() - began))
                if until(reports[-1]):
                    break
        return reports

    def pixel(self, point):
        return LENS.project(self.pose.apply(point))


def free_stance(take, name, most_turn_deg):
    """On the open floor, and three quarters in view. Some are nudges."""
    home, random = HOMES[name], take.random
    others = RayCaster(Mesh.joined([piece.mesh for piece in take.show.stage(1).pieces if piece.name != name]))
    while True:
        is_nudge = random.random() < 0.1
        place = home.place[:2] + random.normal(0, 0.25, 2) if is_nudge else random.uniform((-4, 1.8), (4, 4.6))
        turn_deg = random.uniform(-1, 1) * (10 if is_nudge else most_turn_deg)
        stance = Stance.of((*place, 0), home.size, turn_deg)
        points = stance.at(np.mgrid[-0.6:0.6:9j, -0.6:0.6:9j, 0:0:1j].reshape(3, -1).T)
        is_clear = not any(HOMES[other].covers(point) for other in LOOSE if other != name for point in points)
        is_inside = (points[:, :2] > (-5, 1.2)).all() and (points[:, :2] < (5, 4.9)).all()
        in_view = others.visible(take.pose.eye, stance.at(random.uniform((-0.5, -0.5, 0), (0.5, 0.5, 1), (60, 3))))
        if is_clear and is_inside and in_view.mean() > 0.75 and math.dist(place, home.place[:2]) > 0.15:
            return stance


def slide(model, name, seed, by_marker=False, markers=True):
    """The errors in mm and degrees, the seconds from the hand's going, the moves of other pieces, and the costs."""
    show = demo_room(markers)
    things = {thing.name: thing for thing in things_of(show, 1)}
    take = Take(model, follow(show, [thing.id for thing in things.values() if can_move(thing)]), seed)
    model.stances, model.has_card, piece = dict(HOMES), by_marker, things[name].id
    reports = take.run(0.6)
    if by_marker:
        marker = marker_on(take.look, take.pixel(CARD_MIDDLE), things[name].mesh, HOMES[name], show.document.markers)
        take.show = tie_marker(take.show, piece, marker)
        reports += take.run(0.2)
    goal = free_stance(take, name, 35 if by_marker else 180)
    for share in (0, 0.5, 1):
        place = np.add(HOMES[name].place, share * np.subtract(goal.place, HOMES[name].place))
        model.stances[name], model.hand = Stance.of(place, goal.size, share * goal.turn_deg), place - (0, 0.5, 0)
        reports += take.run(0.2)
    model.hand, gone_s = None, take.time_s
    reports += take.run(1.6, lambda seen: piece in seen.moved)
    found = next((seen.moved[piece] for seen in reports if piece in seen.moved), None)
    strays = sum(len(seen.moved.keys() - {piece}) for seen in reports)
    if not found:
        return math.inf, math.inf, math.inf, strays, take.costs_ms
    turn_deg = abs(math.remainder(found.turn_deg - goal.turn_deg, 90 if name == "stool" else 360))
    seconds = take.time_s - gone_s + sum(take.costs_ms[-2:]) / 1000
    return MM * math.dist(found.place, goal.place), turn_deg, seconds, strays, take.costs_ms


def furniture(report, folder, seeds=range(8)):
    for markers in (True, False):
        cases = [(name, False) for name in LOOSE] + [("sofa", True)] * markers
        with closing(MovingModel(markers)) as model:
            for name, by_marker in cases:
                runs = [
                    slide(model, name, 100 * len(name) + seed, by_marker, markers)
                    for seed in seeds[: 8 if markers else 3]
                ]
                label = (
                    f"{name} by its {'marker' if by_marker else 'edges'}{', in a box with no markers' * (not markers)}"
                )
                figures, costs = np.array([run[:4] for run in runs]), np.concatenate([run[4] for run in runs])
                print(f"  {label}: a look takes {np.median(costs):.0f} ms, and at most {costs.max():.0f}")
                for column, (unit, limit) in enumerate({"mm": 2, "degrees": 2, "s": 1, "stray moves": 0}.items()):
                    report.check(f"{label}, worst of {len(runs)}, {unit}", figures[:, column].max(), "<=", limit)


def counters(report, folder):
    errors_mm, strays = [], 0
    room = demo_room()
    with closing(MovingModel()) as model:
        for seed in range(16):
            show = set_cast(room, ["Anna"]).show
            take, colour, who = Take(model, show, seed), list(COLOURS)[seed % 4], show.document.cast[0].id
            sizes_m = take.random.uniform((0.3, 0.01), (0.55, 0.08))
            start, goal = (np.append(take.random.uniform((-0.6, 1.4), (1.6, 4.6)), 0.006) for _ in range(2))
            goal = goal if math.dist(start, goal) > 0.6 else np.array([-2, 1.5, 0.006])
            model.put("counter", colour, start, *sizes_m)
            take.run(0.4)
            take.show = tie_counter(
                show, who, disc_at(take.look, take.pixel(np.add(start, (0, 0, sizes_m[1]))), show.stage(1))
            )
            model.hand = None
            reports = take.run(0.2)
            model.hand = start - (0, 0.5, 0.2)
            strays += sum(len(seen.pushed) for seen in reports + take.run(0.8))
            model.hand = None
            model.put("counter", colour, goal, *sizes_m)
            pushed = take.run(1, lambda seen: seen.pushed)[-1].pushed
            errors_mm.append(MM * math.dist(pushed[who][:2], goal[:2]) if pushed else math.inf)
    print("  mm:", np.round(errors_mm, 1))
    report.check(f"a counter, worst of {len(errors_mm)}, mm", max(errors_mm), "<=", 2)
    report.check("moves of a counter that was only covered", strays, "<=", 0)


def dots(report, folder):
    """A box with no markers, where the overlay's error is measured with the dots and without them."""
    room = demo_room(markers=False)
    with closing(MovingModel(markers=False)) as model:
        model.stick_dots()
        look = Look(model.photograph(hand_held_pose(0)), LENS, hand_held_pose(0), 0)
        found = [disc_at(look, look.pixels(np.array(place)), room.stage(1)) for _, place, *_ in model.discs.values()]
        poses = [hand_held_pose(2 + number / 30) for number in range(60)]
        frames = [Frame(model.photograph(pose), number / 30) for number, pose in enumerate(poses)]
    errors_px = []
    for show in (room, with_dots(room, found)):
        tracked, began = TrackedCamera(show, show.stage(1), poses[0]), time.process_time()
        fixes = [tracked.locate(frame) for frame in frames]
        print(f"  {len(show.document.following.dots)} dots: {(time.process_time() - began) / 0.06:.1f} ms a frame")
        errors_px.append(np.median([overlay_error(fix, LENS, pose) for fix, pose in zip(fixes, poses, strict=True)]))
    report.check("the overlay's error with dots against that without, px", errors_px[1], "<=", errors_px[0])


def still(report, folder):
    for clip in sorted(CLIPS.iterdir()):
        show = load_show(new_show(folder / "still.arstage", clip))
        pieces = [thing.id for thing in things_of(show, 1) if can_move(thing)]
        show = set_cast(show, list(COLOURS)).show  # with counters that are not there, for the set to be mistaken for
        for member, code in zip(show.document.cast, COLOURS.values(), strict=True):
            show = tie_counter(
                show, member.id, Disc(colour=tuple(bytes.fromhex(code[1:])), diameter_m=0.4, place=(0, 2, 0))
            )
        show, tracked, moves, costs = follow(show, pieces), TrackedCamera(show, show.stage(1)), 0, []
        watches, seen_once = [Watch(), Watch()], set()  # at different frames
        for number, frame in enumerate(open_source(str(clip / "video.mp4")).frames()):
            look = look_of(Shot(frame, tracked.locate(frame)))
            if look and number % 3 == 0:
                began = time.process_time()
                seen = watches[number // 3 % 2].see(show, 1, look)
                costs.append(1000 * (time.process_time() - began))
                moves += len(seen.moved) + len(seen.pushed)
                seen_once |= {piece for piece, (state, _) in seen.pieces.items() if state == "seen"}
        label = f"{clip.name}: {len(seen_once)} of {len(pieces)} pieces seen, {np.mean(costs):.0f} ms a look; moves"
        report.check(label, moves, "<=", 0)


def moving(report, folder):
    for part in (furniture, counters, dots, still):
        part(report, folder)
