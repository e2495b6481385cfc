"""Sounds and lights. A cue plays a beat at a time, so it never keeps a press waiting."""

from engine import const
from solitaire.device.hardware import Hardware
from solitaire.device.settings import LIGHTS, SOUND
from solitaire.device.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.device.cues import Cue

_BEAT_MS = const(50)


class Effects:
    def __init__(self, hardware: Hardware, settings: bytearray) -> None:
        self._hardware = hardware
        self._settings = settings
        self.playing = False
        self._lit = False
        self._beat_at = 0

    def play(self, cue: "Cue") -> None:
        self._beats, self._colours = cue
        self._beat = 0
        self.playing = True

    def stop(self) -> None:
        if self.playing:
            self.playing = self._lit = False
            self._hardware.tone(0)
            self._hardware.light(bytes(15))

    def advance(self, now: int) -> None:
        if not self.playing:
            return
        beat, beats = self._beat, self._beats
        if beat and elapsed(self._beat_at, now) < _BEAT_MS:
            return
        self._beat += 1
        self._beat_at = now
        self.playing = beat < len(beats)
        hertz = beats[beat] if self.playing and self._settings[SOUND] else 0
        if not beat or not hertz or hertz != beats[beat - 1]:
            self._hardware.tone(hertz)
        was_lit = self._lit
        self._lit = bool(self.playing and self._colours and self._settings[LIGHTS])
        if self._lit:
            first = beat // 2 % 5 * 3
            self._hardware.light((self._colours * 10)[first : first + 15])
        elif was_lit:
            self._hardware.light(bytes(15))
