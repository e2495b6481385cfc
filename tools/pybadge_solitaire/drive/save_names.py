"""What a save is called on a drive, and in a simulated board's folder."""

from solitaire.saving.record import SAVE_FILE

SAVE_NAME = SAVE_FILE.lstrip("/")
NVM_NAME = "nvm.bin"
