"""Hit evaluation: the last step of an attack that still stands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from msgspec import structs

from tableside.dice import distribution, parse, written
from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import rules, sheet
from tableside.systems.machines_and_sorcery.consciousness import at_stake
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.records import Blow
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Message, Phrase, Roll, State

RATED = Phrase("ms.rated", "Hit on {who} rated")
SUFFERS = Phrase("ms.suffers", "{who}: {result}")
_PART_RULINGS = {
    "hit": Phrase("ms.part_hit", "Hit: {part}"),
    "disabled": Phrase("ms.part_disabled", "{part} disabled"),
    "lost": Phrase("ms.part_lost", "{part} lost"),
}
PART_STATES = (
    table.Option("hit", _("is hit")),
    table.Option("disabled", _("is disabled")),
    table.Option("lost", _("is lost")),
)
RATINGS = (
    table.Option("not", _("Not at all"), NC_("typed", "not, not at all, not effective")),
    table.Option("barely", _("Barely"), NC_("typed", "barely, barely effective")),
    table.Option("normally", _("Normally"), NC_("typed", "normally, normally effective")),
    table.Option("very", _("Very"), NC_("typed", "very, very effective")),
)
_LANDED = {
    "not": Phrase("ms.landed_not", "not effective at all"),
    "barely": Phrase("ms.landed_barely", "barely effective"),
    "normally": Phrase("ms.landed_normally", "normally effective"),
    "very": Phrase("ms.landed_very", "very effective"),
}
_MOVED = {
    False: Phrase("ms.weakened", "weakened by a reaction"),
    True: Phrase("ms.strengthened", "strengthened by a reaction"),
}
_SEEN_COMING = "seen_coming"


class Hit(table.Harm, frozen=True, kw_only=True):
    """Its side is whoever it lands on. With no amount, the dice of its rating are rolled."""

    kind: str = "hit"
    chain: str = ""
    victim: str = ""
    """Whom the attack was aimed at."""
    rating: rules.Rating = "normally"
    """As the GM rates it, before the chain and armour."""
    part: str = ""
    part_state: Literal["hit", "disabled", "lost"] = "hit"
    result: str = ""
    """What else the attack achieves, which stays on the target as a condition."""


def hit_on(state: State, chain: str, victim: str) -> Hit:
    """Returns the hit that an attack comes to for one victim, as the GM has rated it so far."""
    blow, attacker = state.get(Blow, chain), state.get(table.Chain, chain).actor
    return Hit(
        sides=(table.Side(who=table.outcome(state.of(table.Link, chain), victim).target),),
        track=(sheet.MENTAL if blow.mental else sheet.PHYSICAL).id,
        source=attacker,
        thrower=attacker,
        chain=chain,
        victim=victim,
        rating=blow.ratings.get(victim, "normally"),
    )


def open_hits(state: State) -> list[Hit]:
    """Returns the hits that wait, those of the latest attack first."""
    return [
        hit_on(state, one.id, who)
        for one in reversed(state.all(table.Chain))
        for who in table.unsettled(state, one)
    ]


def _rated(roll: Roll[Hit]) -> tuple[rules.Rating, int, str]:
    """Returns the rating with which a hit lands, the armour that counted, and its dice."""
    guards = roll.choices.track != sheet.MENTAL.id or roll.basis.number("mental_armour")
    armour = roll.person().number("armour") if guards else 0
    rating = rules.final_rating(roll.choices.rating, roll.basis.number("steps") - armour)
    return rating, armour, roll.basis.word(rating)


def _injury(hit: Hit) -> tuple[Message, ...]:
    return (_PART_RULINGS[hit.part_state](part=hit.part),) if hit.part else ()


def _settle(draft: Draft, hit: Hit) -> None:
    chain = draft.get(table.Chain, hit.chain)
    draft.put(chain.but(settled=(*chain.settled, hit.victim)))


def _set_part(draft: Draft, hit: Hit, holds: bool) -> None:
    """Puts a lasting injury on the victim's sheet, or takes it off again."""
    if hit.part and hit.part_state != "hit" and (one := draft.find(Combatant, hit.who)):
        rows = [row for row in one.sheet.get("parts", ()) if row["part"].casefold() != hit.part.casefold()]
        rows += [{"part": hit.part, "state": hit.part_state}] * holds
        draft.put(one.but(sheet=one.sheet | {"parts": rows}))


def _set_result(draft: Draft, entry: Entry, hit: Hit, before: Hit | None) -> None:
    """Puts a tactical result on the target as a condition, in place of the one `before` a correction."""
    if before and (before.who, before.result, before.secret) == (hit.who, hit.result, hit.secret):
        return
    if before:
        own = draft.of(table.Condition, before.who)
        draft.remove(*(one for one in own if (one.cause, one.label) == (entry.id, before.result)))
    if hit.result and draft.find(Combatant, hit.who):
        draft.put(
            table.Condition(
                id=draft.new_id(), owner=hit.who, label=hit.result, cause=entry.id, secret=hit.secret
            )
        )


def injuries(one: Combatant) -> list[Message]:
    """Returns the body parts that someone has lost or cannot use, in words."""
    rows = (row for row in one.sheet.get("parts", ()) if row["part"] and row["state"] in _PART_RULINGS)
    return [_PART_RULINGS[row["state"]](part=row["part"]) for row in rows]


class _Hit(table.Damage[Hit]):
    id, title, choices = "hit", _("Hit"), Hit
    words, shape, gm_rolls, saves = NC_("typed", "hit"), "one", True, False

    def controls(self, state: State, choices: Hit) -> Sequence[table.Control]:
        amount, *others = (one for one in super().controls(state, choices) if one.key != "each")
        return (
            replace(amount, hint=_("Leave it empty to use the dice of the rating.")),
            *others,
            table.Ladder("rating", _("Rating"), options=RATINGS),
            table.Typed("part", _("Body part"), NC_("typed", "part, body part")),
            table.Pick("part_state", _("The body part"), options=PART_STATES, segments=True),
            table.Typed(
                "result",
                _("Effect"),
                NC_("typed", "tactical"),
                tip=_("What else the hit achieves, such as a cut bowstring. It stays as a condition."),
            ),
        )

    def waiting(self, state: State, people: Sequence[str]) -> Hit | None:
        return next(iter(open_hits(state)), None)

    def proposed(self, state: State, people: Sequence[str]) -> Hit:
        fitting = (one for one in open_hits(state) if not people or {one.who, one.victim} & {*people})
        return next(fitting, Hit())

    def settled(self, state: State, choices: Hit) -> Hit:
        return choices.but(result=choices.result.strip())

    def why_not(self, state: State, choices: Hit) -> str:
        if not choices.chain:
            return _("No hit waits to be applied.")
        return table.amount_problem(choices.amount) if choices.amount else ""

    def why_not_now(self, state: State, choices: Hit) -> str:
        waiting = [(one.chain, one.victim, one.who) for one in open_hits(state)]
        return (
            "" if (choices.chain, choices.victim, choices.who) in waiting else _("That hit no longer stands.")
        )

    def numbers(self, state: State, choices: Hit, index: int, one: Combatant) -> Mapping[str, int]:
        return {**super().numbers(state, choices, index, one), "armour": sheet.armour(one)}

    def table_basis(self, state: State, choices: Hit) -> table.Basis:
        house, steps = (
            settings(state),
            table.outcome(state.of(table.Link, choices.chain), choices.victim).steps,
        )
        dice = {str(rating): house.damage(rating) for rating in rules.RATINGS}
        return table.Basis(
            numbers={"steps": steps, "mental_armour": int(house.mental_armour)}, words={**dice}
        )

    def dice(self, roll: Roll[Hit]) -> str:
        return roll.choices.amount or _rated(roll)[2]

    def judge(self, roll: Roll[Hit]) -> table.Scores:
        rating = _rated(roll)[0]
        landed = table.Outcome(rating, _LANDED[rating](), rules.RATINGS.index(rating))
        return {table.FIRST: replace(super().judge(roll)[table.FIRST], outcome=landed)}

    def notes(self, roll: Roll[Hit]) -> Sequence[table.Text]:
        """Returns how well it landed, unless that would tell of an attack that the players did not see."""
        hit, landed = roll.choices, _LANDED[_rated(roll)[0]]()
        lasting: list[table.Text] = [*_injury(hit), *[hit.result] * bool(hit.result)]
        return [landed, *lasting] if roll.basis.number(_SEEN_COMING) else lasting

    def tell(self, state: State, roll: Roll[Hit], scores: table.Scores) -> table.Result:
        (rating, _armour, notation), result = _rated(roll), super().tell(state, roll, scores)
        dice, untold = parse(notation), "" if roll.basis.number(_SEEN_COMING) else _LANDED[rating]()
        hit, steps = roll.choices, roll.basis.number("steps")
        if hit.result and hit.amount == "0":
            title, notes = SUFFERS(who=roll.person().person, result=hit.result), _injury(hit)
            return table.Result(title=title, tone="bad", notes=notes, part="harm")
        return structs.replace(
            result,
            remark=table.joined([untold, _MOVED[steps > 0]() if steps else "", result.remark]),
            overridden=not dice.low <= (scores[table.FIRST].total or 0) <= dice.high,
        )

    def goes_on_with(self, state: State, roll: Roll[Hit]) -> tuple[str, table.PublicEffect]:
        chain = state.find(table.Chain, roll.choices.chain)
        return chain.root if chain else "", ""

    def begin(self, draft: Draft, roll: Roll[Hit], visibility: table.Visibility) -> Roll[Hit]:
        attack = draft.entry(self.goes_on_with(draft, roll)[0])
        return (
            roll.with_numbers({_SEEN_COMING: 1}) if attack and attack.visibility not in table.UNTOLD else roll
        )

    def forecast(self, state: State, roll: Roll[Hit], focus: int) -> table.Forecast:
        (rating, armour, _dice), steps = _rated(roll), roll.basis.number("steps")
        name, dice = table.say(roll.person().person), self.dice(roll)
        left, temporary = (roll.person().number(roll.choices.track + key) for key in ("", ":temporary"))
        through = {amount - temporary: part for amount, part in distribution(parse(dice)).items()}
        lands = [
            _("Lands on {name}").format(name=name),
            _("weakened by {steps}").format(steps=-steps) if steps < 0 else "",
            _("strengthened by {steps}").format(steps=steps) if steps > 0 else "",
            _("armour {steps}").format(steps=armour) if armour else "",
        ]
        return table.Forecast(
            name=_("{who}, damage, {dice}").format(who=name, dice=written(dice)),
            chance=rules.fall_chance_after(left, through),
            needs=at_stake(name, roll.choices.track),
            sum=f"{table.say(table.joined(lands, ', '))}: {table.say(_LANDED[rating]())}, {written(dice)}",
        )

    def apply(self, draft: Draft, entry: Entry, roll: Roll[Hit], before: Roll[Hit] | None) -> None:
        if before is None:
            _settle(draft, roll.choices)
        parts = [(one.choices.who, one.choices.part, one.choices.part_state) for one in (before, roll) if one]
        if len(set(parts)) == len(parts):
            if before:
                _set_part(draft, before.choices, False)
            _set_part(draft, roll.choices, True)
        _set_result(draft, entry, roll.choices, before.choices if before else None)
        super().apply(draft, entry, roll, before)


HIT = _Hit()


@table.action
def rate_hit(draft: Draft, chain_id: str, victim: str, rating: rules.Rating, mental: bool) -> Message:
    blow = draft.get(Blow, chain_id)
    if (blow.ratings.get(victim, "normally"), blow.mental) != (rating, mental):
        draft.put(blow.but(ratings=blow.ratings | {victim: rating}, mental=mental))
    return RATED(who=draft.get(Combatant, hit_on(draft, chain_id, victim).who).person)


@table.action
def apply_tactical_result(draft: Draft, hit: Hit, result: str, damage: int = 0) -> Message:
    """Settles a hit with a result, which stays on the target as a condition, and a fixed damage."""
    if not result.strip():
        raise table.Refusal(_("Say what the attack achieves."))
    return table.make_roll(draft, hit.but(result=result, amount=str(damage)), ())
