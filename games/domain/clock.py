"""Playing time, derived from the times of events."""

from msgspec import Struct

# A player who walks away, or whose page dies before it can pause, loses no more than this.
LONGEST_GAP_MS = 5 * 60 * 1000


class Clock(Struct, frozen=True, gc=False):
    banked_ms: int
    last_event_at: int
    running: bool
    is_capped: bool = True

    def elapsed_ms(self, now: int) -> int:
        if not self.running:
            return self.banked_ms
        gap = max(0, now - self.last_event_at)
        return self.banked_ms + (min(gap, LONGEST_GAP_MS) if self.is_capped else gap)

    def at_event(self, now: int, *, running: bool, unseen_ms: int = 0) -> "Clock":
        return Clock(self.elapsed_ms(now) + unseen_ms, now, running, self.is_capped)
