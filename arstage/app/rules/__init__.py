"""The editor of the apprentice's rules."""

from arstage.app.rules.editor import show_rule_editor

__all__ = ["show_rule_editor"]
