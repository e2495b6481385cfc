"""pybadge-solitaire: a collection of patience games."""

import os

try:  # imports look here first, and so find the compiled program and its libraries
    os.chdir("/lib/solitaire/linked")
except OSError:  # without that folder the source runs, if memory allows
    pass

from solitaire.loop.app import App

app = App()

if __name__ == "__main__":
    try:
        while True:
            app.step()
    finally:  # any write by a computer restarts the program
        app.close()
