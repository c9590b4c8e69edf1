"""Commands that save a check, and bring it back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.i18n import N_, _
from tableside.key_names import keyed
from tableside.table.core.fields import Choice, Field, Words
from tableside.table.core.log import VISIBILITIES
from tableside.table.core.state import Refusal
from tableside.table.rolls import links, saved_checks
from tableside.table.rolls.damage import Harm, amount_problem
from tableside.table.rolls.saved_checks import LONGEST_NAME, SavedCheck, by_name
from tableside.table.rolls.values import Choices
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.check.panel import CheckPanel
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_USUAL = "usual"


def _name_field(name: str) -> Words:
    return Words(
        "name", N_("Name"), default=name, limit=LONGEST_NAME, hint=N_("Such as: the lock on the chest")
    )


class SavedCheckCommands:
    def __init__(self, desk: Desk, check: CheckPanel, typed_harm: Callable[[], Harm | None]) -> None:
        self.desk, self._check, self._typed_harm = desk, check, typed_harm
        self._untouched: tuple[SavedCheck, Choices] | None = None
        """The check that was just set up, and what its form held before. It follows the selection."""
        self._kinds = {kind.id: kind for kind in desk.state.game.rolls if kind.saves}
        self._forms = {id: form for id, form in check.forms.items() if id in self._kinds}
        command = partial(Command, enabled=lambda: bool(self._kinds))
        desk.commands.add(
            command("save_check", _("Save this check…"), self._ask_to_save, ("Ctrl+B",)),
            command("saved_checks", _("Saved checks…"), self._offer_all, ("Ctrl+Shift+B",)),
        )
        desk.commands.offers.append(self._offers)
        desk.selection_changed.connect(self._follow_selection)
        for signal in (desk.changed, check.seen.edited, *(form.edited for form in check.forms.values())):
            signal.connect(self._let_go)

    def _offers(self) -> list[Command]:
        return [
            Command(f"saved_check {saved.id}", saved.name, partial(self._use, saved))
            for saved in by_name(self.desk.state)
        ]

    def _ask_to_save(self) -> None:
        desk, choices = self.desk, self._typed_harm() or self._check.choices()
        if choices.kind not in self._kinds:
            desk.told.emit(_("This roll follows from what has just happened, so it cannot be saved."), True)
            return
        if isinstance(choices, Harm) and (problem := amount_problem(choices.amount)):
            desk.told.emit(problem, True)
            return
        description, warned = choices.description, set()

        def save(values: dict[str, Any]) -> str:
            former = saved_checks.named(desk.state, values["name"])
            if former and former.id not in warned:
                warned.add(former.id)
                return _("A saved check has that name. Press Enter again to replace it.")
            visibility = None if values.get("visibility", _USUAL) == _USUAL else values["visibility"]
            name = values["name"]
            if not (
                refusal := desk.attempt(saved_checks.save_check, name, choices.but(visibility=visibility))
            ):
                self._leave_fields()
                desk.told.emit(keyed(_("Saved. {palette} finds it by its name."), palette="Ctrl+K"), False)
            return refusal

        ways = {_USUAL: N_("As usual for who rolls"), **{str(id): name for id, name in VISIBILITIES.items()}}
        chosen = choices.visibility or _USUAL
        fields: list[Field] = [_name_field(description[:LONGEST_NAME])]
        if not self._kinds[choices.kind].has_own_secrecy:
            fields.append(Choice("visibility", N_("Players see"), options=ways, default=chosen))
        note = _("The name is for you alone. The players get only the description in Check.")
        desk.ask(desk.window, _("Save this check"), fields, save, submit=_("Save the check"), note=note)

    def _use(self, saved: SavedCheck) -> None:
        self._untouched = None
        self._set_up(saved)
        if self._untouched:
            self._check.form.ask_what_is_missing()

    def _set_up(self, saved: SavedCheck) -> None:
        check, desk, form = self._check, self.desk, self._forms.get(saved.form)
        try:
            choices = saved_checks.choices_of(
                desk.state, saved, form.people_for_saved() if form else desk.selection
            )
            if isinstance(choices, Harm) and form is None:
                desk.saved_without_form.emit(choices)
                return
            if form is None:
                raise Refusal(_("This game has no such roll."))
            before = form.choices()
            self._leave_fields()
            check.set_up(self._as_reaction(choices.but(visibility=None)), desk.selection, forward=True)
        except Refusal as refusal:
            desk.told.emit(str(refusal), True)
            return
        if saved.visibility:
            check.seen.preset(saved.visibility, self.desk.state.game.hero_visibility)
            check.refresh()
        self._untouched = saved, before

    def _as_reaction(self, choices: Choices) -> Choices:
        """Returns the choices as a link, if whoever rolls them is about to react."""
        link, kind = self._check.choices().link, self._kinds[choices.kind]
        if link is None or link.action_of or link.who != links.actor(kind, choices):
            return choices
        answer: Choices = kind.answering(self.desk.state, choices.but(link=link))
        return answer.but(link=link)

    def _leave_fields(self) -> None:
        """Takes the keyboard out of Check, so that the next key is a command, and Enter rolls."""
        if has_keyboard(self._check):
            leave(self._check)

    def _follow_selection(self) -> None:
        untouched, self._untouched = self._untouched, None
        if untouched and untouched[0].form == self._check.form.id:
            saved, before = untouched
            self._check.form.take(before)
            self._set_up(saved)

    def _let_go(self) -> None:
        self._untouched = None

    def _offer_all(self) -> None:
        desk = self.desk
        found = {saved.id: saved for saved in by_name(desk.state)}
        if not found:
            desk.told.emit(
                keyed(
                    _("No check is saved yet. Set one up in Check, and press {save_check}."),
                    save_check="Ctrl+B",
                ),
                False,
            )
            return
        options = [Option(id, saved.name, self._about(saved)) for id, saved in found.items()]
        pick(desk.window, _("Saved checks"), options, lambda id: self._offer_one(found[id]), width=460)

    def _about(self, saved: SavedCheck) -> str:
        kind = self._kinds.get(saved.form)
        seen = _(VISIBILITIES[saved.visibility]) if saved.visibility else ""
        description = saved.description * (saved.description != saved.name)
        return " · ".join(filter(None, [kind.title if kind else "", seen, description]))

    def _offer_one(self, saved: SavedCheck) -> None:
        desk = self.desk
        choices: dict[str, tuple[str, Callable[[], object]]] = {
            "use": (_("Set it up in Check"), partial(self._use, saved)),
            "rename": (_("Rename…"), partial(self._ask_for_name, saved)),
            "delete": (_("Delete"), partial(desk.do, saved_checks.delete_check, saved.id)),
        }
        options = [Option(id, title) for id, (title, _run) in choices.items()]
        pick(desk.window, saved.name, options, lambda id: choices[id][1](), width=460)

    def _ask_for_name(self, saved: SavedCheck) -> None:
        desk = self.desk
        desk.ask(
            desk.window,
            _("Rename the saved check"),
            [_name_field(saved.name)],
            lambda values: desk.attempt(saved_checks.rename_check, saved.id, values["name"]),
        )
