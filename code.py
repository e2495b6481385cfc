"""pybadge-solitaire: Pyramid and Aces High."""

from solitaire.device.hardware import Hardware
from solitaire.loop.app import App

app = App(Hardware())

if __name__ == "__main__":
    try:
        while True:
            app.step()
    finally:  # any write by a computer restarts the program
        app.close()
