"""pybadge-solitaire: Pyramid and Aces High."""

from solitaire.app import App
from solitaire.hardware import Hardware

app = App(Hardware())

if __name__ == "__main__":
    while True:
        app.step()
