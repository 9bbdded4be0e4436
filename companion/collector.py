"""Sets the garbage collector of the program's own processes. The Python interface leaves it be."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_less_often() -> None:
    """Imports and replays build many objects and free few, so searching them for cycles is idle.

    At Python's own threshold, and once more on the way out, that takes a quarter of `show`. The
    targets for starting are not met without this.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
