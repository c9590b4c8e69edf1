"""Sets a prepared attack up in Check, and prepares one from what is set up there."""

from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.people.prepared_rolls import LONGEST_NAME, prepared_named
from tableside.table.preparation import attacks
from tableside.table.rolls import links
from tableside.table.rolls.choosing import people_of, with_people
from tableside.table.rolls.harm.damage import Harm
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.logged import roll_of
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.attacks.attack_form import name_field
from tableside.ui.gm.attacks.card_row import AttackChips
from tableside.ui.gm.check.panel import CheckPanel


class AttackCommands:
    def __init__(self, desk: Desk, check: CheckPanel, chips: AttackChips) -> None:
        self._desk, self._check, self._chips = desk, check, chips
        desk.commands.add(
            Command(
                "prepare_attack",
                _("Put this roll on the sheet…"),
                self._ask_for_name,
                enabled=lambda: bool(desk.selection),
                tip=_("Keeps what is set up in Check as an attack on the roller’s card"),
            )
        )
        chips.pressed.connect(self._use)
        check.planned.connect(self._follow_form)

    def _follow_form(self) -> None:
        choices = None if self._check.is_compact else self._check.editor.choices
        self._chips.show_in_use(choices.prepared_as if choices else None)

    def _just_hit(self, owner: Combatant) -> str:
        """Returns at whom the latest result was aimed, if that was a prepared check of this person's."""
        state = self._desk.state
        for entry in self._desk.table.ledger.entries(None, 1):
            prepared = roll.choices.prepared_as if (roll := roll_of(state, entry)) else None
            if prepared and prepared.owner == owner.id and prepared.victim:
                victim = state.find(Combatant, str(prepared.victim.args["id"]))
                return victim.id if victim and not victim.away else ""
        return ""

    def _use(self, name: str) -> None:
        check, state = self._check, self._desk.state
        owner = state.get(Combatant, self._chips.owner)
        if (roll := prepared_named(owner.sheet, name)) is None:
            return
        try:
            choices, kind = attacks.set_up_for(state, owner, roll), kind_of(state, roll.form)
        except Refusal as refusal:
            self._desk.told.emit(str(refusal), True)
            return
        if kind.shape == "group":
            # A click says who is hurt or has to roll, which may be the owner.
            choices = with_people(choices, [self._just_hit(owner) if isinstance(choices, Harm) else ""])
        link = check.in_use.choices.link if check.chain.is_open else None
        if (
            link
            and kind.shape != "group"
            and not link.action_of
            and links.actor(check.in_use.form.kind, check.in_use.choices) == owner.id
        ):
            choices = kind.answering(state, choices.but(link=link)).but(link=link)
        check.take(choices.but(visibility=None), choose=not (kind.shape == "group" and choices.people))
        if roll.visibility:
            check.in_use.seen.preset(roll.visibility, state.game.hero_visibility)
            check.in_use.plan_afresh()

    def _ask_for_name(self) -> None:
        desk, choices = self._desk, self._check.in_use.as_shown()
        was, is_shared = choices.prepared_as, kind_of(desk.state, choices.kind).shape == "group"
        rollers = ([was.owner] if was else []) if is_shared else choices.people
        owner, warned = people_of(desk.state, [*rollers, *desk.selection[-1:]])[0], set()
        try:
            attacks.prepared_from(desk.state, owner.id, choices)
        except Refusal as refusal:
            desk.told.emit(str(refusal), True)
            return

        def prepare(values: dict[str, Any]) -> str:
            now = desk.state.find(Combatant, owner.id) or owner
            former = roll.name if (roll := prepared_named(now.sheet, values["name"])) else ""
            if former and former not in warned and not (was and was.name == former):
                warned.add(former)
                return _("{who} has an attack of that name. Click once more to replace it.").format(
                    who=now.name
                )
            return desk.attempt(attacks.prepare_attack, owner, values["name"], choices, former)

        desk.ask(
            self._check.saved,
            _("An attack for {who}").format(who=owner.name),
            [name_field(was.name if was else choices.description[:LONGEST_NAME])],
            prepare,
            submit=_("Put it on the sheet"),
            note=_("It becomes a button on the card, for every look-alike too."),
        )
