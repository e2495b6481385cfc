"""Flash memory: erased a block at a time, worn by each erase, and ruined by a cut mid-write."""

import random
from collections import Counter

STAGES = ("before", "half erased", "erased", "half written", "written")


class PowerCut(BaseException):
    """Not an Exception, so no program can catch it."""


class Supply:
    """The power. Set `stages_left` to cut it after that many stages of writing."""

    def __init__(self, seed: int = 0) -> None:
        self.stages_left: int | None = None
        self.random = random.Random(seed)

    def fails(self) -> bool:
        if self.stages_left is None:
            return False
        self.stages_left -= 1
        if self.stages_left >= 0:
            return False
        self.stages_left = None
        return True


class Flash:
    def __init__(self, size: int, block_size: int, supply: Supply) -> None:
        self.data = bytearray(b"\xff") * size
        self.block_size = block_size
        self.erases: Counter[int] = Counter()
        self._supply = supply

    def block(self, number: int) -> bytearray:
        return self.data[number * self.block_size : (number + 1) * self.block_size]

    def rewrite(self, number: int, new: bytes | bytearray) -> None:
        span = slice(number * self.block_size, (number + 1) * self.block_size)
        for stage in STAGES:
            self.erases[number] += stage == "half erased"
            if self._supply.fails():
                self.data[span] = self._interrupted(stage, self.data[span], new)
                raise PowerCut(stage)
        self.data[span] = new

    def _interrupted(self, stage: str, old: bytearray, new: bytes | bytearray) -> bytes:
        chance = self._supply.random
        if stage == "half erased":  # erasing raises bits, in no order
            return bytes(map(int.__or__, old, chance.randbytes(len(old))))
        if stage == "before":
            return bytes(old)
        written = {"erased": 0, "written": len(new)}.get(stage, chance.randrange(len(new)))
        return bytes(new[:written]).ljust(len(new), b"\xff")


class Nvm:
    """microcontroller.nvm: one erase block, all of it erased by every assignment."""

    SIZE = 8192

    def __init__(self, supply: Supply) -> None:
        self.flash = Flash(self.SIZE, self.SIZE, supply)

    def __len__(self) -> int:
        return self.SIZE

    def __getitem__(self, index: slice) -> bytearray:
        return self.flash.data[index]

    def __setitem__(self, index: slice, value: bytes) -> None:
        new = self.flash.block(0)
        new[index] = value
        if len(new) != self.SIZE:
            raise ValueError("Slice and value different lengths.")
        self.flash.rewrite(0, new)
