"""The commands of Check, for the menus, the line, and any keys that the GM binds."""

from functools import partial

from tableside.i18n import _
from tableside.table.core.combatants import DueRoll
from tableside.table.people.resistances import spare
from tableside.table.rolls.harm.due_rolls import Due
from tableside.ui.commands.table import Command
from tableside.ui.gm.check.panel import CheckPanel


def _next_waiting(check: CheckPanel) -> None:
    """Goes on to the next roll that waits, or else to a hit that does."""
    waiting, shown = [one for each in check.next.waiting.values() for one in each], check.editor.choices
    if waiting:
        check.chain.fold()
        check.next.show(waiting[(waiting.index(shown) + 1) % len(waiting) if shown in waiting else 0])
    else:
        check.chain.reopen.click()


def _skip(check: CheckPanel) -> None:
    shown = check.in_use.choices
    id = shown.due.id if isinstance(shown, Due) and shown.due else shown.owed
    check.desk.do(spare, (check.desk.state.find(DueRoll, id) or check.desk.state.all(DueRoll)[0]).id)


def check_commands(check: CheckPanel) -> list[Command]:
    desk = check.desk

    def is_asked() -> bool:
        return bool(desk.asker and desk.asker.asking())

    def takes_verdicts() -> bool:
        plan = check.in_use.plan if desk.asker is check.in_use else None
        return plan is not None and any(ask.verdicts for ask in plan.asks)

    tabs = (form for form in check.forms.values() if form.has_tab)
    return [
        *(Command(f"roll_{form.kind.id}", form.kind.title, partial(check.go_to, form)) for form in tabs),
        Command(
            "roll_due",
            _("Next roll that waits"),
            partial(_next_waiting, check),
            enabled=lambda: bool(check.next.waiting) or not check.chain.reopen.isHidden(),
        ),
        Command(
            "spare",
            _("Skip the roll after damage"),
            partial(_skip, check),
            enabled=lambda: bool(desk.state.all(DueRoll)),
        ),
        Command(
            "roll",
            _("Roll what is set up"),
            lambda: desk.asker.roll() if desk.asker else None,
            ("Return",),
            is_asked,
        ),
        Command(
            "mark_passed",
            _("Succeed without rolling"),
            lambda: check.in_use.mark("pass"),
            enabled=takes_verdicts,
        ),
        Command(
            "mark_failed",
            _("Fail without rolling"),
            lambda: check.in_use.mark("fail"),
            enabled=takes_verdicts,
        ),
        Command("easier", _("Make the roll a step easier"), lambda: check.in_use.step(-1), enabled=is_asked),
        Command("harder", _("Make the roll a step harder"), lambda: check.in_use.step(1), enabled=is_asked),
        Command("back", _("Set this roll aside"), check.set_aside, ("Esc",)),
        Command(
            "plot", _("Chart of the odds"), check.toggle_plot, checked=lambda: check.editor.odds.plot_wanted
        ),
    ]
