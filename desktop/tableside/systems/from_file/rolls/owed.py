"""Keeps the rolls that wait in step with what else happens at the table."""

from collections.abc import Mapping

from tableside.systems.from_file.rolls.kinds import FileRoll
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, DueRoll


def follow_action(draft: Draft, kinds: Mapping[str, FileRoll]) -> None:
    """Lets rolls lapse that waited for someone who has gone or recovered, or for a dodged hit."""
    _pass_on(draft)
    for due in draft.all(DueRoll):
        choices = table.owed_choices(draft.game, due)
        people = _present(draft, choices) if choices else []
        kind = kinds.get(choices.kind) if choices and not due.cause else None
        each_turn = kind if kind and kind.due_when else None
        is_over = each_turn and not all(each_turn.is_due(draft, one) for one in people)
        chains = (one for one in draft.all(table.Chain) if one.root == due.cause)
        is_dodged = any(table.is_cancelled(draft.of(table.Link, one.id)) for one in chains)
        if choices is None or not people or is_over or is_dodged:
            draft.remove(due)
        elif len(people) < len(choices.people):
            sides = tuple(side for side in choices.sides if any(one.id == side.who for one in people))
            draft.put(due.but(set_up=table.held(choices.but(sides=sides))))
        elif each_turn:
            draft.put(due.but(secret=not each_turn.is_due(draft, people[0], shown=True)))


def _present(draft: Draft, choices: table.Choices) -> list[Combatant]:
    return [one for one in table.people_of(draft, choices.people) if not one.left]


def _pass_on(draft: Draft) -> None:
    """Keeps a group's damage waiting for the rest, when the one of them whom it was kept with has gone."""
    for edit in draft.edits():
        if isinstance(due := edit.before, DueRoll) and edit.after is None:
            choices = table.owed_choices(draft.game, due)
            rest = _present(draft, choices) if choices and due.owner in choices.people else []
            if rest and all(one.id != due.owner for one in rest):
                draft.put(due.but(owner=rest[0].id, secret=True))
