"""The end of a game, over its table: a banner and a cascade for a win, and then the result.

A lost game's is brief, and leaves the cards as they lie until the player asks for more.
"""

from displayio import Group

from engine import const
from solitaire.controls.ending import Ending
from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import elapsed
from solitaire.drawing.bitmaps import empty, panel
from solitaire.drawing.cascade import Cascade
from solitaire.drawing.colours import ACCENT, HIGHLIGHT, PANEL, SHADE, TEXT
from solitaire.drawing.font import FONT, Font, bold_font
from solitaire.drawing.text import BAR_MARGIN, Text, ink
from solitaire.scene import CENTRED, FLUSH_LEFT
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.ending import Outcome
    from solitaire.screens.table import View as Table

_ROW = const(11)
_KEY_WIDTH = const(42)
_ONWARD_WIDTH = const(62)
_NOT_BEGUN = const(-1)


class View(Screen):
    MOVES_CARDS = True

    def __init__(self, session: Session, table: "Table", outcome: "Outcome") -> None:
        super().__init__(session)
        self._table = table
        controls = table.controls
        self.ending = Ending(controls, outcome)
        self.motion: Cascade | None = None
        self._began = _NOT_BEGUN
        if table.cards and controls.just_won and session.settings[ANIMATION]:
            self.motion = Cascade(table.cards.stage)
        controls.just_won = False
        if self.motion:
            self._write_banner()
        else:
            self._write()

    def _write_banner(self) -> None:
        self.group.append(panel(0, 8, WIDTH, 28, ACCENT))
        words = Text(0, 0, WIDTH // 2, align=CENTRED, font=bold_font(), paper=ink(ACCENT, SHADE))
        words.show(self.ending.headline)
        banner = Group(scale=2, y=10)
        banner.append(words)
        self.group.append(banner)

    def press(self, button: int, at: int) -> Request | None:
        if self.motion:
            self._end_cascade()
            return None
        was_brief, request = self.ending.is_brief, self.ending.press(button, at)
        if self.ending.is_brief != was_brief:
            self._write()
        elif not request:
            self._point()
        return request

    def update(self, now: int) -> bool:
        if self._began == _NOT_BEGUN:
            self._began = self.ending.pressed_at = now
        if not self.motion:
            return False
        if not self.motion.frame(elapsed(self._began, now)):
            self._end_cascade()
        return True

    def next_step_in(self, now: int) -> int:
        return 0 if self.motion else NEVER

    def shown(self) -> None:
        self._table.shown()

    def _end_cascade(self) -> None:
        assert self.motion
        self.motion.close()
        self.motion, self._began = None, _NOT_BEGUN
        self._write()

    def _write(self) -> None:
        empty(self.group)
        self.lines: list[Text] = []
        self.choices: list[Text] = []
        _, _, width, _ = self._table.layout.BOX
        if not self.ending.is_brief:
            top = self._write_in_full()
        else:
            top = self._write_along_the_foot() if width == WIDTH else self._write_down_the_side()
            if note := self.ending.lines[1]:
                top -= _ROW
                self._bar(0, top, WIDTH, note, PANEL)
        self._table.make_way(HEIGHT if self.ending.is_brief else top)
        self._point()

    def _write_along_the_foot(self) -> int:
        """In the table's own box, so that no card is covered. Each of these returns its top."""
        top, room = HEIGHT - 2 * _ROW, WIDTH - _KEY_WIDTH
        self._bar(0, top, room, self.ending.headline, ACCENT)
        self._name_undo(room, top, _KEY_WIDTH)
        x = WIDTH - _ONWARD_WIDTH - _KEY_WIDTH
        self.lines.append(self._bar(0, top + _ROW, x, self.ending.lines[0], SHADE))
        self.choices.append(self._bar(x, top + _ROW, _ONWARD_WIDTH, "", PANEL, CENTRED))
        self.choices.append(self._bar(room, top + _ROW, _KEY_WIDTH, "", PANEL, CENTRED))
        return top

    def _write_down_the_side(self) -> int:
        x, _, width, _ = self._table.layout.BOX
        headline = FONT.wrap(self.ending.headline, width - BAR_MARGIN)
        y = top = HEIGHT - _ROW * (len(headline) + 4)
        for line in headline:
            self._bar(x, y, width, line.decode(), ACCENT)
            y += _ROW
        self.lines.append(self._bar(x, y, width, self.ending.lines[0], SHADE))
        self.choices += [self._bar(x, y + row * _ROW, width, "", PANEL) for row in (1, 2)]
        self._name_undo(x, y + 3 * _ROW, width, FLUSH_LEFT)
        return top

    def _write_in_full(self) -> int:
        ending = self.ending
        y = top = HEIGHT - _ROW * (len(ending.lines) + 2)
        room = WIDTH if ending.won else WIDTH - _KEY_WIDTH
        self._bar(0, y, room, ending.headline, ACCENT, font=bold_font())
        if not ending.won:
            self._bar(room, y, _KEY_WIDTH, "Ⓑ Back", SHADE, CENTRED)
        for line in ending.lines:
            y += _ROW
            self.lines.append(self._bar(0, y, WIDTH, line, SHADE))
        return top

    def _name_undo(self, x: int, y: int, width: int, align: int = CENTRED) -> None:
        self._bar(x, y, width, "⎌ Undo" * self.session.player.game.can_undo(), SHADE, align)

    def _bar(
        self,
        x: int,
        y: int,
        width: int,
        words: str,
        paper: int,
        align: int = FLUSH_LEFT,
        font: Font = FONT,
    ) -> Text:
        inks = ink(SHADE if paper == ACCENT else TEXT, paper)
        return self.add(Text(x, y, width, align=align, font=font, paper=inks, height=_ROW), words)

    def _point(self) -> None:
        ending = self.ending
        self.lines[0].show(ending.lines[0])
        labels = [label for label, _ in ending.options]
        labels[ending.index] = "Ⓐ " + labels[ending.index]
        if not ending.is_brief:
            self._share_last_row(labels)
        for index, bar in enumerate(self.choices):
            bar.pixel_shader = ink(TEXT, HIGHLIGHT if index == ending.index else PANEL)
            bar.show(labels[index])

    def _share_last_row(self, labels: list[str]) -> None:
        while self.choices:
            self.group.pop(self.group.index(self.choices.pop()))
        widths = [FONT.measure(label.encode()) for label in labels]
        x, spare = 0, (WIDTH - sum(widths)) // len(labels)
        for index in range(len(labels)):
            width = widths[index] + spare if index < len(labels) - 1 else WIDTH - x
            self.choices.append(self._bar(x, HEIGHT - _ROW, width, "", PANEL, CENTRED))
            x += width
