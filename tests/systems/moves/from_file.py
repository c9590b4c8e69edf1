"""The moves of any game from a file, made from what it declares: see tests/table/twins.py.

A secret may decide an outcome or an injury, which are listed effects. So each side rehearses an exchange with
its own secrets, and plays it with them only if those effects are the same as with secrets that both share.
"""

from contextlib import suppress
from functools import partial
from random import Random

from tableside.systems.from_file.facts import SCORES
from tableside.table.core.combatants import Combatant, Condition, DueRoll, conditions_of
from tableside.table.core.house_rules import HouseRules
from tableside.table.core.log import Entry
from tableside.table.core.state import Refusal
from tableside.table.people import lineup, resistances
from tableside.table.rolls.controls import Number, Pick, Switch, Typed
from tableside.table.rolls.correction_form import correct, ruling_fields
from tableside.table.rolls.corrections import AS_ROLLED, rule
from tableside.table.rolls.harm.damage import harm_of
from tableside.table.rolls.kind import kind_of, next_ask, with_throw
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.owed import owed_choices
from tableside.table.rolls.rolling import make_roll, set_up
from tableside.table.stage import questions, reveals
from tableside.table.time import conditions
from tests.table.play import MemoryLedger, Play, harm

_REHEARSALS = 3
_SEEN = (None, None, None, "verdict_only", "target_hidden", "dice_only", "gm_only")


def random_sheet(game, rng):
    spec = game.description

    def near(one):
        return min(max(one.default + rng.randint(-3, 3), one.min), one.max)

    lists = {
        id: {name: near(one) for name in (*(each.title for each in list(one.entries.values())[:2]), "Lore")}
        for id, one in spec.lists.items()
    }
    scores = {SCORES: {id: near(one) for id, one in spec.scores.items()}} if spec.scores else {}
    return scores | lists | {id: near(one) for id, one in (spec.numbers | spec.counters).items()}


def _without_initiative(game, sheet):
    """Leaves out what counts in the order of turns, which is a listed effect."""
    spec = game.description.initiative
    written = " ".join(one.text for one in (spec.bonus, spec.score, spec.ties) if one)
    return {
        key: _without_initiative(game, value) if key == SCORES else value
        for key, value in sheet.items()
        if key not in written
    }


def _typed_maximums(game):
    return [id for id, one in game.resistances.items() if not one.maximum]


def _value(control, rng):
    match control:
        case Switch(hides=False):
            return rng.random() < 0.3
        case Number(takes=""):
            return min(max(rng.randrange(4), control.low), control.high)
        case Typed(dice=True):
            return rng.choice(["1d6", "2d4+1", "3d6"])
        case Pick(options=[_first, *_rest]):
            return rng.choice(control.options).value
    return None


class Exchange:
    """One roll with all that follows from it, among people who come for it and leave afterwards."""

    def __init__(self, play, public, secret, shared, own):
        self.play, self._public, self._secret = play, public, secret
        self.open, self.private, self.game = Random(shared), Random(own), play.state.game
        self.effects = []
        """The listed effects of each public step."""
        self.people = []

    def public(self, action, *args, **kwargs):
        change = self._public(action, *args, **kwargs)
        entries = [one.after for one in change.edits if isinstance(one.after, Entry)] if change else []
        seen = [self.play.who(who) for who in self.people if self._in_sight([who])]
        owed = (owed_choices(self.game, due) for due in self._owed())
        self.effects += [
            [self._effect(one) for one in entries if one.procedure and one.visibility != "gm_only"],
            [
                [resistances.points(self.play.state, one, each.id, True) for each in self.game.tracks]
                for one in seen
            ],
            [[each.label for each in conditions_of(self.play.state, one.id, True)] for one in seen],
            [one.kind for one in owed if self._in_sight(one.people)],
        ]
        return entries

    def secret(self, action, *args, **kwargs):
        self._secret(action, *args, **kwargs)
        return [self.play.last]

    def _effect(self, entry):
        if found := harm_of(self.play.state, entry):
            acts = kind_of(self.play.state, entry.procedure)._acts(found[0])
            return found[1].amount, [(one.verb, one.what) for one in acts if one.verb != "counter"]
        roll = roll_of(self.play.state, entry)
        judging = kind_of(self.play.state, entry.procedure).judging(roll)
        seen = [at for at in judging.sides if not roll.person(at).hidden]
        is_told = entry.visibility in ("public", "verdict_only") and not (judging.opposed and not seen[1:])
        outcomes = [(judging.outcome(at), judging.won) for at in seen] * is_told
        acts = [(one.verb, one.what) for one in judging.acts if self._in_sight([one.who])] * is_told
        return outcomes, acts, [roll.person(at).secret for at in seen]

    def _in_sight(self, people):
        return any(one.visible for who in people if (one := self.play.state.find(Combatant, who)))

    def _owed(self):
        return [one for one in self.play.state.all(DueRoll) if one.owner in self.people]

    def add(self, name, hero=False, hidden=False):
        sheet = random_sheet(self.game, self.open if hero and not hidden else self.private)
        sheet = _without_initiative(self.game, sheet)
        # A foe's maximum shows as a number or as a word, so only the hidden differ in it.
        sheet |= {
            id: (self.private if hidden else self.open).randint(4, 9) for id in _typed_maximums(self.game)
        }
        (self._secret if hidden else self._public)(
            lineup.add_combatants, name, 1, hero=hero, hidden=hidden, sheet=sheet
        )
        self.people.append(self.play.state.all(Combatant)[-1].id)
        return self.people[-1]

    def lurker(self):
        return self.add(self.private.choice(["Shade", "Wisp"]), self.private.random() < 0.3, hidden=True)

    def throws(self, choices, rng):
        """Returns dice for a roll. Those of people in sight do not depend on who else takes part."""
        (kind, roll), seed, throws = set_up(self.play.state, choices), rng.random(), []
        while ask := next_ask(kind, roll):
            is_hidden = kind.topic == "roll" and self.play.who(ask.who).hidden
            name = self.play.who(ask.who).name if kind.topic == "roll" else ""
            own = Random(f"{self.private.random() if is_hidden else seed} {name} {ask.key.partition('/')[2]}")
            throws.append(ask.thrown(self.play.state, "", own))
            roll = with_throw(roll, ask, throws[-1])
        return throws

    def choices(self, kind, people, victim, rng):
        state = self.play.state
        choices = kind.proposed(state, people)
        values = {one.key: _value(one, rng) for one in kind.side_controls(state, choices, [])}
        values = {key: value for key, value in values.items() if value is not None}
        choices = choices.but(sides=tuple(side.but(**values) for side in choices.sides))
        return (
            choices.but(victims=(victim,)) if kind.mechanic.spec.victim and kind.way != "opposed" else choices
        )

    def with_secrets(self, kind, choices, hero):
        """Gives the roll a secret modifier, a hidden target or a secret condition, each at times."""
        state, at = self.play.state, choices.people.index(hero) if hero in choices.people else 0
        taking = {getattr(one, "takes", ""): one for one in kind.side_controls(state, choices, [])}
        if self.open.random() < 0.25 and (modifier := taking.get("modifier")):
            amount = min(self.private.randint(1, 3), modifier.high)
            choices = choices.with_side(
                at, choices.sides[at].but(secret_modifier=True, **{modifier.key: amount})
            )
        if self.open.random() < 0.2 and any(one.key == "hidden" for one in kind.controls(state, choices)):
            choices = choices.but(hidden=True, target=self.private.randint(2, 14))
        if self.open.random() < 0.25:
            changes = dict.fromkeys(self.game.attributes(state), self.private.choice([2, 4]))
            self._secret(conditions.add_condition, [hero], "hexed", changes=changes, secret=True)
        return choices

    def settle(self):
        """Makes the rolls that wait, which may call for more."""
        for _each in range(8):
            if not (owed := [owed_choices(self.game, due) for due in self._owed()]):
                return
            choices = max(owed, key=lambda one: self._in_sight(one.people))
            is_seen = self._in_sight(choices.people) or not self.play.state.get(DueRoll, choices.owed).secret
            if isinstance(choices, self.game.rolls[0].choices) and not (choices.amount or choices.dice):
                choices = choices.but(amount="2")
            throws = self.throws(choices, self.open if is_seen else self.private)
            (self.public if is_seen else self.secret)(make_roll, choices, throws)

    def afterwards(self, how, who, rng, only=()):
        steps = [kind_of(self.play.state, id) for id in only or self.game.description.afterwards]
        if offered := [one for step in steps if (one := step.proposed(self.play.state, [who])).sides]:
            choices = rng.choice(offered)
            return how(make_roll, choices, self.throws(choices, rng))
        return []

    def something_is_done_afterwards(self, step):
        hero, foe = self.add("Squire", hero=True), self.add("Bandit")
        kind = self.game.kinds[step.rolls[0]]
        for _attempt in range(4):
            choices = self.choices(kind, [hero, foe][: 1 + (kind.way == "opposed")], foe, self.open)
            self.public(make_roll, choices, self.throws(choices, self.open))
            if self.afterwards(self.public, hero, self.open, [step.id]):
                return

    def change(self, how, entry, rng):
        """Rules on a roll or corrects it, for someone in sight."""
        state, roll = self.play.state, roll_of(self.play.state, entry)
        judging = kind_of(state, entry.procedure).judging(roll)
        seen = [str(at) for at in judging.sides if not roll.person(at).hidden]
        rulings = [one for one in ruling_fields(state, entry)[:-1] if one.key in (*seen, "winner")]
        if rulings and (seen[1:] or not judging.opposed):
            field = rulings[0]
            how(rule, entry.id, {field.key: rng.choice([one for one in field.options if one != AS_ROLLED])})
        if roll.choices.victims and entry.procedure in self.game.kinds:
            how(correct, entry.id, {"victims": self.add("Porter", hero=True)}, Random(rng.random()))

    def a_roll(self, kind):
        hero, foe = self.add("Squire", hero=True), self.add("Bandit")
        pairs = ["hero foe"] * 3 + ["foe hero"] * 2 + ["hidden hero", "hero hidden"]
        cast = self.open.choice(pairs if kind.way == "opposed" or kind.mechanic.spec.victim else pairs[:5])
        first, other = ({"hero": hero, "foe": foe}.get(part) or self.lurker() for part in cast.split())
        people = [first, other][: {"one": 1, "rivals": 2, "group": self.open.randint(1, 2)}[kind.shape]]
        if kind.shape == "group" and self.private.random() < 0.6:
            people.insert(self.private.randrange(2), self.lurker())
        choices = self.with_secrets(kind, self.choices(kind, people, other, self.open), hero)
        seen, usual = self.open.choice(_SEEN), self.play.plan(choices)
        # Bare dice of someone hidden would differ, and "public" shows whatever the GM says.
        is_offered = seen in usual.allowed and not (seen == "dice_only" and self._has_secret_dice(usual))
        choices = choices.but(visibility=seen if is_offered and self._in_sight(people) else None)
        if seen == "target_hidden" and usual.visibility != "public":
            choices = choices.but(visibility=None)
        with suppress(Refusal):
            questions.question_for(self.play.state, choices)
            self.public(questions.ask_for_roll, choices)
        entry = self.public(make_roll, choices, self.throws(choices, self.open))[0]
        if (
            self.open.random() < 0.5
            and not people[2 if kind.way == "opposed" else 1 :]
            and kind.shape != "group"
        ):
            again = self.afterwards(self.public, hero, self.open)
            entry = next((one for one in again if int(one.id) > int(entry.id) and one.topic == "roll"), entry)
        is_secret = entry.visibility in ("gm_only", "dice_only") and self._in_sight([first])
        if self.open.random() < 0.7 and not is_secret:
            self.settle()
        if self.open.random() < 0.5:
            self.change(self.public, self.play.entry(entry.id), self.open)
        if not is_secret:
            self.settle()

    def _has_secret_dice(self, plan):
        return plan.kind.has_secret_dice(plan.roll) or not all(
            plan.roll.person(at).hero or plan.roll.person(at).hidden
            for at in range(len(plan.roll.choices.sides))
        )

    def a_secret_roll(self, who):
        kind = self.private.choice([one for one in _free_kinds(self.game) if _is_solitary(one)])
        choices = self.choices(kind, [who], "", self.private).but(visibility="gm_only")
        self._secret(make_roll, choices, self.throws(choices, self.private))
        id = next(one.id for one in self.play.table.ledger.entries(None, 99) if one.procedure == kind.id)
        self.afterwards(self.secret, who, self.private)
        self.change(self.secret, self.play.entry(id), self.private)
        self._settle_in_secret()

    def _settle_in_secret(self):
        for _each in range(8):
            if due := next((one for one in self._owed() if one.secret), None):
                self._secret(resistances.spare, due.id) if self.private.random() < 0.2 else self._make(due)

    def _make(self, due):
        choices = owed_choices(self.game, due)
        if isinstance(choices, self.game.rolls[0].choices) and not (choices.amount or choices.dice):
            choices = choices.but(amount="2")
        self._secret(make_roll, choices, self.throws(choices, self.private))

    def injuries(self):
        """Hurts and heals someone in public, with secret damage, healing and rolls in between."""
        who = self.add("Squire", hero=True) if self.open.random() < 0.7 else self.add("Bandit")
        track = self.open.choice(self.game.tracks).id
        for _each in range(3):
            if self.private.random() < 0.3:
                self.a_secret_roll(who)
            elif self.private.random() < 0.6:
                heals = self.private.random() < 0.4
                self._secret(harm, [who], track, self.private.randrange(8), heals=heals, secret=True)
                self._settle_in_secret()
            blow = self.public(harm, [who], track, self.open.randrange(1, 8), heals=self.open.random() < 0.25)
            self.settle()
            if self.open.random() < 0.3:
                self.public(correct, blow[0].id, {"amount": str(self.open.randrange(6))})
                self.settle()

    def a_fall(self):
        """A hero falls, in secret or not, and makes the rolls that are due each turn."""
        who, track = self.add("Squire", hero=True), self.game.tracks[0].id
        left, is_secret = self.play.left(who, track), self.open.random() < 0.4
        (blow, *_rest) = (self.secret if is_secret else self.public)(
            harm, [who], track, left, secret=is_secret
        )
        for kind in (one for one in self.game.kinds.values() if one.due_when):
            for _turn in range((self.private if is_secret else self.open).randint(1, 3)):
                if kind.is_due(self.play.state, self.play.who(who)):
                    choices = kind.proposed(self.play.state, [who])
                    throws = self.throws(choices, self.private if is_secret else self.open)
                    (self.secret if is_secret else self.public)(make_roll, choices, throws)
        if is_secret and self.open.random() < 0.5 and harm_of(self.play.state, blow):
            self.public(reveals.reveal, blow.id)

    def leave(self):
        self._public(questions.clear_screen)
        self._public(lineup.remove_combatants, self.people)


def _free_kinds(game):
    return [one for one in game.kinds.values() if not one.due_when]


def _is_solitary(kind):
    return kind.way != "opposed" and not kind.mechanic.spec.victim


def _rehearsed(side, script, shared, own):
    """Returns the listed effects of an exchange at a table of its own, where no secret step may show."""
    play = Play(side.state.game, MemoryLedger())
    play.do(lambda draft: (draft.put(side.state.one(HouseRules)), reveals.REVEALED(title=""))[1])

    def secret(action, *args, **kwargs):
        before = play.view
        play.do_aliased(action, *args, **kwargs)
        assert play.view == before, f"{action.__name__} showed"

    script(exchange := Exchange(play, play.do_aliased, secret, shared, own))
    return exchange.effects


def _play(side, script):
    shared = side.open.random()
    effects, tries = _rehearsed(side, script, shared, shared + 1), range(_REHEARSALS)
    seeds = [side.private.random() for _each in tries]
    own = next((one for one in seeds if _rehearsed(side, script, shared, one) == effects), shared + 1)
    script(exchange := Exchange(side.play, side.public, side.secret, shared, own))
    exchange.leave()


def _move(name, script):
    move = partial(_play, script=script)
    move.__name__ = name
    return move


def _is_plain(kind):
    lists = (*kind.mechanic.effects.values(), kind.mechanic.opposed_effects)
    effects = [each for one in lists for each in one._effects]
    return not (kind.mechanic.spec.victim or kind.mechanic.victim_names) and all(
        one.verb in ("counter", "ends") for one in effects
    )


class Moves:
    """What the module of a built-in game offers."""

    UNCOMPARED = ()

    def __init__(self, game):
        kinds = _free_kinds(game)
        self.PLAIN_ROLLS = [one.id for one in kinds if _is_plain(one)]
        self.PUBLIC = [_move(one.id, partial(Exchange.a_roll, kind=one)) for one in kinds] * 2
        self.PUBLIC += [_move(one.__name__, one) for one in (Exchange.injuries, Exchange.a_fall)] * 2
        self.PUBLIC += [
            _move(one.id, partial(Exchange.something_is_done_afterwards, step=one))
            for one in game.description.afterwards.values()
        ]
        self.SECRET = [a_foe_changes]
        self.USUAL_SHEET = dict.fromkeys(_typed_maximums(game), 500)
        """The shared moves count on secret damage felling nobody, which would be a listed effect."""

    def secret_sheet(self, side):
        return random_sheet(side.state.game, side.private) | self.USUAL_SHEET


def a_foe_changes(side):
    who = side.lurker().id
    side.secret(conditions.add_condition, [who], "hexed", secret=True)
    side.secret(conditions.end_condition, side.state.of(Condition, who)[-1].id)
