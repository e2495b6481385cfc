"""The end of a game, over its table: a banner and a cascade for a win, and then the result."""

from displayio import Group

from engine import const
from solitaire.controls.ending import Ending
from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.power import NEVER
from solitaire.device.settings import ANIMATION
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import elapsed
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.cascade import Cascade
from solitaire.drawing.colours import ACCENT, HIGHLIGHT, PANEL, SHADE, TEXT
from solitaire.drawing.font import FONT, bold_font
from solitaire.drawing.text import BAR_HEIGHT, Text, ink
from solitaire.scene import CENTRED
from solitaire.screens.making_room import bring_forward, squeezed, under_cards
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.ending import Outcome
    from solitaire.screens.table import View as Table

_UNDO_WIDTH = const(46)
_MOST_IN_A_ROW = const(4)  # choices
_NOT_BEGUN = const(-1)


class View(Screen):
    def __init__(self, session: Session, table: "Table", outcome: "Outcome") -> None:
        super().__init__(session)
        self._table = table
        controls = table.controls
        self.ending = Ending(controls, outcome)
        self._top = HEIGHT - BAR_HEIGHT * (len(self.ending.lines) + 2) - 1
        self.motion: Cascade | None = None
        self._began = _NOT_BEGUN
        if controls.just_won and session.settings[ANIMATION]:
            self.motion = Cascade(table.stage)
        controls.just_won = False
        if self.motion:
            self._write_banner()
        else:
            self._show_result()

    def _write_banner(self) -> None:
        self.group.append(panel(0, 8, WIDTH, 28, ACCENT))
        words = Text(0, 0, WIDTH // 2, align=CENTRED, font=bold_font(), paper=ink(ACCENT, SHADE))
        words.show(self.ending.headline)
        banner = Group(scale=2, y=10)
        banner.append(words)
        self.group.append(banner)

    def press(self, button: int, at: int) -> Request | None:
        if self.motion:
            self._show_result()
            return None
        request = self.ending.press(button, at)
        if not request:
            self._point()
        return request

    def update(self, now: int) -> bool:
        if self._began == _NOT_BEGUN:
            self._began = self.ending.pressed_at = now
        if not self.motion:
            return False
        if not self.motion.frame(elapsed(self._began, now)):
            self._show_result()
        return True

    def next_step_in(self, now: int) -> int:
        return 0 if self.motion else NEVER

    def shown(self) -> None:
        self._table.shown()

    def _show_result(self) -> None:
        if self.motion:
            self.motion.close()
        self.motion, self._began = None, _NOT_BEGUN
        while len(self.group):
            self.group.pop()
        self._make_room()
        self._write()

    def _make_room(self) -> None:
        ending, table, y = self.ending, self._table, self._top
        piles = [pile if ending.won else squeezed(pile, y - 1) for pile in table.stage.piles]
        for text in table.figures:
            if text.y + text.inked[2] > y or under_cards(text, piles, table.layout.CARD_WIDTH):
                text.show("")
        bring_forward(table.stage, piles)
        table.make_way(piles)

    def _write(self) -> None:
        ending, group, y = self.ending, self.group, self._top
        group.append(panel(0, y - 1, WIDTH, 1, ACCENT))
        group.append(panel(0, y, WIDTH, 1, SHADE))
        y += 1
        can_undo = self.session.player.game.can_undo()
        loud, room = ink(ACCENT, SHADE), WIDTH - _UNDO_WIDTH * can_undo
        self.add(Text(0, y, room, font=bold_font(), paper=loud), ending.headline)
        if can_undo:
            self.add(Text(room, y, _UNDO_WIDTH, align=CENTRED, paper=ink(TEXT, SHADE)), "⎌ Undo")
        plain = ink(TEXT, PANEL)
        self.lines = []
        for line in ending.lines:
            y += BAR_HEIGHT
            self.lines.append(self.add(Text(0, y, WIDTH, paper=plain), line))
        self.choices = Group()
        group.append(self.choices)
        self._point()

    def _point(self) -> None:
        ending, first = self.ending, self.lines[0]
        if first.text != ending.lines[0]:
            first.show(ending.lines[0])
        while len(self.choices):
            self.choices.pop()
        labels = [label for label, _ in ending.options]
        labels[ending.index] = "Ⓐ " + labels[ending.index]
        # One that the row has no room for stands at the end of the line above.
        over = labels.pop() if len(labels) > _MOST_IN_A_ROW else ""
        widths = [FONT.measure(label.encode()) for label in labels]
        x, spare = 0, (WIDTH - sum(widths)) // len(labels)
        for index, label in enumerate(labels):
            width = widths[index] + spare if index < len(labels) - 1 else WIDTH - x
            self._add_choice(label, x, HEIGHT - BAR_HEIGHT, width)
            x += width
        if over:
            width = FONT.measure(over.encode()) + 2
            self._add_choice(over, WIDTH - width, HEIGHT - 2 * BAR_HEIGHT, width)

    def _add_choice(self, label: str, x: int, y: int, width: int) -> None:
        paper = ink(TEXT, HIGHLIGHT if label[0] == "Ⓐ" else SHADE)
        bar = Text(x, y, width, align=CENTRED, paper=paper)
        bar.show(label)
        self.choices.append(bar)
