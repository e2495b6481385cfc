"""pybadge-solitaire: a collection of patience games."""

import gc
import os
import sys

# The heap grows by parts, and loses a little RAM with each. So have it take 119 KB as one part, for
# the core to load into. The gap below is the last RAM that it will take, and saving needs 4.2 KB.
gap, room = bytearray(8000), [None] * 250
try:
    room *= 119
except MemoryError:  # a launcher has left the RAM in pieces, so the heap must grow as it can
    pass
del gap
gc.collect()
room.clear()  # only now: a collection gives back a part that is empty
del room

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

app = App()
if home:
    app.session.home = home

if __name__ == "__main__":
    try:
        while True:
            app.step()
    finally:  # Quit ends the program, and so does any write by a computer
        app.close()
