"""pybadge-solitaire: Pyramid and Aces High."""

from solitaire.device.hardware import Hardware
from solitaire.loop.app import App

app = App(Hardware())

if __name__ == "__main__":
    while True:
        app.step()
