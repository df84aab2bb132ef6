"""The Sound menu: the microphone and the voices."""

from functools import partial

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.commands import Command
from arstage.app.toolkit import imgui
from arstage.app.voices_form import choose_voices, speak_scenes
from arstage.media import sound_devices
from arstage.show.voice_edits import without_readings


def sound_commands(bench: Bench) -> dict[str, Command]:
    desk, sound = bench.desk, bench.sound

    def toggle_voices() -> None:
        sound.choose(hears_voices=not sound.settings.hears_voices)
        sound.loudspeaker.close()  # so that headphones plugged in since are found

    return {
        "voices": Command("Choose the voices...", partial(choose_voices, bench)),
        "speak": Command("Speak this scene", lambda: speak_scenes(bench, [desk.scene])),
        "speak all": Command(
            "Speak the whole play", lambda: speak_scenes(bench, range(1, len(desk.show.document.scenes) + 1))
        ),
        "unspeak": Command(
            "Remove the spoken lines",
            lambda: desk.edit("removing the spoken lines", without_readings),
            is_enabled=lambda: desk.show.document.readings,
        ),
        "hear": Command("Hear the voices", toggle_voices, ("V",), is_ticked=lambda: sound.settings.hears_voices),
    }


class MicrophoneMenu:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._names = bench, list[str]()

    def update(self) -> None:
        sound = self._bench.sound
        if not imgui.begin_menu("Record with a microphone", not self._bench.loop.recorder.is_recording):
            return
        if imgui.is_window_appearing():
            self._names = sound_devices.microphones()
        choices = {None: "No microphone", sound_devices.USUAL: "The system's usual one"}
        choices |= {name: name for name in (*self._names, sound.settings.microphone) if name}
        for name, label in choices.items():
            if widgets.item(widgets.shown(label), "", name == sound.settings.microphone):
                sound.choose(microphone=name)
        if not self._names:
            imgui.text_disabled("None was found on this computer.")
        imgui.end_menu()
