"""What is done about a roll once its dice are seen, such as pushing it. The new roll replaces the old."""

from collections.abc import Mapping, Sequence

from msgspec import ValidationError, convert

from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.records import FileChoices, LastRoll
from tableside.systems.from_file.rolls.judging import REPLACED
from tableside.systems.from_file.rolls.kinds import FileRoll, Shared
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Roll, State


class Afterwards(FileRoll):
    """`kinds` are the kinds that it can follow, by id."""

    def __init__(self, shared: Shared, spec: format.Afterwards, kinds: Mapping[str, FileRoll]) -> None:
        self._spec, self._kinds, first = spec, kinds, next(iter(kinds.values()))
        super().__init__(shared, first.mechanic, "plain")
        self.id, self.title = spec.id, shared.document.name(spec)
        self.words, self.acting_words = shared.document.typed(spec.words, spec.title), ""
        self.shape, self.due_when = "group", None
        self.usual = self.saves = False
        self.fixed_people = self.gm_rolls = True

    def first_kind(self, choices: FileChoices) -> FileRoll:
        return self._kinds.get(choices.of) or next(iter(self._kinds.values()))

    def controls(self, state: State, choices: FileChoices) -> Sequence[table.Control]:
        return ()

    def side_controls(
        self, state: State, choices: FileChoices, people: Sequence[Combatant]
    ) -> Sequence[table.Control]:
        return ()

    def offers(self, state: State) -> list[FileChoices]:
        """Returns each roll that it could make now, the latest first."""
        lasts = sorted(
            (one for one in state.all(LastRoll) if self.id in one.open), key=lambda one: -int(one.entry)
        )
        found = [choices for one in lasts if (choices := self._from(state, one))]
        # Where both rivals could, a hero is the likelier.
        return sorted(found, key=lambda one: (-int(one.follows), not state.get(Combatant, one.by).hero))

    def _from(self, state: State, last: LastRoll) -> FileChoices | None:
        try:
            choices: FileChoices = convert(last.set_up, self.choices)
        except ValidationError:
            return None
        if choices.of not in self._kinds or last.owner not in choices.people:
            return None
        index = [side.who for side in choices.sides].index(last.owner)
        side, kept = choices.sides[index], choices.kept
        used = getattr(side, "used", {})
        if self._spec.again:
            kept = {key: one for key, one in kept.items() if key.partition("/")[0] != str(index)}
        choices = choices.with_side(index, side.but(used=used | {self.id: min(used.get(self.id, 0) + 1, 99)}))
        return choices.but(kind=self.id, by=last.owner, kept=kept, follows=last.entry)

    def proposed(self, state: State, people: Sequence[str]) -> FileChoices:
        # With nobody named, an earlier roll must not stand in for the latest one.
        latest = max((one.entry for one in state.all(LastRoll)), key=int, default="")
        offers = self.offers(state)
        fitting = (one for one in offers if (one.by in people if any(people) else one.follows == latest))
        return next(fitting, self.choices(kind=self.id))

    def waiting(self, state: State, people: Sequence[str]) -> FileChoices | None:
        return None

    def why_not(self, state: State, choices: FileChoices) -> str:
        if choices.of not in self._kinds:
            if state.all(LastRoll):
                return _("The rules do not allow “{name}” for that roll.").format(name=self.title)
            return _("There is no roll for “{name}” now.").format(name=self.title)
        return super().why_not(state, choices)

    def why_not_now(self, state: State, choices: FileChoices) -> str:
        last = state.find(LastRoll, choices.by)
        now = self._from(state, last) if last and self.id in last.open else None
        if now is None or (now.follows, now.kept, now.sides) != (
            choices.follows,
            choices.kept,
            choices.sides,
        ):
            return _("There is no roll for “{name}” now.").format(name=self.title)
        return super().why_not_now(state, choices)

    def goes_on_with(self, state: State, roll: Roll[FileChoices]) -> tuple[str, table.PublicEffect]:
        return roll.choices.follows, "again"

    def carried_on(self, state: State, roll: Roll[FileChoices]) -> table.Visibility | None:
        last = state.find(LastRoll, roll.choices.by)
        return table.narrowed(last.visibility, self.most_open(state, roll)) if last else None

    def begin(self, draft: Draft, roll: Roll[FileChoices], visibility: table.Visibility) -> Roll[FileChoices]:
        """Takes back what the earlier roll did."""
        earlier: Entry | None = draft.entry(roll.choices.follows)
        if earlier and (old := table.roll_of(draft, earlier)):
            kind, replaced = table.kind_of(draft, earlier.procedure), old.with_numbers({REPLACED: 1})
            if isinstance(kind, FileRoll):
                draft.put(table.holding(earlier, replaced))
                kind.follow(draft, earlier, kind.judging(replaced), kind.judging(old).acts)
        return roll
