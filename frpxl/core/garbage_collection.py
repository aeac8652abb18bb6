"""Keeping Python's garbage collector out of the way of large tables."""

import gc


def collect_garbage_rarely() -> None:
    """For the start of a process of our own. A table is millions of objects, to be searched for cycles in vain."""
    gc.set_threshold(200_000)
