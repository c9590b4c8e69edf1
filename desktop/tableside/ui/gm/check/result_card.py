"""A result in Check: large and whole just after the roll, and smaller while the next one is set up."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout

from tableside.i18n import _
from tableside.table.core.log import Entry, Result, ResultRow
from tableside.table.core.messages import Message, Text, joined, number, say
from tableside.table.secrecy.publishing import Waiting
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.check.going_on import GoingOn
from tableside.ui.gm.log.entry_actions import ACTIONS
from tableside.ui.gm.log.entry_words import (
    MARKS,
    SECRECY,
    TONES,
    against,
    named_total,
    new_in_remark,
    sum_of,
    worded_verdict,
)
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import plain_tooltip, text_width

_MOST_LINES = 4
_MOST_PEOPLE, _ACROSS, _LONGEST_VERDICT, _LONGEST_SMALL_VERDICT = 12, 4, 24, 22


def _verdict(result: Result) -> tuple[str, str]:
    """Returns the outcome of the whole roll with its mark, and its colour."""
    lone = result.rolls[0] if len(result.rolls) == 1 else None
    words, tone = (lone.verdict, lone.tone) if lone and not result.verdict else (result.verdict, result.tone)
    if result.graded and isinstance(words, Message) and isinstance(what := words.args.get("what"), Message):
        words = what  # The title and the rows already say whose it is.
    return (f"{MARKS[tone]} {say(words)}".strip() if words else ""), TONES[tone]


def _one_of_several(roll: ResultRow, with_verdict: bool, with_target: bool = False) -> str:
    words = joined(
        [MARKS[roll.tone], named_total(roll), against(roll.target, roll.at_most) * with_target], " "
    )
    return say(joined([words, roll.verdict if with_verdict or roll.total is None else ""], ": "))


def _faces(result: Result) -> str:
    """Returns what one person's dice came to, before any bonus."""
    dice = result.rolls[0].dice if len(result.rolls) == 1 else ()
    if dice and result.rolls[0].bonus is None and result.rolls[0].total is not None:
        return number(result.rolls[0].total)
    return number(sum(die.adds for die in dice)) if dice else ""


def _harm(entry: Entry) -> Text:
    return joined([entry.result.title, entry.result.remark, *entry.result.notes])


def _seen(entry: Entry) -> str:
    veiled = any(roll.veiled and roll.who for roll in entry.result.rolls)
    return SECRECY.get(entry.visibility, _("some numbers not shown") * veiled)


def _sums(result: Result, whole: bool) -> str:
    if len(result.rolls) == 1:
        lone = result.rolls[0]
        rolled = sum_of(lone.but(target=None))
        total = "" if lone.total is None or rolled == number(lone.total) else number(lone.total)
        return say(
            joined(
                [
                    joined([joined([rolled, total], " = "), against(lone.target, lone.at_most)], " "),
                    lone.bonus_label if whole else "",
                ]
            )
        )
    targets = {roll.target for roll in result.rolls}
    shared = targets.pop() if len(targets) == 1 else None
    return against(shared)


def in_words(entry: Entry) -> str:
    """Returns a whole result as one text, for a screen reader."""
    result = entry.result
    rows = [_one_of_several(roll, True) for roll in result.rolls]
    parts = [
        result.title,
        result.description,
        *rows,
        result.verdict,
        *result.figures,
        *result.notes,
        result.remark,
    ]
    return say(joined(parts, ". "))


class ResultCard(PanelBox):
    def __init__(self, desk: Desk, large: bool) -> None:
        super().__init__(box="inset")
        self.desk, self._large = desk, large
        self.entry: Entry | None = None
        self._shown: object = None
        self.total = Label("", "accent", 28 if large else 16, True, fixed=True, align="centre")
        self._die = PanelBox(box="marked")
        self._die.setLayout(row(None, self.total, None))
        self._die.setFixedHeight(side := px(60 if large else 36))
        self._die.setMinimumWidth(side)
        self.title = Label("", size=19 if large else 14, bold=True, wrap=large)
        self.sums, self.secrecy = (
            Label("", "muted", 15 if large else 13, fixed=not large),
            Label("", "secret", icon="secret"),
        )
        self.verdict = Label("", size=28 if large else 18, bold=True, fixed=True)
        self.notes, self.remark = Label("", wrap=large), Label("", "secret", wrap=large, icon="secret")
        self.people: list[Label] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(px(12))
        self.buttons = {
            id: Button(ACTIONS[id].button, tip=ACTIONS[id].tip) for id in ("correct", "ruling", "reveal")
        }
        for id, button in self.buttons.items():
            button.clicked.connect(partial(self._act, id))
        self.going_on, self.harm = GoingOn(desk), Label("", size=17 if large else 13, bold=large, wrap=large)
        self.sums.setMaximumWidth(px(900 if large else 230))
        self._lay_out()

    def _lay_out(self) -> None:
        buttons, gap = list(self.buttons.values()), px(10)
        words = column(self.title, self.sums if self._large else row(self.sums, self.secrecy))
        words.setSpacing(px(1))
        top = row(self._die, boxed(words), self.verdict, *([] if self._large else buttons))
        top.setStretch(1, 1)
        top.setSpacing(gap if self._large else px(8))
        lower = (self._grid, self.notes, self.harm, self.remark, self.going_on)
        layout = (
            column(None, top, *lower, None, row(self.secrecy, *buttons))
            if self._large
            else column(top, *lower)
        )
        layout.setSpacing(px(4 if self._large else 2))
        layout.setContentsMargins(gap, px(6), gap, px(6))
        self.setLayout(layout)

    def show_entry(self, entry: Entry, harms: Sequence[Entry] = ()) -> None:
        """Shows a result, with the damage and healing that have followed from it."""
        state = self.desk.state
        waits = state.find(Waiting, entry.id) is not None
        suits = [
            id for id in self.buttons if ACTIONS[id].suits(state, entry) and (self._large or id != "ruling")
        ]
        self.going_on.show_offers([one for form in state.game.forms for one in form.after(state, entry.id)])
        if (entry, waits, suits, harms) == self._shown:
            return
        self.entry, self._shown, result = entry, (entry, waits, suits, harms), entry.result
        self.total.set(_faces(result))
        self._die.setVisible(bool(self.total.text()))
        self.title.set(say(joined([result.title, result.description])))
        # All that there is to say about damage is what it leaves.
        is_loss = entry.topic == "resistance" and not _verdict(result)[0]
        verdict, tone = (say(result.remark), "text") if is_loss else _verdict(result)
        fits = len(verdict) <= (_LONGEST_VERDICT if self._large else _LONGEST_SMALL_VERDICT)
        self.verdict.set(verdict * fits, tone)
        self.sums.set(
            say(
                joined(
                    [
                        _sums(result, self._large),
                        _("corrected") * entry.corrected,
                        _("your ruling") * result.overridden,
                    ]
                )
            )
        )
        self.secrecy.set(_("not shown yet") if waits else _seen(entry))
        self.notes.set(
            say(joined([verdict * (not fits), *result.figures, *result.notes])), "text" if fits else tone
        )
        remark = "" if is_loss else new_in_remark(result, with_verdicts=len(result.rolls) <= _MOST_PEOPLE)
        self.remark.set(say(joined([entry.flag, remark])))
        self.harm.set(
            say(joined(map(_harm, harms), "\n" if self._large and len(harms) <= _MOST_LINES else "; "))
        )
        for label in (self.notes, self.harm, self.remark):
            label.setVisible(bool(label.text()))
        self._show_people(result.rolls if result.rolls[1:] else ())
        for id, button in self.buttons.items():
            button.setVisible(id in suits)
        self.setAccessibleName(_("Last result"))
        self.setAccessibleDescription(in_words(entry))

    def _show_people(self, rolls: tuple[ResultRow, ...]) -> None:
        """Shows how each of several did. Verdicts are spelt out where a mark does not tell them."""
        targets_differ = self._large and len({roll.target for roll in rolls}) > 1
        texts = [
            _one_of_several(roll, bool(worded_verdict(roll)), targets_differ) for roll in rolls[:_MOST_PEOPLE]
        ]
        if self._large and self.entry and self.entry.result.graded:
            # Whether to roll again depends on how the dice fell.
            texts = [
                say(joined([text, sum_of(roll.but(target=None))]))
                for text, roll in zip(texts, rolls, strict=False)
            ]
        font = text_font(17 if self._large else 14, bold=True)
        across = _ACROSS if all(text_width(text, font) < px(170) for text in texts) else _ACROSS // 2
        while len(self.people) < len(texts):
            self.people.append(Label("", size=17 if self._large else 14, bold=True))
        for at, label in enumerate(self.people):
            self._grid.removeWidget(label)
            if at < len(texts):
                self._grid.addWidget(label, *divmod(at, across))
                label.set(texts[at], TONES[rolls[at].tone])
                label.setToolTip(plain_tooltip(say(joined([sum_of(rolls[at]), rolls[at].verdict]))))
            label.setVisible(at < len(texts))

    def _act(self, id: str) -> None:
        if self.entry:
            ACTIONS[id].run(self.desk, self.entry, self.buttons[id])
