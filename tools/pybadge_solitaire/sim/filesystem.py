"""The CIRCUITPY drive, modelled as far as safety needs: which erase blocks each call rewrites."""

import errno
from collections.abc import Iterator
from dataclasses import dataclass, field

from pybadge_solitaire.sim.flash import Flash, PowerCut, Supply

SECTOR = 512
BLOCK = 4096
FAT_BLOCK, DIRECTORY_BLOCK = 0, 3
FIRST_SECTOR = 45  # of the data, which is not aligned to erase blocks


@dataclass
class Entry:
    size: int = 0
    sectors: list[int] = field(default_factory=list)

    def fragments(self) -> int:
        return 1 + sum(b != a + 1 for a, b in zip(self.sectors, self.sectors[1:], strict=False))


class Drive:
    def __init__(self, size: int, supply: Supply) -> None:
        self.flash = Flash(size, BLOCK, supply)
        self.entries: dict[str, Entry] = {}
        self.ruined = False  # by a cut in the FAT or the directory: the firmware will reformat
        self.power_on()

    def power_on(self) -> None:
        if self.ruined:
            self.entries, self.ruined = {}, False
        self.writable = False  # by the board
        self.has_cache = False  # in RAM: the firmware takes it to write over a sector in use
        self._next_sector = FIRST_SECTOR
        self._cached: tuple[int, bytearray] | None = None

    def free_sectors(self) -> list[int]:
        used = {sector for entry in self.entries.values() for sector in entry.sectors}
        every = range(FIRST_SECTOR, len(self.flash.data) // SECTOR)
        return [sector for sector in every if sector not in used]

    def copy_in(self, files: dict[str, bytes]) -> None:
        """As a computer does, filling holes first."""
        for path in files:
            self.entries.pop(path, None)
        free = iter(self.free_sectors())
        for path, data in files.items():
            entry = self.entries[path] = Entry(len(data))
            for start, sector in zip(range(0, len(data), SECTOR), free, strict=False):
                piece = data[start : start + SECTOR]
                self.flash.data[sector * SECTOR : sector * SECTOR + len(piece)] = piece
                entry.sectors.append(sector)
            if len(entry.sectors) * SECTOR < len(data):
                raise OSError(errno.ENOSPC, "too large for the board's drive", path)

    def contents(self, path: str) -> bytes:
        entry = self.entry(path)
        data = self.flash.data
        return b"".join(data[at * SECTOR : (at + 1) * SECTOR] for at in entry.sectors)[: entry.size]

    def entry(self, path: str) -> Entry:
        try:
            return self.entries[path.lstrip("/")]
        except KeyError:
            raise OSError(errno.ENOENT, "No such file/directory", path) from None

    def is_folder(self, path: str) -> bool:
        return path == "/" or f"\0{path.strip('/')}/" in "\0".join(["", *self.entries])

    def stat(self, path: str) -> tuple[int, ...]:
        if self.is_folder(path):
            return (0x4000, *[0] * 9)
        return (0x8000, 0, 0, 0, 0, 0, self.entry(path).size, 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = len(self.free_sectors())
        return SECTOR, SECTOR, len(self.flash.data) // SECTOR, free, free, 0, 0, 0, 0, 255

    def open(self, path: str, mode: str) -> "File":
        if mode not in ("rb", "wb", "r+b"):
            raise ValueError(f"the simulator has no file mode {mode!r}")
        if mode != "rb":
            self._check_writable()
        if mode == "wb":
            self.entries[path.lstrip("/")] = Entry()
        return File(self, path, mode)

    def remove(self, path: str) -> None:
        self._check_writable()
        self.entry(path)
        del self.entries[path.lstrip("/")]
        self.rewrite_tables(FAT_BLOCK, DIRECTORY_BLOCK)

    def _check_writable(self) -> None:
        if not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")

    def allocator(self) -> Iterator[int]:
        """Free sectors, onwards from the last one allocated since power-on, as FatFs does."""
        for sector in sorted(self.free_sectors(), key=lambda at: (at < self._next_sector, at)):
            self._next_sector = sector + 1
            yield sector
        raise OSError(errno.ENOSPC, "No space left on device")

    def write_sector(self, sector: int, data: bytes) -> None:
        number, offset = divmod(sector * SECTOR, BLOCK)
        if not self._cached or self._cached[0] != number:
            self.sync()
        self._cached = self._cached or (number, self.flash.block(number))
        self.has_cache |= self._cached[1][offset : offset + SECTOR] != b"\xff" * SECTOR
        self._cached[1][offset : offset + SECTOR] = data

    def sync(self) -> None:
        cached, self._cached = self._cached, None
        if cached:
            self.flash.rewrite(*cached)

    def rewrite_tables(self, *blocks: int) -> None:
        self.sync()
        for number in blocks:
            try:
                self.flash.rewrite(number, self.flash.block(number))
            except PowerCut as cut:
                self.ruined = cut.args[0] not in ("before", "written")
                raise


class File:
    """Whole sectors go to the drive as they are written; the rest waits for flush or close."""

    def __init__(self, drive: Drive, path: str, mode: str) -> None:
        self._drive = drive
        self._entry = drive.entry(path)
        self._data = bytearray(drive.contents(path))
        self._sectors = list(self._entry.sectors)
        self._allocator = drive.allocator()
        self._writable = mode != "rb"
        self._changed = mode == "wb"
        self._buffered: set[int] = set()
        self._at = 0

    def read(self, count: int = -1) -> bytes:
        data = bytes(self._data[self._at : None if count < 0 else self._at + count])
        self._at += len(data)
        return data

    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readline(self) -> bytes:
        end = self._data.find(b"\n", self._at)
        return self.read(end + 1 - self._at if end >= 0 else -1)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read().splitlines(keepends=True))

    def seek(self, offset: int) -> None:
        if self._writable and offset > len(self._data):
            self._grow(offset)
            self._drive.rewrite_tables(FAT_BLOCK)
        self._at = min(offset, len(self._data))

    def write(self, data: bytes) -> int:
        if not self._writable:
            raise OSError(errno.EACCES, "Permission denied")
        start, self._at = self._at, self._at + len(data)
        self._grow(self._at)
        self._data[start : self._at] = data
        self._changed = True
        for index in range(start // SECTOR, -(-self._at // SECTOR)):
            if start <= index * SECTOR <= self._at - SECTOR:
                self._store(index)
            else:
                self._buffered.add(index)
        return len(data)

    def _grow(self, size: int) -> None:
        self._data += bytes(max(0, size - len(self._data)))
        while len(self._sectors) * SECTOR < size:
            self._sectors.append(next(self._allocator))

    def _store(self, index: int) -> None:
        data = self._data[index * SECTOR : (index + 1) * SECTOR].ljust(SECTOR)
        self._drive.write_sector(self._sectors[index], bytes(data))

    def flush(self) -> None:
        while self._buffered:
            self._store(self._buffered.pop())
        if self._changed:
            grew = self._sectors != self._entry.sectors
            self._drive.rewrite_tables(*[FAT_BLOCK] * grew, DIRECTORY_BLOCK)
            self._entry.size, self._entry.sectors = len(self._data), list(self._sectors)
            self._changed = False

    close = flush

    def __enter__(self) -> "File":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not PowerCut:
            self.close()
