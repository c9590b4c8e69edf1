"""The dice that a roll calls for, and how real ones are read for them."""

from dataclasses import dataclass
from random import Random

from msgspec import structs

from tableside.dice import FATE, DiceError, Throw, parse, throw
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Text
from tableside.table.core.state import State


@dataclass(frozen=True)
class Ask:
    """Dice that one person throws."""

    key: str
    """Names the throw within its roll. A side's own throw has its index, and may go on with "/" and more."""
    dice: str
    who: str = ""
    """Empty where the GM throws."""
    bonus: int = 0
    verdicts: bool = False
    """The GM may type pass or fail instead."""
    label: Text = ""
    """Tells its field from the others, where the person's name does not."""
    is_amount: bool = False
    """In the line, one number is what the dice came to with all that is added, as for damage."""
    needs_faces: bool = False
    """The rules look at single dice, so their sum will not do."""
    faces: tuple[int, ...] = ()
    """What the sides of its dice show, in rising order, if not 1 and upwards."""
    kept_will_do: bool = False
    """Where only the best or the worst die counts, that one can be typed alone."""
    is_later: bool = False
    """Whether it is thrown depends on how the dice before it fall."""
    waits: bool = False
    """For an amount that follows a roll: with nothing typed, it is left for later."""

    def thrown(self, state: State, typed: str, rng: Random) -> Throw:
        """Reads real dice, or rolls the app's if nothing is typed and the roller has none of their own."""
        roller = state.find(Combatant, self.who)
        if not typed.strip() and roller and roller.real_dice and parse(self.dice).has_dice:
            raise DiceError(_("{name} rolls real dice: type what they rolled.").format(name=roller.label))
        return self.read(typed, rng)

    def read(self, typed: str, rng: Random) -> Throw:
        """Reads real dice, or rolls the app's if nothing is typed."""
        if self.is_amount and self.is_later and (called := typed.strip().lstrip("=")[:9]).isdecimal():
            # As for any damage, the GM's number stands even if the dice cannot show it.
            return Throw(int(called), (), typed=True)
        dice = parse(self.dice)
        count = dice.dice_count
        is_sum = count > 1 and ("=" in typed or (typed.strip().isdecimal() and dice.dice[0].sides != FATE))
        if (self.needs_faces or self.faces) and is_sum:
            wording = _("The single dice count here, so type all {count}, with spaces between them.")
            raise DiceError(wording.format(count=count))
        if self.kept_will_do and typed.strip().isdecimal():
            dice = parse(f"d{dice.dice[0].sides}")
        try:
            thrown = throw(dice, self._as_sides(typed), rng, bonus=self.bonus, verdicts=self.verdicts)
        except DiceError as error:
            called = typed.strip()[:9]
            if not (self.bonus and called.isdecimal() and dice.high < int(called) <= dice.high + self.bonus):
                raise
            hint = _("If that is the total, type ={total}.").format(total=called)
            raise DiceError(f"{error.message} {hint}", error.position) from error
        if self.needs_faces and not thrown.dice and thrown.ruled is None:
            raise DiceError(_("Type what the die showed."))
        if not (self.faces and thrown.dice):
            return thrown
        shown = tuple(structs.replace(die, face=self.faces[die.face - 1]) for die in thrown.dice)
        return structs.replace(thrown, dice=shown, total=sum(die.adds for die in shown))

    def _as_sides(self, typed: str) -> str:
        """Returns typed faces as the numbers of their sides."""
        if not self.faces:
            return typed
        sides = {str(face): str(at + 1) for at, face in enumerate(self.faces)}
        words = [word.replace("−", "-").lstrip("0") or "0" for word in typed.replace(",", " ").split()]
        if self.verdicts and typed.strip().isalpha():
            return typed
        if any(word not in sides for word in words):
            raise DiceError(_("These dice show only: {faces}.").format(faces=", ".join(sides)))
        return " ".join(sides[word] for word in words)


class Misread(DiceError):
    """Real dice that are refused, with the key of the throw that they were typed for."""

    def __init__(self, key: str, error: DiceError) -> None:
        super().__init__(error.message, error.position)
        self.key = key
