"""Refuses the keys that would have no effect where they stand, and words that the line cannot tell apart."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.shapes import Part

_NUMBERS = ("number", "modifier", "target")
_KINDS_WITH = {
    "options": ("option", "target"),
    "from": ("sheet",),
    "offers": ("dice",),
    "optional": ("sheet", "dice"),
    "shown": ("switch", "option"),
    **dict.fromkeys(("min", "max"), _NUMBERS),
    "more": ("switch", "number", "modifier", "option", "sheet", "dice"),
}
_LANGUAGE = re.compile(r"[a-z]{2}")


def check_every_key_counts(game: format.Description, parts: Iterable[Part]) -> None:
    """Raises GameFileError for the first key of these parts that would be ignored."""
    for part in parts:
        for key, reason in _idle(game, part):
            if key in part.written_keys:
                problem = _("This key has no effect here.") + f" {reason}"
                raise GameFileError(f"{part.key}.{key}".lstrip("."), problem)
    for code in game.translations:
        if not _LANGUAGE.fullmatch(code):
            raise GameFileError(f"translations.{code}", _("A language goes by two letters, such as de."))
    for words in ({}, *game.translations.values()):
        for typed in _told_apart(game):
            _check_words(typed, words)


def _needs(key: str) -> str:
    return _("It needs “{key}”.").format(key=key)


def _not_with(key: str) -> str:
    return _("It does not go with “{key}”.").format(key=key)


def _idle(game: format.Description, part: Part) -> Iterator[tuple[str, str]]:
    """Yields each key that would do nothing in this part, with the reason."""
    match part:
        case format.Choice():
            for key, kinds in _KINDS_WITH.items():
                if part.kind not in kinds:
                    yield key, _("It goes only with these kinds: {kinds}.").format(kinds=", ".join(kinds))
            if part.key.startswith("resistances."):
                yield from ((key, _not_with("resistances")) for key in ("shown", "more"))
        case format.HouseRule() if isinstance(part.default, bool):
            yield from ((key, _("It needs a default that is a number.")) for key in ("min", "max"))
        case format.Initiative(kind="none"):
            yield from ((key, _needs("kind")) for key in ("bonus", "ties"))
        case format.Opposed():
            yield from [("tie", _needs("compare"))] * (not part.compare)
            yield from [("name", _not_with("only"))] * part.only
        case format.Roll():
            yield from _idle_in_a_roll(game, part)
        case format.Resistance():
            first = next((one for one in game.resistances.values() if one.named_by_gm), part)
            if part.named_by_gm and first is not part:
                yield "named_by_gm", _("Only “{id}” can have it.").format(id=first.id)
            for key, rules in (("after_damage", part.after_damage), ("after_healing", part.after_healing)):
                if not all(one.when for one in rules[:-1]):
                    yield key, _("Only the first rule that fits counts, so all but the last need a “when”.")
        case format.Effect() if part.state != "down":
            yield "called", _needs('state = "down"')
        case format.Example():
            yield from ((key, _needs("dice")) for key in ("outcome", "total", "then") if not part.dice)
        case format.Description() if not part.scores:
            yield "score_modifier", _needs("scores")


def _idle_in_a_roll(game: format.Description, roll: format.Roll) -> Iterator[tuple[str, str]]:
    attack = next((one for one in game.rolls.values() if one.victim), next(iter(game.rolls.values())))
    if roll is not attack:
        yield "attack_cell", _("Only “{id}” can have it.").format(id=attack.id)
    if not (roll.target or any(one.kind == "target" for one in roll.choices.values())):
        yield "at_most", _needs("target")
    if roll.opposed and roll.opposed.only and roll.opposed.compare:
        for one in (each for each in roll.outcomes.values() if each.effects):
            problem = _("With “compare”, put the effects under “opposed”, and use won and lost.")
            raise GameFileError(f"{one.key}.effects", problem)


def _told_apart(game: format.Description) -> Iterator[dict[str, tuple[str, ...]]]:
    """Yields each set of parts that a line chooses among, with the words of each by its key."""
    rolls = {one.key: (one.title, one.words, one.verb) for one in game.rolls.values()}
    yield rolls | {one.key: (one.title, one.words) for one in game.afterwards.values()}
    owners: list[format.Roll | format.Resistance] = [*game.rolls.values(), *game.resistances.values()]
    for choices in (owner.choices.values() for owner in owners):
        yield {one.key: (one.words or one.title * (one.kind in ("switch", "number")),) for one in choices}
        for choice in choices:
            yield {one.key: (one.title, one.words) for one in choice.options.values()}


def _check_words(typed: Mapping[str, Iterable[str]], translated: Mapping[str, str]) -> None:
    owners: dict[str, str] = {}
    for key, lists in typed.items():
        for word in (each.strip() for one in lists for each in translated.get(one, one).split(",")):
            if word and (other := owners.setdefault(word.casefold(), key)) != key:
                problem = _("“{word}” is a word of {other} too, so a line could not tell them apart.")
                raise GameFileError(key, problem.format(word=word, other=other))
