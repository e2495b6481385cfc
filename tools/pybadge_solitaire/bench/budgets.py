"""The hard limits, which fail the benchmark, and the aims, which it only reports."""

from collections.abc import Mapping

Figures = dict[str, float]

RESIDENT_LIMIT = 119_000  # just above a size at which the firmware was seen to keep its margin
LIMITS = {
    "resident_bytes": RESIDENT_LIMIT,
    "hand_copy_resident_bytes": RESIDENT_LIMIT,
    "source_resident_bytes": RESIDENT_LIMIT,
    "idle_bytes": 0,
    "idle_pixels": 0,
}
FLOORS = {"margin_bytes": 8 * 1024}

MOST = {
    "edited_resident_bytes": RESIDENT_LIMIT,
    "heap_bytes": 122_000,
    "start_ms": 900,
    "cursor_ms": 35,
    "move_ms": 50,
    "undo_ms": 90,
    "menu_ms": 160,
    "page_open_ms": 700,
    "page_turn_ms": 400,
    "back_to_table_ms": 450,
    "switch_ms": 500,
    "search_step_ms": 150,
    "hint_longest_ms": 5500,
    "back_longest_ms": 12_000,
    "idle_awake_share": 0.15,
}
LEAST = {"margin_bytes": 16 * 1024, "hint_proved_share": 0.9, "hint_mean_score": 16}


def _outside(figures: Figures, least: Mapping[str, float], most: Mapping[str, float]) -> list[str]:
    return [
        name
        for name, value in figures.items()
        if not least.get(name, value) <= value <= most.get(name, value)
    ]


def broken_limits(figures: Figures) -> list[str]:
    return _outside(figures, FLOORS, LIMITS)


def missed_aims(figures: Figures) -> list[str]:
    return _outside(figures, LEAST, MOST)


def budget_of(name: str) -> str:
    kinds = (
        ("limit:", LIMITS),
        ("limit: at least", FLOORS),
        ("aim: at most", MOST),
        ("aim: at least", LEAST),
    )
    return "; ".join(f"{words} {each[name]:,}" for words, each in kinds if name in each)
