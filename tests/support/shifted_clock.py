"""The `freecell` script, on a clock that is `CLOCK_SHIFT` seconds from the real one."""

import os
import time

import time_machine

# The server's child processes import this file under another name, and need the same clock.
time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT"])).start()

if __name__ == "__main__":
    from freecell_site.cli import main

    main()
