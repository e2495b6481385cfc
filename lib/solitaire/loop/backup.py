"""Offers to replace the save with a backup that the owner has put on the drive.

Under the save's own name, a backup could not be told from a file that the nvm has overtaken. The
board cannot delete it while a computer has the drive, so it asks at each start and never assumes.
"""

from solitaire.controls.requests import RESTORE, SHOW_TABLE, Ask, Open, Request
from solitaire.controls.session import Session
from solitaire.device.files import size_of
from solitaire.device.settings import WELCOMED
from solitaire.saving.reading import Newest
from solitaire.saving.saver import Saver

_BACKUP_FILE = "/restore.sav"


def offer_backup(session: Session, then: Request) -> Request:
    """What shows first: `then`, unless there is a backup."""
    if size_of(_BACKUP_FILE) < 0:
        return then
    if refusal := _read_backup(bytearray(), then):
        return refusal
    session.settings[WELCOMED] = 1  # either answer leads to the table
    return Ask("Replace save with restore.sav?", RESTORE)


def restore_backup(saver: Saver, now: int) -> Request:
    """Make it the newest record, and say so."""
    record = bytearray()  # the saver's own must stay as it is until the last slot is read
    if refusal := _read_backup(record, SHOW_TABLE):
        return refusal
    saver.record[:] = record
    saver.write_nvm(now)  # under the next sequence number, whatever its own was
    words = "Now delete restore.sav from the CIRCUITPY drive, or each start will offer it again."
    return Open("notice", "Backup restored", words, SHOW_TABLE)


def _read_backup(record: bytearray, then: Request) -> Request | None:
    """Into the record. If it cannot be used, returns a notice that says why."""
    newest = Newest(record)
    try:
        with open(_BACKUP_FILE, "rb") as file:
            newest.offer_file(file)
    except OSError:  # a folder, perhaps
        pass
    fault = newest.fault(size_of(_BACKUP_FILE))
    if not fault:
        return None
    words = f"restore.sav {fault}.\n\nYour save is as it was."
    return Open("notice", "Backup not used", words, then)
