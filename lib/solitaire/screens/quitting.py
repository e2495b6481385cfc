"""Leaves for the launcher. The game was packed before this loaded; code.py saves on the way out."""

import os

import supervisor

from solitaire.controls.session import Session
from solitaire.screens.screen import Screen


class View(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.is_quitting = True
        os.chdir("/")  # from anywhere else, CircuitPython 10 takes None for a missing file
        supervisor.set_next_code_file(None)  # a launcher may have made its choice sticky
        supervisor.reload()
