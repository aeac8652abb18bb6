"""Long lists of names in a message."""

_MOST_NAMED = 300


def few(names: list[str]) -> str:
    """Each once, and only so many."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MOST_NAMED:,} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(name[:40] for name in distinct[:_MOST_NAMED]) + more
