"""Writes the four tables of an X11 PCF font that adafruit_bitmap_font reads."""

import struct

_METRICS, _BITMAPS, _ENCODINGS, _ACCELERATORS = 4, 8, 32, 256
_FORMAT = 0xE  # most significant byte and bit first, rows padded to four bytes
_COMPRESSED_METRICS = 0x100


def pcf(drawn: dict[str, list[str]], ascent: int) -> bytes:
    """The font for glyphs of one height, given by character as rows of "#" and "."."""
    glyphs = {ord(character): rows for character, rows in drawn.items()}
    codes = sorted(glyphs)
    height = len(glyphs[codes[0]])
    widths = [len(glyphs[code][0]) for code in codes]

    def metrics(width: int) -> tuple[int, ...]:
        return 0, width, width + 1, ascent, height - ascent

    pixels = b"".join(
        int(row.replace("#", "1").replace(".", "0").ljust(32, "0"), 2).to_bytes(4, "big")
        for code in codes
        for row in glyphs[code]
    )
    # The encoding is a table with a row for each high byte, and a column for each low byte.
    highs = range(codes[0] >> 8, (codes[-1] >> 8) + 1)
    lows = range(min(code & 255 for code in codes), max(code & 255 for code in codes) + 1)
    span = [high << 8 | low for high in highs for low in lows]
    tables = {
        _METRICS: struct.pack(">H", len(codes))
        + bytes(value + 0x80 for width in widths for value in metrics(width)),
        _BITMAPS: struct.pack(f">I{len(codes)}I", len(codes), *range(0, len(pixels), 4 * height))
        + struct.pack(">4I", *[len(pixels)] * 4)
        + pixels,
        _ENCODINGS: struct.pack(">5h", lows[0], lows[-1], highs[0], highs[-1], ord("?"))
        + b"".join(struct.pack(">h", codes.index(code) if code in glyphs else -1) for code in span),
        _ACCELERATORS: struct.pack(">8x3I", ascent, height - ascent, 0)
        + struct.pack(">5h2x5h2x", *metrics(min(widths)), *metrics(max(widths))),
    }
    header = b"\x01fcp" + struct.pack("<I", len(tables))
    body = b""
    for kind, table in tables.items():
        layout = _FORMAT | (_COMPRESSED_METRICS if kind == _METRICS else 0)
        data = struct.pack("<I", layout) + table + bytes(-len(table) % 4)
        header += struct.pack("<4I", kind, layout, len(data), 8 + 16 * len(tables) + len(body))
        body += data
    return header + body
