"""pybadge-solitaire: a collection of patience games."""

import os
import sys

# A copy by hand brings the compiled program. Delete that folder to run the source.
try:
    os.stat("/lib/solitaire/linked/resident.mpy")
except OSError:
    from solitaire.device.hardware import Hardware
    from solitaire.loop.app import App
else:
    sys.path[0] = "/lib/solitaire/linked"
    from resident import App, Hardware  # type: ignore[import-not-found,no-redef]

app = App(Hardware())

if __name__ == "__main__":
    try:
        while True:
            app.step()
    finally:  # any write by a computer restarts the program
        app.close()
