"""The commands that edit a sheet or the house rules, with words made from their declared fields."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tableside.i18n import NC_, _, wordings
from tableside.table.core import fields
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, FieldError
from tableside.table.core.house_rules import house_rules, rule_fields, set_house_rule
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal, State
from tableside.table.line.tokens import words_in
from tableside.table.line.verbs import WHO, Values, Verb, free_text
from tableside.table.line.vocabulary import phrases
from tableside.table.people.sheets import edit_sheet, sheet_sections, sheet_values
from tableside.table.rolls.controls import Control, Number, Option, Pick, Switch

_NO, _YES = NC_("typed", "no"), NC_("typed", "yes")
_LONGEST_TEXT = 5_000


def _words(state: State, key: str, label: str) -> str:
    names = (key.replace("_", " "), wordings(label)[0], _(label))
    return ",".join([*(one.replace(",", " ") for one in names), state.game.spellings.get(key, "")])


def _controls(state: State, declared: Sequence[Field]) -> Iterator[Control]:
    """Yields controls whose keys are "FIELD/" or "FIELD/SCORE". Text fields take all after the colon."""
    for field in declared:
        key, label, words = f"{field.key}/", _(field.label), _words(state, field.key, field.label)
        if isinstance(field, fields.Number):
            yield Number(key, label, words, low=field.low, high=field.high)
        elif isinstance(field, fields.Scores):
            for id, name in field.names.items():
                yield Number(key + id, name, _words(state, id, name), low=field.low, high=field.high)
        elif isinstance(field, fields.Toggle):
            off = (f"{no} {word}" for no in phrases(_NO) for word in phrases(words))
            yield Switch(key, label, words, off_words=",".join(off))
        elif isinstance(field, fields.Choice):
            yield Pick(key, label, words, options=[Option(id, _(name)) for id, name in field.options.items()])
        elif not isinstance(field, fields.Picture):
            yield Switch(key, label, words)
    yield free_text(_("Text"), limit=_LONGEST_TEXT)


def _cell(column: Field, typed: str) -> object:
    if isinstance(column, fields.Toggle):
        return words_in(typed) in map(words_in, phrases(_YES))
    options = column.options if isinstance(column, fields.Choice) else {}
    return next(
        (id for id, name in options.items() if words_in(typed) in (words_in(id), words_in(_(name)))), typed
    )


def _from_text(field: Field, text: str) -> object:
    """Returns a field's value from free text. In a table, semicolons part rows and commas cells."""
    if not isinstance(field, fields.Rows):
        return text
    rows = (row.split(",", len(field.columns) - 1) for row in text.split(";"))
    return [
        {
            one.key: _cell(one, cell.strip())
            for one, cell in zip(field.columns, row, strict=False)
            if cell.strip()
        }
        for row in rows
    ]


def _edit(
    declared: Sequence[Field], now: Mapping[str, Any], values: Values, put: Callable[[str, Any], Message]
) -> Message:
    changed, used_text = dict[str, Any](), False
    for field in declared:
        given = {
            key.partition("/")[2]: value for key, value in values.items() if key.startswith(f"{field.key}/")
        }
        if given and isinstance(field, fields.Scores):
            value = now[field.key] | given
        elif given and isinstance(field, fields.Number | fields.Toggle | fields.Choice):
            value = given[""]
        elif given and "text" in values and not used_text:
            value, used_text = _from_text(field, values["text"]), True
        elif given:
            raise Refusal(
                _("Give “{field}” its text after a colon, one field to a line.").format(field=_(field.label))
            )
        else:
            continue
        try:
            changed[field.key] = field.check(value)
        except FieldError as error:
            raise Refusal(f"{_(field.label)}: {error.message}") from error
    if not changed or ("text" in values and not used_text):
        raise Refusal(_("Name the field to change."))
    return [put(key, value) for key, value in changed.items()][-1]


def _sheet_fields(state: State) -> list[Field]:
    # What is left of a resistance has a command of its own, and the same words as its maximum.
    return [one for section in sheet_sections(state) for one in section.fields if one.key != "current"]


def _edit_sheet(draft: Draft, values: Values) -> Message:
    who = values["who"]
    now = sheet_values(draft, draft.get(Combatant, who))
    return _edit(_sheet_fields(draft), now, values, lambda key, value: edit_sheet(draft, who, key, value))


def _rule_fields(state: State) -> list[Field]:
    return list(rule_fields(state.game).values())


def _edit_rules(draft: Draft, values: Values) -> Message:
    return _edit(
        _rule_fields(draft), house_rules(draft), values, lambda key, value: set_house_rule(draft, key, value)
    )


VERBS = (
    Verb(
        NC_("typed", "sheet"),
        _edit_sheet,
        lambda state, people: [WHO, *_controls(state, _sheet_fields(state))],
    ),
    Verb(
        NC_("typed", "house rule, house rules"),
        _edit_rules,
        lambda state, people: list(_controls(state, _rule_fields(state))),
    ),
)
