"""The Versions tab: keep the scene's blocking under a name, compare with it, and go back to it."""

from contextlib import suppress
from datetime import datetime

from arstage.app import widgets
from arstage.app.bench import Panel
from arstage.app.toolkit import icons, imgui
from arstage.base.text import counted
from arstage.show.document import Version
from arstage.show.edits import change_scene
from arstage.show.versions import forget_version, go_back_to, keep_version


class VersionsPanel(Panel):
    title = "Versions"

    def update(self) -> None:
        versions = self.desk.played.versions
        if widgets.button("Keep this version...", "Of this scene's blocking", width=-1, lit=not versions):
            self.bench.dialogs.prompt("Name this version", f"Version {len(versions) + 1}", "Keep", self._keep)
        if not versions:
            widgets.hint(
                "Keep a version before you try another idea. You can go back to it, or watch it as ghosts "
                "beside the new blocking."
            )
        about = (
            "Keeping a version fixes the numbers, and later moves become 12a, 12b. Printed books will be out of date."
        )
        if self.desk.played.numbers and widgets.button("Number the moves afresh", about, width=-1):
            self.desk.edit("renumbering", lambda show: change_scene(show, self.desk.scene, numbers={}))
        for version in reversed(versions):
            imgui.push_id(version.id)
            self._entry(version)
            imgui.pop_id()

    def _keep(self, name: str) -> None:
        self.desk.edit("keeping the version", lambda show: keep_version(show, self.desk.scene, name))

    def _entry(self, version: Version) -> None:
        desk, when = self.desk, version.saved
        with suppress(ValueError):
            when = datetime.fromisoformat(when).strftime("%d %b %Y, %H:%M").lstrip("0")
        widgets.heading(version.name)
        is_current = version.moves == desk.played.moves
        widgets.hint(f"{when}  ·  {counted(len(version.moves), 'move')}{'  ·  as it is now' * is_current}")
        if widgets.button("Ghosts", "Watch it beside the present blocking", lit=desk.ghost == version.id):
            desk.compare_with(None if desk.ghost == version.id else version.id)
        imgui.same_line()
        if widgets.button("Go back to it", "The present blocking is kept as a version too", not is_current):
            desk.edit("going back", lambda show: go_back_to(show, desk.scene, version.id))
        imgui.same_line()
        if widgets.button(icons.ICON_FA_TRASH_CAN, "Delete this version"):
            desk.edit("deleting the version", lambda show: forget_version(show, desk.scene, version.id))
