"""Hit evaluation: the last step of an attack that still stands."""

from dataclasses import dataclass
from fractions import Fraction

from msgspec import structs

from tableside.dice import Throw, parse
from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Blow
from tableside.table.core.combatants import Combatant, Condition, resistance
from tableside.table.core.log import Result, Visibility
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.people.chains import Chain, Link, outcome, unsettled
from tableside.table.people.resistances import apply_harm
from tableside.table.secrecy.publishing import log

RATED = Phrase("ms.rated", "Hit on {who} rated")
SUFFERS = Phrase("ms.suffers", "{who}: {result}")
PART_RULINGS = {
    "hit": Phrase("ms.part_hit", "Hit: {part}"),
    "disabled": Phrase("ms.part_disabled", "{part} disabled"),
    "lost": Phrase("ms.part_lost", "{part} lost"),
}
RATING_NAMES: dict[rules.Rating, str] = {
    "not": N_("not effective at all"),
    "barely": N_("barely effective"),
    "normally": N_("normally effective"),
    "very": N_("very effective"),
}


@dataclass(frozen=True)
class Hit:
    target: Combatant
    mental: bool
    rated: rules.Rating
    steps: int
    armour: int
    rating: rules.Rating
    dice: str
    fall_chance: Fraction

    @property
    def track(self) -> str:
        return (sheet.MENTAL if self.mental else sheet.PHYSICAL).id


def evaluate(state: State, chain_id: str, victim: str) -> Hit:
    house, blow = settings(state), state.get(Blow, chain_id)
    result = outcome(state.of(Link, chain_id), victim)
    target, rated = state.get(Combatant, result.target), blow.ratings.get(victim, "normally")
    rating = rules.final_rating(house, rated, result.steps, sheet.armour(target), blow.mental)
    left = resistance(state, target, (sheet.MENTAL if blow.mental else sheet.PHYSICAL).id)
    return Hit(
        target=target,
        mental=blow.mental,
        rated=rated,
        steps=result.steps,
        armour=sheet.armour(target) if house.mental_armour or not blow.mental else 0,
        rating=rating,
        dice=house.damage(rating),
        fall_chance=rules.fall_chance_of_hit(house, left, rating),
    )


@action
def rate_hit(draft: Draft, chain_id: str, victim: str, rating: rules.Rating, mental: bool) -> Message:
    blow = draft.get(Blow, chain_id)
    if (blow.ratings.get(victim, "normally"), blow.mental) != (rating, mental):
        draft.put(blow.but(ratings=blow.ratings | {victim: rating}, mental=mental))
    return RATED(who=evaluate(draft, chain_id, victim).target.person)


def _settle(draft: Draft, chain_id: str, victim: str) -> Hit:
    chain = draft.get(Chain, chain_id)
    if victim not in unsettled(draft, chain):
        raise Refusal(_("That hit no longer stands."))
    draft.put(chain.but(settled=(*chain.settled, victim)))
    return evaluate(draft, chain_id, victim)


@action
def apply_hit(
    draft: Draft,
    chain_id: str,
    victim: str,
    thrown: Throw,
    part: str = "",
    ruling: str = "hit",
    secret: bool = False,
) -> Message:
    """`thrown` may be a value that the GM picked, even one that the rating's dice cannot give."""
    hit, part = _settle(draft, chain_id, victim), part.strip()
    notes: tuple[Text, ...] = (PART_RULINGS[ruling](part=part),) if part else ()
    if part and ruling != "hit":
        others = [
            row for row in hit.target.sheet.get("parts", ()) if row["part"].casefold() != part.casefold()
        ]
        draft.put(
            hit.target.but(sheet=hit.target.sheet | {"parts": [*others, {"part": part, "state": ruling}]})
        )
    attacker = draft.get(Chain, chain_id).actor
    entry = apply_harm(draft, hit.target.id, hit.track, thrown, secret=secret, source=attacker, notes=notes)
    dice, logged = parse(hit.dice), draft.entry(entry.id)
    if logged and not dice.low <= thrown.total <= dice.high:
        draft.put(logged.but(result=structs.replace(logged.result, overridden=True)))
    return entry.result.title


@action
def apply_tactical_result(
    draft: Draft, chain_id: str, victim: str, result: str, secret: bool = False
) -> Message:
    """In place of damage. It stays on the target as a condition."""
    if not result.strip():
        raise Refusal(_("Say what the attack achieves."))
    target = _settle(draft, chain_id, victim).target
    title = SUFFERS(who=target.person, result=result.strip())
    visibility: Visibility = "public" if target.visible and not secret else "gm_only"
    entry = log(draft, "resistance", Result(title=title, tone="bad"), visibility, subject=target.id)
    draft.put(
        Condition(id=draft.new_id(), owner=target.id, label=result.strip(), cause=entry.id, secret=secret)
    )
    return title
