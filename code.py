"""pybadge-solitaire: a collection of patience games."""

import os
import sys

# Saving needs 4.2 KB outside the heap, which grows until it has all the RAM. A part that it has
# once given back is the last that it takes again. So fill its first two parts while the core loads.
filler: object = None
for _ in range(1024):
    filler = (filler,)

# The program names its own files from the working directory, so it can lie in any folder.
os.chdir(__file__[: __file__.rfind("/") + 1] + "lib/solitaire/games")
home = os.getcwd().replace("/./", "/").rsplit("/", 3)[0]  # "" in the drive's root
if home:  # before the root and its lib, which are other programs'
    sys.path.insert(1, home)
    sys.path.insert(2, home + "/lib")

try:  # imports look here first, and so find the compiled program and its libraries
    os.chdir(home + "/lib/solitaire/linked")
    os.stat("lines.txt")
except OSError:  # without the compiled program the source runs, if memory allows
    from solitaire.loop.app import App
else:
    from resident import App  # type: ignore[import-not-found, no-redef]

del filler
app = App()
if home:
    app.session.home = home

if __name__ == "__main__":
    try:
        while True:
            app.step()
    finally:  # Quit ends the program, and so does any write by a computer
        app.close()
