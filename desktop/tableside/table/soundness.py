"""Whether records make sense together, by what their classes declare. See `Record`."""

from collections.abc import Iterable, Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.house_rules import HouseRules, rule_fields
from tableside.table.core.log import Entry
from tableside.table.core.records import Attached, Edit, Record, is_earlier, is_number
from tableside.table.core.state import Refusal, Serial, State
from tableside.table.core.steps import Steps
from tableside.table.people.sheets import check_sheet
from tableside.table.rolls.logged import check_roll


class Unsound(ValueError):
    """Its text is translated, and names the record and what is wrong with it."""

    def __init__(self, kind: type[Record], id: str, fault: str) -> None:
        super().__init__(f"{f'{kind.KIND} {id[:20]}'.strip()}: {fault}")


class Soundness:
    def __init__(self, kinds: Iterable[type[Record]]) -> None:
        self._kinds = {kind.KIND: kind for kind in kinds if kind is not Entry}
        self._references = {kind: self._resolved(kind) for kind in self._kinds.values()}
        self._referrers = {
            target: [kind for kind, fields in self._references.items() if _refers(fields, target)]
            for target in self._references
        }

    def after(self, state: State, edits: Sequence[Edit]) -> Steps[State]:
        """The state that `edits` make of a sound one. Only what they can have spoilt is looked at."""
        following = state.applied(edits)
        for kind in following.game.needs:
            if not following.find(kind, ""):
                raise Unsound(kind, "", _("it is missing"))
        changed: dict[type[Record], bool] = {}
        """Whether the kind has lost a record."""
        for edit in edits:
            if isinstance(edit.after, Entry):
                check_entry(following, edit.after)
            elif not isinstance(edit.record, Entry):
                kind = type(edit.record)
                changed[kind] = changed.get(kind, False) or edit.after is None
        for kind in changed:
            if following.count(kind) > kind.MOST:
                raise Unsound(kind, "", _("there are more than {most:,}").format(most=kind.MOST))
        written = [edit.after for edit in edits if edit.after and not isinstance(edit.after, Entry)]
        # Another game can find fault with any record.
        for record in written if following.game is state.game else following.records():
            self._check_record(following, record)
            yield
        for kind in {each for one, lost in changed.items() if lost for each in self._referrers[one]}:
            for record in following.all(kind):
                self._check_references(following, record)
        for kind in {each for one in changed for each in (one, *self._referrers[one])}:
            if fault := kind.joint_fault(following):
                raise Unsound(kind, "", fault)
        if following.one(Serial).last < state.one(Serial).last:
            for kind in self._references:
                if kind.NUMBERED and (records := following.all(kind)):
                    check_given_out(following, kind, records[-1].id)
        return following

    def _resolved(self, kind: type[Record]) -> dict[str, list[type[Record]]]:
        named = {field: (target,) for field, target in kind.REFERENCES.items()}
        owner = {"owner": kind.OWNERS} if issubclass(kind, Attached) else {}
        return {field: [self._kinds[name] for name in names] for field, names in (named | owner).items()}

    def _check_record(self, state: State, record: Record) -> None:
        kind = type(record)
        if kind.NUMBERED:
            check_given_out(state, kind, record.id)
        if isinstance(record, Attached) and record.HAS_OWNERS_ID and record.id != record.owner:
            raise Unsound(kind, record.id, _("it belongs to another record"))
        self._check_references(state, record)
        try:
            fault = _fields_fault(state, record) or record.fault(state)
        except FieldError as error:
            fault = error.message
        if fault:
            raise Unsound(kind, record.id, fault)

    def _check_references(self, state: State, record: Record) -> None:
        for field, targets in self._references[type(record)].items():
            named = getattr(record, field)
            if isinstance(named, str):
                named = (named,) if named or field == "owner" else ()
            for id in named:
                if not any(state.find(target, id) for target in targets):
                    fault = _("it names {kind} “{id}”, which does not exist")
                    raise Unsound(type(record), record.id, fault.format(kind=targets[0].KIND, id=id[:20]))


def check_given_out(state: State, kind: type[Record], id: str) -> None:
    """An id that is yet to be given out would be overwritten."""
    if not is_number(id) or int(id) > state.one(Serial).last:
        raise Unsound(kind, id, _("its number was never given out"))


def check_entry(state: State, entry: Entry) -> None:
    """An entry outlives what it names, so only its own parts are held against each other."""
    if not is_number(entry.id) or not is_earlier(entry.parent, entry.id):
        raise Unsound(Entry, entry.id, _("it answers something that came after it"))
    try:
        check_roll(state, entry)
    except (ValueError, LookupError, Refusal) as error:
        fault = _("its result does not fit its roll")
        raise Unsound(Entry, entry.id, f"{fault} ({error})") from error


def _refers(fields: dict[str, list[type[Record]]], target: type[Record]) -> bool:
    return any(target in targets for targets in fields.values())


def _fields_fault(state: State, record: Record) -> str:
    if isinstance(record, Combatant):
        check_sheet(state.game, record.sheet)
        try:
            for track in state.game.tracks:
                state.game.maximum(state, record, track.id)
        except KeyError as error:
            return _("its sheet lacks {field}").format(field=error)
    elif isinstance(record, HouseRules):
        fields = rule_fields(state.game)
        for key, value in record.values.items():
            if key not in fields:
                return _("there is no house rule “{name}”").format(name=key[:20])
            fields[key].check_stored(value)
    return ""
