"""The page judges a save file as the board and `stats` do."""

import pytest

from rig import DATA, Board, command

NAME = "restore.sav"
WHOLE = (DATA / "format-2-played.sav").read_bytes()


@pytest.mark.sample
def test_a_bad_file_is_refused_for_the_same_cause_everywhere_and_the_save_is_kept(host, tmp_path):
    tab = host.deal().press("B").tap("Save")
    before = tab.record
    for data, cause in (
        (WHOLE[:20_000], "is cut short"),
        (WHOLE * 2, "is too large to be a save"),
        (b"hello", "holds no saved game"),
    ):
        (tmp_path / NAME).write_bytes(data)
        words = f"{NAME} {cause}"
        assert command("stats", tmp_path / NAME).refused(words)
        assert words in " ".join(" ".join(Board({NAME: data}).restart().text()).split())
        with tab.page.expect_file_chooser() as chooser:
            tab.page.get_by_role("button", name="Load a save").click()
        chooser.value.set_files(tmp_path / NAME)
        tab.page.wait_for_selector(f"#saves-outcome:has-text('{words}')")
        assert tab.record == before
    assert "23" in tab.go().words
