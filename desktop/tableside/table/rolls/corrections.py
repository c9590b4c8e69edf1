"""Changing a roll that is in the log: Correct, Ruling, and judging it again."""

from collections.abc import Mapping
from random import Random
from typing import Any, TypeVar

from msgspec import structs

from tableside.dice import Throw, parse
from tableside.dice.expression import die_name
from tableside.dice.rolling import roll as roll_dice
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.rolls import links
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.kind import RollKind, basis_of, kind_of, next_ask, shared_out, with_throw
from tableside.table.rolls.logged import holding, roll_of
from tableside.table.rolls.rolling import why_not, with_owner
from tableside.table.rolls.telling import TOLD, is_marked, narrowed, result_of
from tableside.table.rolls.values import FIRST, Choices, Roll, Thrown
from tableside.table.secrecy.disclosure import people_of
from tableside.table.secrecy.publishing import logged, publish, retold, rewrite

CORRECTED = Phrase("corrected", "Corrected: {title}")
RULED = Phrase("ruled", "Ruling on {title}")
FLAG_CLEARED = Phrase("flag_cleared", "Left as it is: {title}")

AS_ROLLED = "dice"
"""As a ruling, it gives the dice their word back."""

T = TypeVar("T")


def correctable_roll(state: State, entry: Entry) -> Roll[Any] | None:
    """Returns an entry's roll, with the entry's visibility and names, if it can be changed."""
    roll = roll_of(state, entry)
    if roll is None or not kind_of(state, roll.choices.kind).corrects:
        return None
    named = people_of(entry.result)
    people = {who: one.but(person=named.get(who, one.person)) for who, one in roll.basis.people.items()}
    return roll.but(
        choices=roll.choices.but(visibility=entry.visibility), basis=roll.basis.but(people=people)
    )


def _required_roll(state: State, entry: Entry) -> tuple[RollKind[Any], Roll[Any]]:
    if roll := correctable_roll(state, entry):
        return kind_of(state, roll.choices.kind), roll
    raise Refusal(_("That entry is not a roll that can be changed."))


def _secrets(kind: RollKind[Any], roll: Roll[Any]) -> set[object]:
    people = roll.choices.people
    secret = ((who, "secret") for who in people if roll.basis.of(who).secret)
    return {*people, *secret, ("rollers", *kind.rollers(roll.choices)), *["target"] * roll.choices.hidden}


def _is_led_unseen(state: State, roll: Roll[Any]) -> bool:
    """Returns whether the one whom the description is about was hidden at the time, or is now."""
    who = roll.choices.who
    one, then = state.find(Combatant, who), roll.basis.of(who).person
    return bool(one and one.hidden) or then.args.get("public") == ""


def narrowed_by_change(
    state: State, kind: RollKind[Any], old: Roll[Any], new: Roll[Any], was: Visibility
) -> Visibility:
    """Returns what a changed roll shows. A change can narrow that, and only Reveal widens it."""
    most = kind.most_open(state, new)
    changed = most != kind.most_open(state, old) or _secrets(kind, new) - _secrets(kind, old)
    if kind.has_own_secrecy:
        return most if changed else was
    if kind.shape != "group" and _is_led_unseen(state, old) and not _is_led_unseen(state, new):
        # The players got the rival's half alone, without the description.
        return "gm_only"
    seen = narrowed(was, new.choices.visibility or was)
    if changed:
        seen = narrowed(seen, most)
        seen = seen if seen in kind.allowed(state, new) else "gm_only"
    shown_so_before = was == seen and is_marked(old)
    return "gm_only" if seen == "target_hidden" and is_marked(new) and not shown_so_before else seen


def _as_open_as(result: Result, before: Result, old: Roll[Any], new: Roll[Any]) -> Result:
    """Returns a new result that keeps a secret target, and keeps unveiled what Reveal has unveiled."""
    still = {one.person for who, one in new.basis.people.items() if one.secret == old.basis.of(who).secret}
    unveiled = {row.who for row in before.rolls if not row.veiled} & still
    return structs.replace(
        result,
        rolls=tuple(row.but(veiled=False) if row.who in unveiled else row for row in result.rolls),
        secret_target=result.secret_target or before.secret_target,
        secret_dice=result.secret_dice or before.secret_dice,
    )


def with_result(state: State, entry: Entry, old: Roll[Any], new: Roll[Any]) -> Entry:
    """Returns the entry as it reads with `new` for its roll. Nothing is written."""
    result = result_of(state, kind_of(state, new.choices.kind), new)
    result = _as_open_as(result, entry.result, old, new)
    return holding(entry, new).but(result=result)


def leave_out_target(draft: Draft, entry: Entry) -> None:
    """Keeps an entry's target secret for good, and the dice that tell it, unless the players have it."""
    if not entry.card or entry.visibility != "public":
        rewrite(draft, entry.but(result=structs.replace(entry.result, secret_target=True, secret_dice=True)))


def amend(draft: Draft, entry: Entry, new: Roll[Any], news: bool = False) -> Entry:
    """Puts a changed roll in an entry's place, and applies the difference.

    With `news`, players who have its verdict get the new one like a result that has just arrived.
    """
    kind, old = _required_roll(draft, entry)
    new = kind.corrected(draft, entry, new, old)
    visibility = narrowed_by_change(draft, kind, old, new, entry.visibility)
    new = new.but(choices=new.choices.but(visibility=visibility))
    after = with_result(draft, entry, old, new).but(
        visibility=visibility,
        subject=kind.subject(new.choices),
        flag="",
        corrected=entry.corrected or not news,
    )
    arrives = entry.visibility == "gm_only" or entry.result.undecided or (news and visibility in TOLD)
    (publish if arrives else rewrite)(draft, retold(draft, after))
    passed, passed_before = (kind.judge(one)[FIRST].passes for one in (new, old))
    links.follow(draft, after, links.actor(kind, new.choices), passed, passed_before)
    kind.apply(draft, logged(draft, entry.id), new, old)
    if visibility != entry.visibility:
        kind.visibility_changed(draft, logged(draft, entry.id), new)
    return logged(draft, entry.id)


def following_people(by_key: Mapping[str, T], old: Choices, new: Choices) -> dict[str, T]:
    """Returns each side's throw or ruling under its new index. A newcomer takes that of one who went."""
    before, after = ([side.who for side in one.sides] for one in (old, new))
    if len(before) == len(after) and all(
        one == other or one not in after for one, other in zip(before, after, strict=True)
    ):
        return dict(by_key)
    gone = (index for index, who in enumerate(before) if who not in after)
    origins = [before.index(who) if who in before else next(gone, -1) for who in after]
    parts = [(*key.partition("/"), value) for key, value in by_key.items()]
    moved = {
        f"{at}{slash}{rest}": value
        for at, origin in enumerate(origins)
        for index, slash, rest, value in parts
        if index == str(origin)
    }
    return {key: value for key, value in by_key.items() if not key.partition("/")[0].isdecimal()} | moved


def _refitted(state: State, ask: Ask, kept: Thrown, spare: list[str], rng: Random) -> Throw:
    """Returns a throw for dice that have changed in number: those that fell stay, as far as they go.

    It takes any further real dice out of `spare`.
    """
    faces = list(kept.throw.dice)

    def next_face(sides: int) -> int:
        if faces and faces[0].sides == sides:
            return faces.pop(0).face
        die = Ask(ask.key, die_name(sides), ask.who, faces=ask.faces)
        return die.thrown(state, spare.pop(0) if spare else "", rng).total

    return roll_dice(parse(ask.dice), next_face, typed=kept.throw.typed)


def _with_dice(
    state: State, kind: RollKind[Any], roll: Roll[Any], typed: Mapping[str, str], rng: Random
) -> Roll[Any]:
    """Returns the roll with a throw for all that it now asks: the one typed, the one it had, or a new one."""
    kept, roll, spare = roll.throws, roll.but(throws={}), typed.get("", "").replace(",", " ").split()
    while ask := next_ask(kind, roll):
        before = kept.get(ask.key)
        if ask.key in typed:
            thrown = ask.thrown(state, typed[ask.key], rng)
        elif before is None:
            new = {one.key for one in kind.asks(roll)} - {*roll.throws, *kept, *typed}
            faces = shared_out(" ".join(spare), len(new))[0]
            thrown, spare = ask.thrown(state, faces, rng), spare[len(faces.split()) :]
        elif before.dice == ask.dice or before.throw.ruled is not None:
            thrown = before.throw
        else:
            thrown = _refitted(state, ask, before, spare, rng)
        roll = with_throw(roll, ask, thrown)
    if spare:
        raise Refusal(_("These are more dice than the roll calls for."))
    return roll


@action
def correct_roll(
    draft: Draft, id: str, choices: Choices, dice: Mapping[str, str] | None = None, rng: Random | None = None
) -> Message:
    """Changes any choice of a logged roll. It keeps the numbers that the sheets had when it was made.

    `dice` has real dice by the key of their `Ask`, and under "" those for throws that are new.
    """
    entry, typed = logged(draft, id), dice or {}
    kind, old = _required_roll(draft, entry)
    if not typed and choices == old.choices.but(description=choices.description):
        return correct_text(draft, id, choices.description)
    choices = kind.settled(draft, choices) if choices.people != old.choices.people else choices
    if kind.shape != "group" and choices.who != old.choices.who:
        choices = with_owner(draft, kind, choices)
    if reason := why_not(draft, kind, choices):
        raise Refusal(reason)
    if any(not draft.find(Combatant, who) for who in {*choices.people} - {*old.choices.people}):
        raise Refusal(_("Someone in this roll has left."))
    basis, named = basis_of(draft, kind, choices).keeping(old.basis), kind.named(choices)
    rulings = following_people(old.rulings, old.choices, choices)
    rulings = {key: word for key, word in rulings.items() if key not in typed}
    new = old.but(
        choices=choices,
        basis=basis.but(people={who: one for who, one in basis.people.items() if who in named}),
        throws=following_people(old.throws, old.choices, choices),
        note=old.note if rulings or not old.rulings else "",
    )
    new = _with_dice(draft, kind, new, typed, rng or Random())
    options = {one.key: {each.id for each in one.options} for one in kind.rulings(new)}
    new = new.but(rulings={key: word for key, word in rulings.items() if word in options.get(key, ())})
    after = amend(draft, entry, new)
    if choices.description != old.choices.description:
        draft.game.text_corrected(draft, after, old.choices.description)
    return CORRECTED(title=after.result.title)


@action
def correct_text(draft: Draft, id: str, text: str) -> Message:
    """Changes the description of any entry."""
    entry = logged(draft, id)
    if text != entry.result.description:
        rewrite(draft, entry.but(result=structs.replace(entry.result, description=text), corrected=True))
        draft.game.text_corrected(draft, logged(draft, id), entry.result.description)
    return CORRECTED(title=entry.result.title)


def can_be_ruled(state: State, entry: Entry) -> bool:
    roll = correctable_roll(state, entry)
    return bool(roll and kind_of(state, roll.choices.kind).rulings(roll))


@action
def rule(draft: Draft, id: str, rulings: Mapping[str, str], note: str | None = None) -> Message:
    """Gives the GM's word on a roll, by the keys of its rulings. The dice stand, and so does an old note."""
    entry = logged(draft, id)
    if not can_be_ruled(draft, entry):
        raise Refusal(_("That entry takes no ruling."))
    kind, roll = _required_roll(draft, entry)
    options = {one.key: {AS_ROLLED, *(each.id for each in one.options)} for one in kind.rulings(roll)}
    if not all(word in options.get(key, ()) for key, word in rulings.items()):
        raise Refusal(_("That is not an outcome of this roll."))
    given = {key: word for key, word in {**roll.rulings, **rulings}.items() if word != AS_ROLLED}
    new = roll.but(rulings=given, note=roll.note if note is None else note)
    if new != roll:
        amend(draft, entry, new, news=True)
    return RULED(title=entry.result.title)


def can_rejudge(state: State, entry: Entry) -> bool:
    """Returns whether another correction has flagged an entry, and its dice would now read otherwise."""
    roll = correctable_roll(state, entry) if entry.flag and state.find(Combatant, entry.subject) else None
    return bool(roll and kind_of(state, roll.choices.kind).rejudges)


@action
def rejudge(draft: Draft, id: str) -> Message:
    entry = logged(draft, id)
    if can_rejudge(draft, entry):
        amend(draft, entry, _required_roll(draft, entry)[1])
    return CORRECTED(title=entry.result.title)


@action
def clear_flag(draft: Draft, id: str) -> Message:
    return FLAG_CLEARED(title=draft.put(logged(draft, id).but(flag="")).result.title)
