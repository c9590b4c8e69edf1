"""The Roll menu: choosing a kind of roll, reaching its controls, and rolling it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from tableside.i18n import _
from tableside.table.core.combatants import DueRoll
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Asker, bring_forward, give_focus
from tableside.ui.gm.check.panel import CheckPanel
from tableside.ui.widgets.button import Button

_PARTS = {
    "who": (_("Who rolls"), "W"),
    "against": (_("Against whom, or on what terms"), "Shift+T"),
    "text": (_("Describe the roll"), "E"),
    "attributes": (_("Attributes"), "Shift+K"),
    "skills": (_("Skills"), "K"),
    "other": (_("Other modifier"), "O"),
    "target": (_("Type the target"), "G"),
}


def _go_to(check: CheckPanel, part: str) -> None:
    control = check.form.parts()[part]
    check.desk.ask_at(check)
    bring_forward(check)
    if isinstance(control, Button):
        control.click()
        return
    give_focus(control)
    if isinstance(control, QLineEdit):
        control.selectAll()


def _kinds(check: CheckPanel) -> list[Command]:
    listed = [form for form in check.forms.values() if form.listed and form is not check.due_form]
    return [
        *(Command(f"roll_{form.id}", form.title, partial(check.begin, form)) for form in listed),
        Command("roll_due", _("Next roll that waits"), check.next_waiting),
    ]


def check_commands(check: CheckPanel) -> list[Command]:
    desk = check.desk

    def asker() -> Asker:
        return desk.asker or check

    def has(part: str) -> bool:
        return part in check.form.parts()

    def takes_verdicts() -> bool:
        return desk.asker is check and check.plan is not None and any(ask.verdicts for ask in check.plan.asks)

    def being_prepared() -> bool:
        return check.form.kind.saves and not desk.selection

    def can_step() -> bool:
        return bool(asker().asking()) or being_prepared()

    def choose_visibility() -> None:
        bring_forward(check)
        check.seen.select.open()

    part = partial(Command, enabled=lambda: check.plan is not None)
    asked = partial(Command, enabled=lambda: bool(asker().asking()))
    return [
        *_kinds(check),
        *(
            part(f"go_{id}", title, partial(_go_to, check, id), enabled=partial(has, id))
            for id, (title, _key) in _PARTS.items()
        ),
        part(
            "hide_target",
            _("Hide the target"),
            lambda: check.form.toggle_hidden_target(),
            enabled=lambda: check.plan is not None or being_prepared(),
        ),
        part("visibility", _("What the players see"), choose_visibility),
        asked("easier", _("A step down: easier"), lambda: asker().step(-1), ("Left",), enabled=can_step),
        asked("harder", _("A step up: harder"), lambda: asker().step(1), ("Right",), enabled=can_step),
        asked("roll", _("Roll what is asked for"), lambda: asker().roll(), ("Return",)),
        asked("mark_passed", _("Mark as passed"), partial(check.mark, "pass"), enabled=takes_verdicts),
        asked("mark_failed", _("Mark as failed"), partial(check.mark, "fail"), enabled=takes_verdicts),
        asked("back", _("Set this roll aside"), check.set_aside, ("Esc",), enabled=check.can_set_aside),
        asked(
            "spare",
            _("Spare the roll that is due"),
            check.due_form.spare_current,
            enabled=lambda: bool(desk.state.all(DueRoll)),
        ),
    ]
