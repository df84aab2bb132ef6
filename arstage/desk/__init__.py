"""Everything that the window can do to a show. It all works with no window."""
