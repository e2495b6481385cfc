from rig import command


def bench(request, *arguments):
    path = request.config.invocation_params.dir / request.config.getoption("--firmware")
    return command("bench", "--firmware", path, "--json", *arguments)


def test_a_part_can_be_run_alone_and_gives_every_time_and_screen(request):
    (report,) = bench(request, "--part", "times", "--game", "aces-high").objects
    times = report["games"]["aces-high"]
    assert "margin_bytes" not in report and report["screen_ms"] == times["screen_ms"]
    assert (
        0 < times["cursor_ms"] < times["menu_ms"] < times["page_open_ms"] < times["hint_longest_ms"]
    )
    assert {"menu", "rules", "statistics", "settings", "games", "table"} <= set(report["screens"])


def test_the_heap_and_the_stack_need_symbols(request, firmware):
    result = bench(request, "--part", "heap", "--presses", 20)
    if not firmware.functions:
        assert result.refused("needs an .elf")
    else:
        (report,) = result.objects
        assert 60_000 < report["heap_bytes"] < 160_000 and 400 < report["stack_bytes"] < 1536
