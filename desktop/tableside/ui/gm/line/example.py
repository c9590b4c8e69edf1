"""The example in the empty line, made from the people at this table."""

from tableside.i18n import NC_, _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.state import State
from tableside.table.line.scanning import AGAINST
from tableside.table.line.tokens import words_in
from tableside.table.people.chains import Chain
from tableside.table.rolls.controls import Pick
from tableside.table.rolls.free_dice import FREE_DICE

_ADD, _HERO, _REACTS = NC_("typed", "add"), NC_("typed", "hero"), NC_("typed", "reacts, react")


def _word(listed: str) -> str:
    return _(listed).split(",")[0]


def _short_name(state: State, one: Combatant) -> str:
    """Returns the first word of a name, if nobody else has it."""
    first = words_in(one.label)[:1]
    others = (other for other in state.all(Combatant) if other is not one and not other.left)
    shared = not first or any(first[0] in words_in(other.label) for other in others)
    return (one.label if shared else one.label.split()[0]).lower()


def _roll_words(state: State, one: Combatant) -> str:
    """Returns the words for the game's usual roll, with a choice from someone's sheet if there is one."""
    usual = (each for each in state.game.rolls if each.usual and each is not FREE_DICE)
    kind = next(usual, state.game.rolls[0])
    controls = kind.side_controls(state, kind.proposed(state, [one.id]), [one])
    picks = (each for each in controls if isinstance(each, Pick) and not each.words)
    options = [option for each in picks for option in each.options if option.value and not option.rare]
    option = next((each for each in options if each.on_sheet), next(iter(options), None))
    words = option.label.lower() if option else _word(kind.words)
    return f"{words} {_word(AGAINST)} 9" if kind.shape == "rivals" else words


def example_line(state: State, selected: Combatant | None) -> str:
    """Returns a line that works now."""
    heroes = party(state)
    chains = state.all(Chain)
    if chains and (other := next((one for one in heroes if one.id != chains[-1].actor), None)):
        return f"{_short_name(state, other)} {_word(_REACTS)}"
    if who := selected if selected and selected.hero else next(iter(heroes), None):
        return f"{_short_name(state, who)} {_roll_words(state, who)}"
    return f"{_word(_ADD)} {_word(_HERO)} Miri"


def placeholders(state: State, selected: Combatant | None, takes_dice: bool) -> list[str]:
    """Returns what the empty line may say, the longest first."""
    with_die = [_("Type what happens, such as “{example}”, or the die that was rolled")] * takes_dice
    example = example_line(state, selected)
    return [one.format(example=example) for one in (*with_die, _("Type what happens, such as “{example}”"))]
