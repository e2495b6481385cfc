"""The site in Chromium: saves, other tabs, links, working offline and new versions."""

import base64
import gzip
import json
import zipfile

import pytest

from chromium import DAMAGE, DESKTOP, PHONE, RECORD, Noting
from pybadge_solitaire.web import site as building
from pybadge_solitaire.web.runtime import runtime_files
from rig import (
    ACES_HIGH,
    DATA,
    SAVE,
    Board,
    command,
    files,
    greedy_words,
    lost_deal,
    save_file,
    saved,
    sealed,
)
from solitaire.saving import record

both_sizes = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


def answer(tab, yes):
    tab.page.locator("#question").get_by_role("button", name="Yes" if yes else "No").click()
    tab.page.wait_for_timeout(100)
    return tab.settle()


def offer(tab, data):
    if not tab.page.locator("#saves").is_visible():
        tab.page.get_by_role("button", name="Save", exact=True).click()
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Load a save").click()
    chooser.value.set_files({"name": SAVE, "mimeType": "application/octet-stream", "buffer": data})


def download(tab, folder):
    tab.page.get_by_role("button", name="Save", exact=True).click()
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Download save").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    assert path.name == SAVE and f"Sent {SAVE}" in tab.page.inner_text("#saves-outcome")
    return command("stats", path, "--json").objects[0]


def installed(tab):
    tab.page.wait_for_function("navigator.serviceWorker.controller")
    return tab


@both_sizes
@pytest.mark.sample
def test_it_resumes_after_a_reload_and_offline(host, device):
    tab = installed(host.deal("klondike", 7, device=device)).press("B B")
    image = tab.image()
    assert tab.go().image() == image
    host.stop()
    assert tab.go(host.address).press("SELECT").go(host.address + "index.html").shows("23")
    assert tab.go(host.address + "index.html?game=klondike&deal=7").shows("23")


@pytest.mark.parametrize("leave", ["hide", "reload"])
def test_a_move_is_saved_at_once_when_the_page_is_hidden_or_left(host, leave):
    tab = host.open().press("A A")
    tab.page.keyboard.press("z")
    tab.hide() if leave == "hide" else tab.go()
    assert "23" in host.open().words


def test_two_tabs_play_one_game_and_neither_erases_the_other(host):
    first, second = host.deal(), host.open()
    second.hide()
    first.press("B START DOWN A RIGHT A")
    second.page.wait_for_function(f"(newest) => {RECORD} === newest", arg=first.record)
    assert second.shows("Total 0")
    second.hide(False)
    assert second.press("B").shows("Total -52") and "23" in second.words
    second.hide()
    first.page.wait_for_function(f"(newest) => {RECORD} === newest", arg=second.record)
    assert "22" in first.press("B").go().words and first.shows("Total -52")


def test_a_change_in_one_tab_never_replaces_a_record_that_it_has_not_seen(host):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first, second = host.deal(), host.open(script=deaf)
    second.page.keyboard.press("z")
    first.press("B START DOWN A RIGHT A")
    second.page.wait_for_function(f"(newest) => {RECORD} === newest", arg=first.record)
    assert second.settle().shows("Total -52") and first.go().shows("Total -52")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }});",
        "try { for (let n = 1 << 22; n; n >>= 1) { try {"
        " localStorage.setItem('other' + n, 'x'.repeat(n)); } catch {} } } catch {}",
    ],
    ids=["refused", "full"],
)
def test_without_storage_it_plays_on_says_so_and_can_be_downloaded(host, script, tmp_path):
    tab = host.deal(script=script).press("B B")
    assert "22" in tab.words and "not being saved" in tab.notice
    tab.page.get_by_role("button", name="Save", exact=True).click(trial=True)  # it is not covered
    tab.page.click("#dismiss")
    assert not tab.press("B").notice
    assert download(tab, tmp_path)["replay"].endswith("--deal 1 turn turn turn")


@pytest.mark.parametrize("stored", ["not base 64!", "U09MSQ=="])
def test_a_damaged_record_is_named_and_gives_a_new_game(host, stored):
    tab = host.open(script=f"localStorage.setItem('pybadge-solitaire.record', '{stored}')")
    assert "damaged" in tab.notice and "23" in tab.press("A A B").words
    assert tab.record != stored
    with tab.tap("Save").page.expect_download() as started:
        tab.tap("Download the damaged save")
    assert started.value.path().read_text() == stored


def test_a_links_notice_does_not_hide_that_the_save_is_damaged(host):
    tab = host.open("?game=golf&deal=0", script=DAMAGE)
    assert "save is damaged" in tab.notice and "link is not a deal" in tab.notice
    assert not tab.tap("OK").page.locator("#notice").is_visible()


def test_with_a_newer_record_it_never_claims_to_save(host, monkeypatch):
    monkeypatch.setattr(record, "FORMAT", 9)
    newer = base64.b64encode(sealed(saved(), 1)).decode()
    tab = host.open(script=f"localStorage.setItem('pybadge-solitaire.record', '{newer}')")
    assert "newer version" in tab.notice and tab.press("A A B").record == newer
    assert "Nothing that you play now is saved" in tab.tap("Save").page.inner_text("#saves-state")


def test_a_save_that_was_cleared_is_put_back_before_it_is_said_to_be_there(host):
    tab = host.deal().press("B")
    tab.page.evaluate("localStorage.clear()")
    assert "Every move is saved" in tab.tap("Save").page.inner_text("#saves-state")
    assert tab.record and "23" in tab.go().words


def test_lasting_storage_is_asked_for_once_there_is_play_to_keep(host):
    tab = host.open(script="window.asked = 0; navigator.storage.persist = async () => ++asked;")
    assert tab.page.evaluate("asked") == 0
    assert tab.press("A A B B").page.evaluate("asked") == 1


def test_help_says_how_to_take_the_save_to_an_iphones_home_screen(host):
    assert "download yours from Save first" in host.open().tap("Help").page.inner_text("#help")


@pytest.mark.parametrize("name", ["format-1.sav", "format-2.sav"])
@pytest.mark.sample
def test_a_boards_save_loads_only_after_a_yes_and_comes_back_whole(host, name, tmp_path):
    tab = host.deal().press("B")
    before = tab.record
    offer(tab, (DATA / name).read_bytes())
    assert answer(tab, False).record == before
    offer(tab, (DATA / name).read_bytes())
    assert "3 played and a total of -2" in tab.page.inner_text("#question")
    assert answer(tab, True).notice == f"Loaded {SAVE}."
    tab.go()
    assert download(tab, tmp_path) == command("stats", DATA / name, "--json").objects[0]


def test_a_wrong_file_is_refused_and_nothing_is_lost(host, monkeypatch):
    tab = host.deal().press("B")
    before, sound = tab.record, save_file(sealed(saved(), 1))
    monkeypatch.setattr(record, "FORMAT", 9)
    for data, cause in (
        (sound + b"x", "too large"),
        (b"hello", "holds no saved game"),
        (save_file(sealed(saved(), 1)), "newer version"),
        (sound.replace(b"SOLI\4\0\1", b"SOLI\4\0\2"), "holds no saved game"),
    ):
        offer(tab, data)
        tab.page.wait_for_selector(f"#saves-outcome:has-text('{cause}')")
        assert tab.record == before and "23" in tab.words


@pytest.mark.sample
def test_a_shared_link_opens_its_deal_and_asks_before_leaving_a_game(host):
    tab = host.deal("klondike-3", 617)
    tab.page.get_by_role("button", name="Share").click()
    link = tab.page.input_value("#link")
    assert link == host.address + "index.html?game=klondike-3&deal=617"
    tab.go(host.address + "?game=pyramid&deal=5").press("B").go(link)
    assert "Leaving it scores -52" in tab.page.inner_text("#question")
    assert answer(tab, False).shows("#5") and tab.go().shows("Total 0")
    assert answer(tab.go(link), True).shows("#617") and "?" not in tab.page.url


def test_a_links_question_is_asked_again_if_another_tab_has_changed_the_cost(host):
    first = host.deal().press("B")
    second = host.deal("golf", 5)
    first.press("A")
    second.page.wait_for_function(f"(newest) => {RECORD} === newest", arg=first.record)
    assert "scores -50" in answer(second, True).page.inner_text("#question")
    assert answer(second, True).shows("#5")


def test_a_link_survives_a_mails_escapes_and_a_sentences_end(host):
    tab = host.deal()
    for query, deal in (
        ("pyramid&amp;deal=123", 123),
        ("golf&deal=45.", 45),
        ("freecell&deal=6)", 6),
    ):
        assert tab.go(f"{host.address}?game={query}").shows(f"#{deal}") and not tab.notice
    assert tab.tap("Share").page.input_value("#link").endswith("?game=freecell&deal=6")


def test_a_links_question_says_that_a_round_is_at_stake(host):
    tab = (
        host.deal().press("START UP A DOWN DOWN DOWN A A B").go(host.address + "?game=golf&deal=5")
    )
    assert "deal 1 of round 1, so that goes on the scorecard" in tab.page.inner_text("#question")


def test_a_links_question_does_not_call_a_dead_end_a_game_in_progress(host):
    deal = lost_deal(ACES_HIGH)
    tab = host.deal("aces-high", deal)
    driver = Noting(Board.at(ACES_HIGH, deal), lambda button: tab.press([button]))
    for word in greedy_words(ACES_HIGH, deal):
        driver.make(word)
    words = tab.go(host.address + "?game=aces-high&deal=5").page.inner_text("#question")
    assert "has ended without a win" in words and "in progress" not in words


def test_a_link_to_another_game_asks_nothing_and_the_game_that_it_left_waits(host, tmp_path):
    tab = host.deal("golf", 5).press("B").go(host.address + "?game=spider-2&deal=7")
    assert tab.shows("#7") and not tab.page.locator("#question").is_visible()
    assert download(tab.go(host.address), tmp_path)["waiting"]["golf"].endswith("--deal 5 turn")
    assert tab.go(host.address + "?game=golf&deal=6").page.locator("#question").is_visible()


def test_a_newcomer_by_link_is_shown_how_to_play_that_game_and_then_its_deal(host):
    tab = host.open("?game=freecell&deal=617")
    assert tab.shows("FreeCell") and tab.shows("Any button to play")
    assert tab.go().shows("Any button to play") and tab.press("A").shows("#617")
    assert tab.go().shows("#617")


def test_share_on_the_welcome_names_the_deal_that_is_dealt(host):
    tab = host.open()
    deal = tab.tap("Share").page.input_value("#link").rpartition("=")[2]
    assert tab.tap("Close").shows("Choose a game")
    assert f"#{deal}" in " ".join(tab.press("A A").words).split()


def test_a_cancelled_share_is_no_failure(host):
    script = "navigator.share = async () => { throw new DOMException('', window.outcome); };"
    tab = host.deal(script=script).tap("Share")
    for outcome, words in (("AbortError", ""), ("NotAllowedError", "copy the link above")):
        tab.page.evaluate("(name) => { window.outcome = name; }", outcome)
        said = tab.tap("Send link").page.inner_text("#share-outcome")
        assert words in said and bool(said) == bool(words)


def test_a_bad_link_gets_a_plain_message_and_changes_nothing(host):
    tab = host.deal().press("B")
    for query, cause in (
        ("game=<img src=x>&deal=1", "no game called “<img src=x>”"),
        ("game=constructor&deal=1", "no game called"),
        ("game=golf&deal=0", "from 1 to 999999"),
        ("game=golf&deal=1000000", "from 1 to 999999"),
        ("game=golf&deal=1e3", "“1e3” is not a number"),
        ("deal=1", "names no game"),
        *[("game=golf&deal="[:end], "cut short") for end in (2, 7, 9, 12, 15)],
    ):
        assert cause in tab.go(f"{host.address}?{query}").notice
        assert "23" in tab.words and not tab.page.locator("img").count()


def test_a_new_version_is_picked_up_with_the_save(host, monkeypatch):
    tab = installed(host.deal()).press("B")
    monkeypatch.setattr(building, "VERSION", "99.0")
    host.publish(building.site_files(runtime_files(None)))
    tab.page.reload()
    tab.page.wait_for_selector("#help:has-text('99.0')", state="attached")
    assert "23" in tab.started().words
    tab.page.wait_for_function("caches.keys().then((names) => names.length === 1)")
    host.stop()
    assert "99.0" in tab.go().page.text_content("#help") and "23" in tab.words


def test_it_can_be_added_to_a_home_screen(host):
    tab = installed(host.open())
    session = host.context.new_cdp_session(tab.page)
    manifest = session.send("Page.getAppManifest")
    assert not manifest["errors"] and json.loads(manifest["data"])["display"] == "standalone"
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_a_button_downloads_the_bundle_beside_three_steps(host):
    page = host.open(device=PHONE).page
    page.get_by_role("button", name="Board").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the bundle").click()
    with zipfile.ZipFile(started.value.path()) as archive:
        assert archive.read("pybadge-solitaire/CircuitPython 10.x/code.py") == files()["code.py"]
    assert page.locator("#board li:visible").count() == 3


def test_offline_the_bundle_says_that_it_needs_a_connection(host):
    tab = installed(host.open()).tap("Board")
    host.stop()
    tab.page.get_by_role("link", name="Download the bundle").click()
    tab.page.wait_for_selector("#board-outcome:has-text('needs a connection')")
    assert all("Failed to load resource" in error for error in tab.errors)
    tab.errors.clear()


@pytest.mark.parametrize("missing", ["drive.zip", "micropython.wasm", "links.js"])
def test_a_failed_load_says_what_to_do_in_plain_words(host, missing):
    host.context = host.browser.new_context()
    del host.files[next(name for name in host.files if name.endswith("/" + missing))]
    page = host.context.new_page()
    page.goto(host.address)
    page.wait_for_selector("#waiting:has-text('Check your connection')", timeout=10_000)
    assert "Error" not in page.inner_text("body")


def test_a_slow_load_does_not_blame_javascript(host):
    host.context = host.browser.new_context(service_workers="block")
    page, held = host.context.new_page(), []
    page.route("**/drive.zip", lambda route: held.append(route))
    page.goto(host.address)
    page.wait_for_selector("#waiting small")
    words = page.inner_text("#waiting")
    assert "slow connection" in words and "JavaScript" not in words
    held[0].continue_()
    page.wait_for_selector("#waiting", state="detached")


@pytest.mark.sample
def test_what_it_needs_to_play_is_under_600_kb_gzipped(site):
    size = sum(len(gzip.compress(site[name])) for name in site if name != building.BUNDLE)
    print("Gzipped bytes:", size)
    assert size < 600_000
