"""Sets Python's thread switching and garbage collection for short waits, under any ASGI server."""

import gc
import sys

# A commit needs the interpreter lock back after each statement. Python's 5 ms lets any page that is
# being rendered keep it, and every move, waiting that long each time.
SWITCH_SECONDS = 0.0001
# Garbage collection pauses play. With these thresholds a collection takes a millisecond or two, a
# request seldom lives through two, and full ones, which walk every open game, are minutes apart.
COLLECT_AFTER = 700, 1, 850


def tune_for_serving() -> None:
    gc.freeze()  # what is loaded by now lives for ever, so collections need not walk it
    gc.set_threshold(*COLLECT_AFTER)
    sys.setswitchinterval(SWITCH_SECONDS)
