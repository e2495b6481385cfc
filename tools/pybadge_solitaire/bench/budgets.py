"""What the figures may not exceed, or fall short of."""

Figures = dict[str, float]

MOST = {
    "resident_bytes": 100_000,
    "idle_bytes": 0,
    "idle_pixels": 0,
    "start_ms": 1200,
    "cursor_ms": 20,
    "move_ms": 40,
    "undo_ms": 55,
    "frame_ms": 50,
    "menu_ms": 120,
    "screen_ms": 500,
    "search_step_ms": 50,
    "hint_longest_ms": 5000,
    "back_longest_ms": 12_000,
    "stack_bytes": 1536,
}
LEAST = {"hint_proved_share": 0.9, "hint_mean_score": 16}


def over_budget(figures: Figures) -> list[str]:
    return [name for name, most in MOST.items() if figures[name] > most] + [
        name for name, least in LEAST.items() if figures[name] < least
    ]
