"""Working a desk with no window."""


def news(desk):
    """All that has been told since it was last asked."""
    return " ".join(desk.news.get().text for _ in range(desk.news.qsize()))


def who(desk, name):
    return next(member.id for member in desk.show.document.cast if member.name == name)


def go_to_speech(desk, number):
    desk.settle()
    desk.transport.go_to_line([line for line in desk.played.lines if line.label][number - 1].id)


def own_moves(desk):
    return [desk.listing.told(move) for move in desk.played.moves if move.origin == "director"]
