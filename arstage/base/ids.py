"""Stable ids for the things in a show."""

import secrets


def new_id(kind: str) -> str:
    """An id such as `move-3f9a1c07d2`. Random, so that it is never reused after a deletion or an undo."""
    return f"{kind}-{secrets.token_hex(5)}"
