import importlib
import os
import sys
from pathlib import Path

import numpy as np
import pytest

from arstage.base.errors import ArstageError
from arstage.blocking.readings import Voice
from arstage.loop.poses_file import HEADER
from arstage.loop.recorder import Recorder
from arstage.loop.soundtrack import Voices, silent_lines, sound_remarks
from arstage.loop.staging import Staging
from arstage.loop.voice_casting import cast_voices
from arstage.loop.voicing import speak_lines
from arstage.media import speaking, voice_models
from arstage.media.voice_models import find_models, own_folder
from arstage.script.play import Part
from arstage.show.archive import load_show, save_show
from arstage.show.edits import change_scene
from arstage.show.show import Show
from arstage.show.voice_edits import give_voice, unspoken, without_readings
from tests.support.running import arstage, wait_until
from tests.support.sound import (
    RATE,
    STAND_INS,
    flashing_video,
    onsets_s,
    pitch_hz,
    sound_of,
    sync_errors_s,
    write_models,
)

TEXTS = "Stamp, stoop skip strap.", "Mr. Stamp -- stop! Stick [[that]] 25 ..."


@pytest.fixture
def models(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", importlib.import_module("tests.support.stand_ins.piper"))
    return find_models([write_models(own_folder(), low=[110], high=[210, 230])])


@pytest.fixture
def short(scripted):
    """Anna says the first text, and Ben the second."""
    opening, *speeches = scripted.scene(1).lines[:3]
    lines = (
        opening,
        *(line.changed(parts=(Part(kind="words", text=text),)) for line, text in zip(speeches, TEXTS, strict=True)),
    )
    moves = tuple(
        move
        for move in scripted.scene(1).moves
        if getattr(move.anchor, "line", opening.id) == opening.id and move.anchor.kind != "after"
    )
    return scripted.changed(scenes=(scripted.scene(1).changed(lines=lines, moves=moves, struck=()),))


@pytest.fixture
def spoken(short, models):
    return speak_lines(short, [1], models).show


def with_line(show, at, **fields):
    lines = list(show.scene(1).lines)
    lines[at] = lines[at].changed(**fields)
    return change_scene(show, 1, lines=tuple(lines))


def heard(show, performance):
    return Voices(show, performance).read(0, round(performance.seconds * RATE))[0]


def test_everyone_gets_a_voice_of_their_own_that_suits_them(scripted, models):
    man, woman = (next(each for each in scripted.document.cast if each.body == body) for body in ("man", "woman"))
    cast = [each.changed(id=f"{each.body} {number}") for number in range(3) for each in (man, woman)]
    document = scripted.document.model_copy(update={"cast": cast, "voices": {"man 1": Voice(model="low")}})
    voices = cast_voices(document, [each.id for each in cast], models)
    assert len(set(map(str, voices.values()))) == 6
    assert {(who.split()[0], voice.model) for who, voice in voices.items()} == {("man", "low"), ("woman", "high")}
    assert voices["man 1"] == Voice(model="low")


@pytest.mark.parametrize(("pace", "seconds"), [(1, None), (1.4, None), (1, 2.4), (1, 30)])
def test_mouths_and_timing_follow_the_sound_at_any_pace(spoken, pace, seconds):
    show = with_line(spoken.changed(pace=pace), 1, seconds=seconds)
    performance = show.performance(1)
    speech, sound = performance.dialogue.speeches[0], heard(show, performance)
    assert speech.end_s - speech.start_s == pytest.approx(seconds or (0.1 + 23 * 0.06 + 0.25) / pace, abs=0.01)
    times_s = np.arange(speech.start_s, min(speech.end_s, speech.start_s + 3), 1 / 60)
    poses = [performance.pose_at(speech.speakers[0], time_s) for time_s in times_s]
    opening = np.array([pose["mouth.open"] for pose in poses])
    opened_s = times_s[1:][(opening[1:] > 0.15) & (opening[:-1] <= 0.15)]
    vowels_s = onsets_s(sound[: round(speech.end_s * RATE)])
    assert opened_s == pytest.approx(vowels_s, abs=0.05)
    assert len(vowels_s) == 4
    assert pitch_hz(sound[: round(speech.end_s * RATE)]) == pytest.approx(210, abs=6)


def test_words_are_timed_through_marks_numbers_and_titles(models):
    said = speaking.speak(models["low"].path, 0, 0, TEXTS[1].split())
    after_s = 0.1 + 14 * 0.06 + 0.25
    assert np.take(said.words_s, [0, 1, 3, 4]) == pytest.approx([0.1, 0.28, 0.7, after_s], abs=0.001)
    assert (np.diff(said.words_s) >= 0).all()
    higher = speaking.speak(models["low"].path, 0, 4, TEXTS[1].split())
    assert higher.words_s == pytest.approx(said.words_s, abs=0.002)
    assert higher.rate / said.rate == pytest.approx(2 ** (4 / 12), abs=0.001)


def test_a_show_is_timed_and_heard_alike_on_a_computer_with_no_voices(spoken, short, tmp_path, monkeypatch):
    save_show(tmp_path / "show.arstage", spoken)
    monkeypatch.setitem(sys.modules, "piper", None)
    loaded = load_show(tmp_path / "show.arstage")
    here, there = spoken.performance(1), loaded.performance(1)
    assert here.line_times_s == there.line_times_s != short.performance(1).line_times_s
    assert np.array_equal(heard(spoken, here), heard(loaded, there))
    assert without_readings(loaded).assets == short.assets
    save_show(tmp_path / "show.arstage", Show(spoken.document, short.assets))
    with pytest.raises(ArstageError, match="sound of one of its lines is missing"):
        load_show(tmp_path / "show.arstage")


def test_only_what_has_changed_is_spoken_again(spoken, models):
    edited = with_line(spoken, 2, parts=(Part(kind="words", text="No."),))
    assert "1 line yet" in silent_lines(edited.performance(1))
    again = speak_lines(edited, [1], models).show
    assert [each.text for each in again.document.readings if each not in spoken.document.readings] == ["No."]
    assert len(again.assets) == len(spoken.assets)
    anna = spoken.scene(1).lines[1].speakers[0]
    recast = give_voice(again, anna, Voice(model="elsewhere"))
    assert unspoken(recast, [1]) == [(anna, TEXTS[0])]
    assert "lacks the voice elsewhere, so Anna" in speak_lines(recast, [1], models).remarks[1]


def test_a_stretch_has_only_its_own_voices_and_damage_is_named(spoken):
    performance = spoken.performance(1)
    first = performance.dialogue.speeches[0]
    sound = Voices(spoken, performance, (first.start_s, first.end_s)).read(0, 5 * RATE)[0]
    assert onsets_s(sound) == pytest.approx(0.1 + 0.06 * np.array([2, 9, 15, 21]), abs=0.01)
    damaged = Voices(Show(spoken.document, {**spoken.assets, first.reading.sound: b"noise"}), performance)
    damaged.read(0, 5 * RATE)
    assert "is damaged" in sound_remarks([damaged])[0]


def test_a_recording_has_the_voices_of_what_it_shows(spoken, tmp_path):
    """Half a second's pause, then the first speech."""
    staging, now = Staging.of(spoken, 1), [0.0]
    speech, recorder = staging.performance.dialogue.speeches[0], Recorder(print, lambda: now[0])
    recorder.start(tmp_path / "take.mp4", None, lambda: now[0] >= 0.5)
    for now[0] in np.arange(0, 2.2, 1 / 30):
        wait_until(lambda: not recorder._clip.is_behind, "the encoder is ready")
        recorder.cue(staging, speech.start_s + max(now[0] - 0.5, 0), None)
        recorder.add(np.zeros((48, 64, 3), np.uint8))
    recorder.stop()
    vowels_s = 0.6 + 0.06 * np.array([2, 9, 15, 21])
    assert onsets_s(sound_of(tmp_path / "take.mp4")) == pytest.approx(vowels_s, abs=0.01)


def test_bad_models_are_named(short, models):
    (own_folder() / "stray.onnx").write_text("it has no settings")
    assert set(find_models()) == {"low", "high"}
    models["low"].path.write_text("cut short")
    with pytest.raises(ArstageError, match=r"low\.onnx is damaged"):
        speak_lines(short, [1], models)
    with pytest.raises(ArstageError, match="no voice model"):
        speak_lines(short, [1], {})


def test_the_commands_speak_and_render_and_do_without(short, tmp_path, monkeypatch):
    save_show(show := tmp_path / "show.arstage", short)
    flashes, clip = flashing_video(video := tmp_path / "flashes.mp4", 1), tmp_path / "clip.mp4"
    (poses := tmp_path / "poses.csv").write_text(f"{HEADER}\n")
    render = "render", show, "--source", video, "--poses", poses, "--out", clip
    result = arstage(*render, "--voices")
    assert (result.returncode, "The clip has captions" in result.stderr) == (0, True), result.stderr
    assert sync_errors_s(clip) == pytest.approx([0] * flashes, abs=0.005)

    before, folder = show.read_bytes(), write_models(tmp_path / "models", low=[110], high=[210, 230])
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(STAND_INS), str(Path(__file__).parents[2])])}
    result = arstage("voices", show, "--folder", folder, "--voice", "Anna=high:2")
    assert (result.returncode, "no voice high:2" in result.stderr, show.read_bytes()) == (1, True, before)
    assert (
        "Anna: high:1-2\nBen: low\nSpoke 2"
        in arstage("voices", show, "--voice", "Anna=high:1-2", env=environment).stdout
    )
    flashing_video(video, 2)
    arstage(*render, "--no-sound")
    assert pitch_hz(sound_of(clip)) == pytest.approx(230 * 2 ** (-2 / 12), abs=5)
    assert not onsets_s(sound_of(clip)[:RATE]).size


@pytest.mark.skipif(not os.environ.get("ARSTAGE_TEST_VOICES"), reason="set ARSTAGE_TEST_VOICES to download Piper's")
def test_pipers_own_voices(short):
    pytest.importorskip("piper", reason="needs the voices extra")
    voice_models.download(voice_models.STARTERS, lambda *_: True)
    show = speak_lines(short, [1], find_models()).show
    voices = {member.name: show.document.voices.get(member.id) for member in show.document.cast}
    assert (voices["Ben"].model, voices["Anna"].model) == voice_models.STARTERS
    performance = show.performance(1)
    sound = heard(show, performance)
    for speech in performance.dialogue.speeches:
        loud = np.flatnonzero(np.abs(sound[round(speech.start_s * RATE) : round(speech.end_s * RATE)]) > 0.02) / RATE
        assert loud[0] == pytest.approx(speech.times_s[0], abs=0.15)
        assert loud[-1] == pytest.approx(speech.times_s[-2], abs=0.5)
