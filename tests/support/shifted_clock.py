"""The `freecell` script, on a clock that is `CLOCK_SHIFT` seconds from the real one."""

import os
import time

import time_machine

# The server's child processes import this file under another name, and need the same clock.
if shift := os.environ.get("CLOCK_SHIFT"):  # pytest imports it too, in search of doctests
    time_machine.travel(time.time() + float(shift)).start()

if __name__ == "__main__":
    from freecell_site.cli import main

    main()
