"""What the game can say with sound and light.

A cue is its beats in hertz (0 is a rest), and its colours (green, red, blue), which chase round.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Cue = tuple[tuple[int, ...], bytes]

FLICK = ((1175,), b"")
GAIN = ((784, 1175, 0), b"\x0a\0\1")
REFUSAL = ((220, 196, 0), b"\0\x0c\0")
CLEARED = ((659, 784, 1047, 1047, 1319, 1319, 0, 0), b"\x0c\x14\0")
WIN = (
    (523, 0, 659, 0, 784, 0, 1047, 1047, 0, 880, 0, 1047, 0, 1319, 1319, 1319, 1319, 0, 0, 0, 0),
    b"\x0c\x14\0\0\x14\0\0\0\x14\x14\0\0\0\x0c\x0c",
)
