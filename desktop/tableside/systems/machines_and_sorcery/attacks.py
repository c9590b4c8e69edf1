"""An attack: a check with victims, which opens a reaction chain if it succeeds."""

from collections.abc import Sequence

from msgspec import structs

from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.checks import LadderRoll
from tableside.systems.machines_and_sorcery.records import Attack, Blow, LastAttack
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Roll, State

ATTACKS = Phrase("ms.attacks", "{who} attacks {victims}")
ATTACKS_MIND = Phrase("ms.attacks_mind", "{who} attacks the mind of {victims}")
ATTACKS_UNTOLD = Phrase("ms.attacks_untold", "{who} attacks")
ALREADY_APPLIED = Phrase(
    "ms.flag_applied", "The attack now fails, but its hit was applied: correct that damage to 0"
)
HIT_IS_OVER = Phrase("ms.flag_hit_over", "The attack has changed, but its hit was applied: correct that too")


class _Attack(LadderRoll[Attack]):
    id, title, choices = "attack", _("Attack"), Attack
    words, acting_words = NC_("typed", "attacks, attack"), NC_("typed", "ripostes, riposte, strikes back")

    def controls(self, state: State, choices: Attack) -> Sequence[table.Control]:
        return (
            table.People("victims", _("Victims"), own=True),
            *super().controls(state, choices),
            table.Switch(
                "mental",
                _("Mental attack"),
                NC_("typed", "mental, mind"),
                tip=_("It wears down the mind, not the body."),
            ),
            table.Switch(
                "swift",
                _("Swift attack"),
                NC_("typed", "swift"),
                tip=_("It is so fast that every reaction to it is harder."),
            ),
        )

    def proposed(self, state: State, people: Sequence[str]) -> Attack:
        return super().proposed(state, people).but(step=rules.EASY)

    def habit(self, state: State, people: Sequence[str]) -> Attack | None:
        last = state.find(LastAttack, people[0]) if people else None
        here = (
            one.id for one in table.people_of(state, last.attempt.victims if last else ()) if not one.away
        )
        return last.attempt.but(victims=tuple(here)) if last else None

    def acting(self, state: State, choices: Attack) -> Attack:
        """Returns a riposte, which goes for whoever the reaction answers."""
        reaction = state.find(table.Link, choices.link.action_of) if choices.link else None
        answered = table.people_of(state, [table.answered_by(state, reaction)] if reaction else [])
        return choices.but(victims=tuple(one.id for one in answered if one.id != choices.who))

    def why_not(self, state: State, choices: Attack) -> str:
        if choices.who in choices.victims:
            return _("Nobody can be the victim of their own attack.")
        return "" if choices.victims else _("Choose who is attacked.")

    def named(self, choices: Attack) -> Sequence[str]:
        return (*choices.people, *choices.victims)

    def titled(self, state: State, roll: Roll[Attack]) -> Message:
        victims = tuple(roll.basis.of(who).person for who in roll.choices.victims)
        return (ATTACKS_MIND if roll.choices.mental else ATTACKS)(who=roll.person().person, victims=victims)

    def name(self, roll: Roll[Attack]) -> str:
        link = roll.choices.link
        return _("{who}, riposte, d20") if link and link.action_of else _("{who}, attack, d20")

    def tell(self, state: State, roll: Roll[Attack], scores: table.Scores) -> table.Result:
        unseen = all(roll.basis.of(who).hidden for who in roll.choices.victims)
        untold = ATTACKS_UNTOLD(who=roll.person().person) if unseen else None
        return structs.replace(super().tell(state, roll, scores), public_title=untold, part="attack")

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Attack], before: Roll[Attack] | None) -> None:
        attack, hits = roll.choices, self.judge(roll)[table.FIRST].passes
        had_hit = before is not None and self.judge(before)[table.FIRST].passes
        chain = next((one for one in draft.all(table.Chain) if one.root == entry.id), None)
        victims = tuple(one.id for one in table.people_of(draft, attack.victims))
        if before is None:
            draft.put(
                LastAttack(id=attack.who, owner=attack.who, attempt=attack.but(visibility=None, link=None))
            )
        if hits and not had_hit:
            chain = table.open_chain(draft, entry, victims)
        elif before and had_hit and (not chain or chain.settled):
            if not hits:
                table.flag(draft, entry.id, ALREADY_APPLIED())
            elif (attack.victims, attack.mental) != (before.choices.victims, before.choices.mental):
                table.flag(draft, entry.id, HIT_IS_OVER())
        if chain and had_hit and not hits:
            for link in draft.of(table.Link, chain.id):
                table.flag(draft, link.entry, table.ANSWERS_FAILURE())
            draft.remove_with_attached(chain)
        elif chain and hits:
            _aim(draft, chain, victims)
            blow = draft.find(Blow, chain.id) or Blow(id=chain.id, owner=chain.id)
            if not (before and had_hit and before.choices.mental == attack.mental):
                blow = blow.but(mental=attack.mental)
            draft.put(blow.but(swift=attack.swift))


def _aim(draft: Draft, chain: table.Chain, victims: tuple[str, ...]) -> None:
    """Gives a chain these victims. One who takes another's place takes over that branch."""
    gone = [who for who in chain.victims if who not in victims]
    heirs = dict(zip(gone, (who for who in victims if who not in chain.victims), strict=False))
    draft.put(chain.but(victims=victims, settled=tuple(heirs.get(who, who) for who in chain.settled)))
    for link in draft.of(table.Link, chain.id):
        draft.put(link.but(victim=heirs.get(link.victim, link.victim)))


ATTACK = _Attack()
