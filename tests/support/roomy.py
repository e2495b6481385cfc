"""A quicker 32-bit board, for tests that need no times and do not ask whether the heap suffices."""

from pybadge_solitaire.bench.wasm import HEAP, WasmBoard


class RoomyBoard(WasmBoard):
    """It has room for garbage, so it need not collect after every step. `heap` is still true."""

    def __init__(self, files, room=48 * 1024):
        super().__init__(files, HEAP + room)

    def power_on(self):
        super().power_on()._ask("lazy")
        return self

    def heap(self):
        self._ask("lazy")  # like any command, it brings a collection
        return super().heap()
