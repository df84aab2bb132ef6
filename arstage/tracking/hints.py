"""What would help, for the director."""

BLANK = "The picture is blank. Uncover the lens, add light, and point the camera at the model."
TINY = "The picture is too small to track. Use a larger one."
BY_EYE = "Placed by eye: the model's edges do not confirm it. Show the set's outline to check the fit."
TOO_FEW_MARKERS = "Too few markers in view. Move back, or uncover another marker."
TOO_LITTLE = "Too little of the model is in view. Move back, or take your hand away."
MISPLACED_MARKERS = "The markers are not where the layout says. Check the layout, and that no marker has moved."


def moved(ids: list[int]) -> str:
    if len(ids) > 1:
        return f"Markers {', '.join(map(str, ids))} have moved, and are ignored. Put them back, or survey again."
    return f"Marker {ids[0]} has moved, and is ignored. Put it back, or survey again." if ids else ""


def not_found(has_markers: bool, has_set: bool, was_seen: bool) -> str:
    if has_markers:
        return (
            "No markers in view. Point the camera at the model, and check that it is lit and in focus, that the "
            "picture is not mirrored, and the layout's dictionary."
        )
    if was_seen:
        return "The model is out of view. Move back until all of it shows, from the front."
    if has_set:
        return (
            "Nothing in view matches the set. Show the whole model from the front, check that the set file is this "
            "model's and that the picture is not mirrored, or find it by its corners (F in the window)."
        )
    return "A bare floor cannot be found unaided. Find it by its corners (F in the window), or give a command --start."
