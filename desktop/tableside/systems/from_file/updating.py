"""Puts another version of its game file into a campaign, and says beforehand what that would change."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tableside.i18n import N_, _, ngettext
from tableside.systems.from_file import format
from tableside.systems.from_file.errors import GameFileError
from tableside.systems.from_file.facts import SCORES
from tableside.systems.from_file.fitting import rolls_changed, sheets, still_works
from tableside.systems.from_file.game import FileGame, game_from
from tableside.systems.from_file.records import GameFile, LastRoll
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, Phrase, State

UPDATED = Phrase("file.game_updated", "Game updated: {name}")

_MOST_NAMED = 6
_Parts = dict[str, tuple[str, str]]
"""The name of each part of a game, and all that the file says of it."""
_WORDINGS = {
    "sheet": (
        N_("New on the sheet: {names}."),
        N_("Gone from the sheet: {names}."),
        N_("Changed on the sheet: {names}."),
    ),
    "resistances": (
        N_("New resistances: {names}."),
        N_("Resistances that are gone: {names}."),
        N_("Changed resistances: {names}."),
    ),
    "rolls": (N_("New rolls: {names}."), N_("Rolls that are gone: {names}."), N_("Changed rolls: {names}.")),
    "conditions": (
        N_("New conditions: {names}."),
        N_("Conditions that are gone: {names}."),
        N_("Changed conditions: {names}."),
    ),
    "house_rules": (
        N_("New house rules: {names}."),
        N_("House rules that are gone: {names}."),
        N_("Changed house rules: {names}."),
    ),
    "figures": (
        N_("New ready-made figures: {names}."),
        N_("Ready-made figures that are gone: {names}."),
        N_("Changed ready-made figures: {names}."),
    ),
}


@table.action
def update_game(draft: Draft, text: str) -> Message:
    """Plays on by the game that this text describes. Every sheet value and log entry stays."""
    old = _game_of(draft)
    try:
        new = game_from(text)
    except GameFileError as error:
        raise table.Refusal(str(error)) from error
    if new.text != old.text:
        try:
            draft.put(GameFile.of(new.text))
            draft.game.took_over(draft, old)
        except table.Refusal:
            old.declare_words()
            raise
    return UPDATED(name=new.document.word(new.description.name))


def changes(state: State, new: FileGame) -> list[str]:
    """Returns in sentences what an update would change, or nothing if the text is the same.

    It raises Refusal where the update would.
    """
    old, after = _game_of(state), Draft(state)
    if new.text == old.text:
        return []
    update_game(after, new.text)
    old.declare_words()
    now = _game_of(after)
    told = [*_of_the_rules(old, now), *_of_sheets(state, old, now), *_of_play(state, after, old, now)]
    return told or [_("The rules stay the same. Only words, comments, the demo or the examples change.")]


def _game_of(state: State) -> FileGame:
    if not isinstance(state.game, FileGame):
        raise table.Refusal(_("This campaign’s game is built in, so it has no file to update."))
    return state.game


def _listed(wording: str, names: Iterable[str], **more: str) -> Iterator[str]:
    """Yields the sentence for these names, if there are any."""
    if each := list(dict.fromkeys(names)):
        rest = len(each) - _MOST_NAMED
        others = (
            [ngettext("and {n} more", "and {n} more", rest).format(n=rest)]
            if rest > 1
            else each[_MOST_NAMED:]
        )
        yield _(wording).format(names=", ".join([*each[:_MOST_NAMED], *others]), **more)


def _parts(game: FileGame) -> dict[str, _Parts]:
    spec = game.description

    def named(*groups: Mapping[str, format.Named]) -> _Parts:
        # Unlike equality, repr also tells the order of a roll's outcomes.
        return {
            one.key: (game.document.said(one.title), repr(one)) for each in groups for one in each.values()
        }

    return {
        "sheet": named(spec.scores, spec.numbers, spec.counters, spec.lists, spec.texts, spec.derived),
        "resistances": {id: (_label(game, id), repr(one)) for id, one in game.resistances.items()},
        "rolls": named(spec.rolls, spec.afterwards),
        "conditions": named(spec.conditions),
        "house_rules": named(spec.house_rules),
        "figures": named({id: one for id, one in spec.figures.items() if not one.hero}),
    }


def _label(game: FileGame, resistance: str) -> str:
    return game.document.said(str(game.labels[resistance].args["text"]))


def _of_the_rules(old: FileGame, new: FileGame) -> Iterator[str]:
    was, now = old.description, new.description
    if old.title != new.title:
        yield _("The game is now called {name}.").format(name=new.title)
    old_parts, new_parts = _parts(old), _parts(new)
    for group, (added, gone, changed) in _WORDINGS.items():
        before, after = old_parts[group], new_parts[group]
        yield from _listed(added, (after[id][0] for id in after if id not in before))
        yield from _listed(gone, (before[id][0] for id in before if id not in after))
        yield from _listed(
            changed, (after[id][0] for id in after if before.get(id, after[id])[1] != after[id][1])
        )
    if old.tracks and new.tracks and (first := new.tracks[0].id) != old.tracks[0].id:
        yield _("Damage now goes to {name}, unless you choose another.").format(name=_label(new, first))
    if was.score_modifier != now.score_modifier:
        yield _("The modifiers of scores are worked out differently.")
    yield from _listed(
        N_("Changed tables: {names}."),
        (id for id in was.tables | now.tables if was.tables.get(id) != now.tables.get(id)),
    )
    if was.initiative != now.initiative:
        yield _("Initiative is found differently. The present order stays as it is.")
    if was.round_seconds != now.round_seconds:
        yield _("A round now lasts {length}.").format(length=table.say(table.length(now.round_seconds)))


def _shown(game: FileGame) -> dict[tuple[bool, str], str]:
    """Returns the name of each value that a sheet shows, by whether it is a score and by its id."""
    spec = game.description
    parts: list[Mapping[str, format.Named]] = [spec.numbers, spec.counters, spec.lists, spec.texts]
    return {
        **{(True, id): game.document.said(one.title) for id, one in spec.scores.items()},
        **{(False, id): game.document.said(one.title) for each in parts for id, one in each.items()},
        **{(False, id): _label(game, id) for id, one in game.resistances.items() if not one.maximum},
    }


def _of_sheets(state: State, old: FileGame, new: FileGame) -> Iterator[str]:
    def stops(kind: str, stored: Mapping[str, Any]) -> bool:
        set_up = {**stored, "kind": kind}
        return still_works(old, old, set_up) and not still_works(old, new, set_up)

    stored, shown = list(sheets(state)), _shown(new)
    for (is_score, id), field in _shown(old).items():
        if (is_score, id) not in shown:
            owners = (name for name, sheet in stored if id in (sheet.get(SCORES, ()) if is_score else sheet))
            wording = N_("{field} is no longer shown, but its value is kept for {names}.")
            yield from _listed(wording, owners, field=field)
    attacks = (
        f"{one.name} ({name})"
        for name, sheet in stored
        for one in table.prepared_on(sheet)
        if stops(one.form, one.set_up)
    )
    yield from _listed(
        N_("These attacks no longer work as prepared, so set them up again: {names}."), attacks
    )
    checks = (one.name for one in state.all(table.SavedCheck) if stops(one.form, one.set_up))
    yield from _listed(
        N_("These saved checks no longer work as saved, so set them up again: {names}."), checks
    )


def _of_play(state: State, after: State, old: FileGame, new: FileGame) -> Iterator[str]:
    def owners(records: Iterable[table.Attached]) -> Iterator[str]:
        return (state.get(Combatant, one.owner).label for one in records)

    def touched(kind: type[table.Attached]) -> Iterator[str]:
        return owners(one for one in state.all(kind) if after.find(kind, one.id) != one)

    titles, changed = {one.id: _(one.title) for one in old.rolls}, rolls_changed(old, new)
    yield from _listed(
        N_("Earlier rolls of these kinds stay in the log, but may no longer be open to correction: {names}."),
        (title for id, title in titles.items() if id in changed),
    )
    yield from _listed(N_("Rolls that are waiting are dropped for {names}."), touched(table.DueRoll))
    yield from _listed(N_("The latest roll can no longer be followed up for {names}."), touched(LastRoll))
    wording = N_("Conditions stay, but no longer act on a resistance that is gone, for {names}.")
    yield from _listed(wording, touched(table.Condition))
    people = state.all(Combatant)
    for id, one in old.description.conditions.items():
        known = (each for who in people for each in old.facts.held(state, who.id, id))
        spec = new.description.conditions.get(id)
        if spec is None or spec.title.casefold() != one.title.casefold():
            wording = N_("“{condition}” stays on {names}, but the rules no longer know it by that name.")
            yield from _listed(wording, owners(known), condition=old.document.said(one.title))
    for track in (one.id for one in new.tracks if one.stops):
        below = (one.label for one in people if table.resistance(after, one, track) < 0)
        wording = N_("{resistance} cannot go below 0, so it is raised to 0 for {names}.")
        yield from _listed(wording, below, resistance=_label(new, track))
    rules, kept = table.rule_fields(new), after.one(table.HouseRules).values
    reset = (key for key in state.one(table.HouseRules).values if key in rules and key not in kept)
    wording = N_("Your setting no longer fits these house rules, which go back to their default: {names}.")
    yield from _listed(wording, (_(rules[key].label) for key in reset))
