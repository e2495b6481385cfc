"""The hard limits, which fail the benchmark, and the aims, which it only reports."""

Figures = dict[str, float]

RESIDENT_LIMIT = 112_300  # 120,000 with the board's table of names, which is not counted
LIMITS = {
    "resident_bytes": RESIDENT_LIMIT,
    "hand_copy_resident_bytes": RESIDENT_LIMIT,
    "source_resident_bytes": RESIDENT_LIMIT,
    "edited_resident_bytes": RESIDENT_LIMIT,
    "idle_bytes": 0,
    "idle_pixels": 0,
}
LEAST = {"hint_proved_share": 0.9, "hint_mean_score": 16}


def broken_limits(figures: Figures) -> list[str]:
    return [name for name, value in figures.items() if value > LIMITS.get(name, value)]


def missed_aims(figures: Figures) -> list[str]:
    return [name for name, value in figures.items() if value < LEAST.get(name, value)]
