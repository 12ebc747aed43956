"""Playing time, derived from the times of events."""

from msgspec import Struct

# A player who walks away, or whose page dies before it can pause, loses no more than this.
LONGEST_GAP_MS = 5 * 60 * 1000


class Clock(Struct, frozen=True, gc=False):
    banked_ms: int
    last_event_at: int
    running: bool

    def elapsed_ms(self, now: int) -> int:
        if not self.running:
            return self.banked_ms
        return self.banked_ms + min(max(0, now - self.last_event_at), LONGEST_GAP_MS)

    def at_event(self, now: int, *, running: bool) -> "Clock":
        return Clock(self.elapsed_ms(now), now, running)
