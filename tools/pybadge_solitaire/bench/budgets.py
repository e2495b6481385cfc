"""The hard limits, which a board cannot run beyond, and the aims, which only make it pleasanter."""

from pybadge_solitaire.bench.wasm import HEAP, POOLED_NAMES

Figures = dict[str, float]

LIMITS = {
    "resident_bytes": 120_000,
    "hand_copy_resident_bytes": 120_000,
    "source_resident_bytes": 120_000,
    "smallest_heap_bytes": HEAP,
    "stack_bytes": 1536,
    "idle_bytes": 0,
    "idle_pixels": 0,
}
MOST = {
    **LIMITS,
    "edited_resident_bytes": 120_000,
    "names": POOLED_NAMES,
    "start_ms": 1500,
    "cursor_ms": 25,
    "move_ms": 50,
    "undo_ms": 70,
    "frame_ms": 60,
    "menu_ms": 150,
    "screen_ms": 900,
    "search_step_ms": 60,
    "hint_longest_ms": 5500,
    "back_longest_ms": 12_000,
}
LEAST = {"hint_proved_share": 0.9, "hint_mean_score": 16}


def broken_limits(figures: Figures) -> list[str]:
    return [name for name in figures if figures[name] > LIMITS.get(name, figures[name])]


def missed_aims(figures: Figures) -> list[str]:
    return [
        name
        for name, value in figures.items()
        if name not in LIMITS and not LEAST.get(name, value) <= value <= MOST.get(name, value)
    ]
