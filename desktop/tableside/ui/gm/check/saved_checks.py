"""Commands that save a check, and bring it back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QVBoxLayout

from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Field, Words
from tableside.table.core.log import PLAYERS_SEE
from tableside.table.core.state import Refusal
from tableside.table.preparation.attachments import attach_new_check
from tableside.table.preparation.encounters import Encounter
from tableside.table.rolls import links, saved_checks
from tableside.table.rolls.harm.damage import Harm, amount_problem
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.saved_checks import LONGEST_NAME, SavedCheck, by_name
from tableside.table.rolls.telling import UNTOLD
from tableside.table.rolls.values import Choices
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.gm.check.encounter_check import EncounterCheckNote
from tableside.ui.gm.check.panel import CheckPanel
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_USUAL = "usual"


def _name_field(name: str) -> Words:
    return Words(
        "name", N_("Name"), default=name, limit=LONGEST_NAME, hint=N_("Such as: the lock on the chest")
    )


class SavedCheckCommands:
    def __init__(self, desk: Desk, check: CheckPanel) -> None:
        self.desk, self._check = desk, check
        self._note: EncounterCheckNote | None = None
        self._kinds = {kind.id: kind for kind in desk.state.game.rolls if kind.saves}
        desk.commands.add(
            Command(
                "save_check", _("Save this check…"), self._ask_to_save, ("Ctrl+B",), lambda: bool(self._kinds)
            ),
            Command(
                "saved_checks",
                _("Rename or delete a saved check…"),
                self._offer_all,
                ("Ctrl+Shift+B",),
                lambda: bool(desk.state.all(SavedCheck)),
            ),
        )
        desk.commands.offers.append(self._offers)
        check.saved.setToolTip(plain_tooltip(_("Saves this check for later, or brings one back.")))
        check.saved.clicked.connect(self._offer_to_use)

    def set_up_for(self, encounter: str, then: Callable[[], object]) -> None:
        """Asks the GM to set a check up for an encounter. `then` is called once it is saved or given up."""

        def finish() -> None:
            self._drop_note()
            self.desk.afterwards(then)

        self._drop_note()
        name = self.desk.state.get(Encounter, encounter).name
        self._note = EncounterCheckNote(name, finish)
        layout = self._check.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertWidget(0, self._note)
        self._check.editor.only_saves = partial(self._ask_to_save, encounter, finish)
        self._check.editor.plan_afresh()
        bring_forward(self._check)

    def _drop_note(self) -> None:
        if note := self._note:
            self._note, editor = None, self._check.editor
            editor.only_saves, editor.touched = None, False
            editor.plan_afresh()
            note.hide()
            note.deleteLater()

    def _offer_to_use(self) -> None:
        commands = self.desk.commands
        runs: list[tuple[str, str, Callable[[], object]]] = [
            (aside.description, _("not rolled"), partial(self._bring_back, aside))
            for aside in self._check.next.put_aside
        ]
        runs += [(one.name, self._about(one), partial(self.use, one)) for one in by_name(self.desk.state)]
        own = (commands[id] for id in ("save_check", "prepare_attack", "saved_checks"))
        runs += [(one.title, "", partial(commands.run, one.id)) for one in own if one.enabled()]
        options = [Option(str(at), text, detail) for at, (text, detail, _run) in enumerate(runs)]
        pick(self._check.saved, _("Saved checks"), options, lambda at: runs[int(at)][2](), width=360)

    def _bring_back(self, choices: Choices) -> None:
        check, state, form = self._check, self.desk.state, self._check.forms[choices.kind]
        check.next.put_aside = [one for one in check.next.put_aside if one is not choices]
        if not all(state.find(Combatant, who) for who in form.kind.named(choices) if who):
            # Someone in it has left, so its text and its secrecy go to whoever is selected.
            clean = form.opening(state, self.desk.selection)
            secret = choices.visibility if choices.visibility in UNTOLD else None
            choices = clean.but(description=choices.description, visibility=secret)
        alone = form.kind.shape == "one" and choices.people
        check.set_up(choices, choices.people if alone else self.desk.selection)

    def _offers(self) -> list[Command]:
        return [
            Command(f"saved_check {saved.id}", saved.name, partial(self.use, saved))
            for saved in by_name(self.desk.state)
        ]

    def _ask_to_save(self, encounter: str = "", then: Callable[[], object] | None = None) -> None:
        desk, choices = self.desk, self._check.in_use.as_shown()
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
                return _("A saved check has that name. Save once more to replace it.")
            visibility = None if values.get("visibility", _USUAL) == _USUAL else values["visibility"]
            name, chosen = values["name"], choices.but(visibility=visibility)
            if then:
                if not (refusal := desk.attempt(attach_new_check, encounter, name, chosen)):
                    then()
            elif not (refusal := desk.attempt(saved_checks.save_check, name, chosen)):
                desk.told.emit(_("Saved. It is under Saved in Check, and the line knows its name."), False)
            return refusal

        ways = {_USUAL: N_("As usual for who rolls"), **{str(id): name for id, name in PLAYERS_SEE.items()}}
        chosen = choices.visibility or _USUAL
        fields: list[Field] = [_name_field(description[:LONGEST_NAME])]
        if not self._kinds[choices.kind].has_own_secrecy:
            fields.append(Choice("visibility", N_("Players see"), options=ways, default=chosen))
        note = _("The name is for you alone. The players get only the description in Check.")
        desk.ask(self._check.saved, _("Save this check"), fields, save, submit=_("Save the check"), note=note)

    def use(self, saved: SavedCheck) -> None:
        check, state = self._check, self.desk.state
        link = check.in_use.choices.link if check.chain.is_open else None
        selected = (
            [links.actor(check.in_use.form.kind, check.in_use.choices)] if link else self.desk.selection
        )
        try:
            kind = kind_of(state, saved.form)
            people = check.forms[kind.id].opening(state, selected).people
            choices = kind.settled(
                state, saved_checks.choices_of(state, saved, people[:1] if kind.shape == "one" else people)
            )
        except Refusal as refusal:
            self.desk.told.emit(str(refusal), True)
            return
        if link and not link.action_of:
            choices = kind.answering(state, choices.but(link=link)).but(link=link)
        check.take(choices.but(visibility=None), choose=True)
        if saved.visibility:
            check.in_use.seen.preset(saved.visibility, state.game.hero_visibility)
            check.in_use.plan_afresh()

    def _offer_all(self) -> None:
        desk = self.desk
        found = {saved.id: saved for saved in by_name(desk.state)}
        options = [Option(id, saved.name, self._about(saved)) for id, saved in found.items()]
        pick(desk.window, _("Saved checks"), options, lambda id: self._offer_one(found[id]), width=460)

    def _about(self, saved: SavedCheck) -> str:
        kind = self._kinds.get(saved.form)
        seen = (
            _("Players see: {what}").format(what=_(PLAYERS_SEE[saved.visibility])) if saved.visibility else ""
        )
        description = saved.description * (saved.description != saved.name)
        return " · ".join(filter(None, [kind.title if kind else "", seen, description]))

    def _offer_one(self, saved: SavedCheck) -> None:
        desk = self.desk
        choices: dict[str, tuple[str, Callable[[], object]]] = {
            "use": (_("Set it up in Check"), partial(self.use, saved)),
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
