"""The character sheet and the House rules page. They stay open beside play, and save field by field."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Dice, Field, Number
from tableside.table.core.house_rules import house_rules, sections, set_house_rule
from tableside.table.core.messages import number
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.people.sheets import edit_sheet, sheet_sections, sheet_values
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.attacks.sheet_list import AttackList
from tableside.ui.gm.overlay import Overlay, close_pages
from tableside.ui.widgets.button import Button, TickBox
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.fields.sheet_form import SheetForm
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import text_width

# On a small laptop, this leaves the Cover button within reach.
_WIDTH = 1260
_ROOM_FOR_NEW_ROWS = 60


class Page(Overlay):
    def __init__(self, desk: Desk, form: FieldForm, note: str) -> None:
        super().__init__(desk)
        self.form = form
        form.edited.connect(self._edited)
        self.watch(form)
        self.foot = row(Label(note, "muted", 12), self.done_button)
        self.lines = column(form, self.foot)
        self.lines.setContentsMargins(px(12), px(12), px(12), px(12))
        self.lines.setSpacing(px(8))
        self.setLayout(self.lines)
        desk.changed.connect(self.refresh)

    def open_at(self, key: str) -> None:
        self.refresh()
        around = self.lines.sizeHint().height() - self.form.sizeHint().height()
        self.show_over(QSize(px(_WIDTH), self.form.height_in(3) + around + px(_ROOM_FOR_NEW_ROWS)))
        if key in self.form.rows:
            self.form.focus(key)

    @property
    def _key_in_use(self) -> str:
        focused = self.focusWidget()
        return next((key for key, one in self.form.rows.items() if focused and one.isAncestorOf(focused)), "")

    def refresh(self) -> None:
        raise NotImplementedError

    def save(self, key: str, value: Any) -> str:
        raise NotImplementedError

    def commit(self) -> bool:
        return self.form.commit()

    def _edited(self, key: str, value: object) -> None:
        self.set_warned(False)
        if refusal := self.save(key, value):
            self.refresh()
            self.form.show_error(key, refusal)

    def _title(self, text: str) -> None:
        self.setWindowTitle(window_title(text))
        self.setAccessibleName(text)


class SheetPage(Page):
    form: SheetForm

    def __init__(self, desk: Desk, who: str) -> None:
        form = SheetForm(sheet_sections(desk.state), desk.table.ledger)
        super().__init__(desk, form, _("Changes are saved as you go."))
        self.who = who
        self.attacks = AttackList(desk, form, lambda: desk.state.get(Combatant, who))
        for id in desk.sheet_commands:
            button = Button(desk.commands[id].title, tip=desk.commands[id].tip)
            button.clicked.connect(lambda _checked, id=id: self._run(id))
            self.foot.insertWidget(1, button)

    def reopening(self) -> Callable[[Desk], object]:
        return partial(open_sheet, who=self.who, key=self._key_in_use)

    def _run(self, command: str) -> None:
        self.form.commit()
        self.desk.select(self.who)
        self.desk.commands.run(command)

    def refresh(self) -> None:
        state = self.desk.state
        if combatant := state.find(Combatant, self.who):
            self._title(combatant.label)
            self.form.set_values(sheet_values(state, combatant))
            self.form.show_derived(state.game.derived(state, combatant))
            self.attacks.refresh()
        else:
            self.done(0)

    def save(self, key: str, value: Any) -> str:
        is_there = self.desk.state.find(Combatant, self.who)
        return self.desk.attempt(edit_sheet, self.who, key, value) if is_there else ""


class HouseRulesPage(Page):
    def __init__(self, desk: Desk) -> None:
        game = desk.state.game
        self._waiting: dict[str, Any] = {}
        """Rules that change the game wait until the page is left, since building anew would drop keys."""
        super().__init__(
            desk, FieldForm(sections(game)), _("These hold for this campaign, from the next roll on.")
        )
        title = _("House rules: {game}").format(game=_(game.title))
        self._title(title)
        for each in self.form.rows.values():
            each.explain(*_about(each.field))
        fields = [each.field for each in self.form.rows.values()]
        self.note = Label(_not_the_books(fields), "muted", fixed=True)
        self.note.setFixedWidth(text_width(self.note.text()) + px(12))
        only = _("Show only those")
        self.only_ours = TickBox(only, only)
        self.only_ours.toggled.connect(self._narrow)
        self.lines.insertWidget(0, Label(title, size=18, bold=True))
        if self.note.text():
            self.lines.insertLayout(1, row(self.note, self.only_ours, None))
        if credits := game.credits:
            self.lines.insertWidget(self.lines.count() - 1, Label(credits, "muted", 12, wrap=True))
        for id in ("game_as_shipped", "game_from_file", "edit_game"):
            if id in desk.commands and desk.commands[id].enabled():
                self.foot.insertWidget(1, desk.commands.button(id))

    def reopening(self) -> Callable[[Desk], object]:
        return partial(open_house_rules, key=self._key_in_use)

    def refresh(self) -> None:
        self.form.set_values({**house_rules(self.desk.state), **self._waiting})

    def save(self, key: str, value: Any) -> str:
        self._waiting.pop(key, None)
        if self.isActiveWindow() and _changes_the_game(self.desk.state, key, value):
            self._waiting[key] = value
            return ""
        return self.desk.attempt(set_house_rule, key, value)

    def commit(self) -> bool:
        is_taken = super().commit()
        return self._save_what_waits() and is_taken

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self._save_what_waits()
        super().changeEvent(event)

    def _save_what_waits(self) -> bool:
        waiting, self._waiting = self._waiting, {}
        for key, value in waiting.items():
            if refusal := self.desk.attempt(set_house_rule, key, value):
                self.form.show_error(key, refusal)
        return not any(map(self.form.error, waiting))

    def _narrow(self, only_ours: bool) -> None:
        self.form.commit()
        rows = self.form.rows
        self.form.show_only([key for key in rows if rows[key].field.tag or rows[key].error or not only_ours])


def _changes_the_game(state: State, key: str, value: Any) -> bool:
    if not state.game.follows:
        return False
    try:
        set_house_rule(draft := Draft(state), key, value)
    except Refusal:
        return False
    return draft.game is not state.game


def _not_the_books(fields: Sequence[Field]) -> str:
    """Returns the one note on the rules that are not the book's, if there are any."""
    tags = [field.tag for field in fields if field.tag]
    count = _("The book does not settle {n} of these rules.")
    source = (
        _("They start as Tableside or the game’s players suggest.")
        if "community" in tags
        else _("They start as Tableside suggests.")
    )
    return f"{count.format(n=len(tags))} {source}" if tags else ""


def _about(field: Field) -> list[str]:
    """Returns what a rule's tooltip adds: its usual value, and its name in the line if that differs."""
    lines = []
    if isinstance(field, Number | Dice):
        usual = number(field.default) if isinstance(field, Number) else field.default
        lines.append(_("The usual value is {value}.").format(value=usual))
    if field.caption:
        lines.append(_("In the line, this rule is called “{name}”.").format(name=_(field.label)))
    return lines


def open_sheet(desk: Desk, who: str, key: str = "") -> None:
    close_pages(desk.window)
    if desk.state.find(Combatant, who):
        page = SheetPage(desk, who)
        page.open_at(key or page.form.first_to_fill)


def open_house_rules(desk: Desk, key: str = "") -> None:
    close_pages(desk.window)
    page = HouseRulesPage(desk)
    page.open_at(key or next(iter(page.form.rows), ""))
