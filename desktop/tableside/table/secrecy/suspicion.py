"""Finds where typed text seems to name someone who is hidden or goes by an alias."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from msgspec import Struct

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State, derived_from
from tableside.table.secrecy.former_aliases import FormerAlias

_SMALL_WORDS = frozenset(
    "the an of and or in on at to by for from with who that it its his her their is no not one mr mrs "  # noqa: SIM905
    "der die das des dem den ein eine einer und oder von vom zu zum zur im am aus mit auf "
    "le la les du de el los las del di da il van al".split()
)
_PLURALS = (("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"), ("ouse", "ice"), ("us", "i"))
_ENDING = re.compile("(?:es|[aeiousyаеиоыья])$")  # noqa: RUF001
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_HIRAGANA = re.compile("[\u3040-\u309f]+")
_NUMBER_AFTER = re.compile(r" ([0-9]{1,9})\b")
# These make a name tell whose someone is: "Oun's cook", "Ouns Koch", "Cook of the Baron".
_OWNER_ENDS = re.compile("['\u2019]s? |s ")
_OWNER_FOLLOWS = re.compile(r" (?:of|von|vom|des|der)(?: the| der| den)? ", re.IGNORECASE)
_LONG_WORD = 5

_Word = tuple[int, int, str]


@dataclass(frozen=True)
class Secret:
    """A name that the players are not to read."""

    name: str
    alias: str
    hidden: bool
    words: tuple[str, ...]
    """Those of its words that give it away, folded."""
    phrase: tuple[str, ...] = ()
    """All of its words, where only together they do."""
    excuses: tuple[tuple[str, ...], ...] = ()
    """The names of those in plain sight that share a word. Written out whole, they do not name it."""
    labels: Mapping[int, str] = field(default_factory=dict)
    """What the players call each look-alike, by the GM's number."""
    former: FormerAlias | None = None

    @property
    def warning(self) -> str:
        if self.hidden:
            return _("This seems to name {name}, who is hidden.").format(name=self.name)
        wording = _("This seems to name {name}, whom the players know as {alias}.")
        return wording.format(name=self.name, alias=self.alias)


class Mention(Struct, frozen=True):
    start: int
    end: int
    secret: Secret


def _folded(word: str) -> str:
    """Returns a word without its case and accents."""
    bare = (sign for sign in unicodedata.normalize("NFKD", word) if not unicodedata.combining(sign))
    return unicodedata.normalize("NFC", "".join(bare)).casefold().replace("\u0131", "i")


def _words(text: str) -> Iterator[_Word]:
    """Yields where each word starts and ends, and the word folded."""
    start = 0
    for is_word, signs in groupby(text, lambda sign: unicodedata.category(sign)[0] in "LMN"):
        end = start + len(list(signs))
        if is_word:
            yield start, end, _folded(text[start:end])
        start = end


def _folded_words(text: str) -> tuple[str, ...]:
    return tuple(word for _start, _end, word in _words(text))


def _is_form_of(typed: str, word: str) -> bool:
    """Returns whether a typed word may be a word of a name: as a plural, inflected, or in a compound."""
    if (typed := typed.rstrip("0123456789") or typed) in _SMALL_WORDS:
        return False
    for one, other in ((typed, word), (word, typed)):
        if one in (other, f"{other}s", f"{other}es", f"{other}ish"):
            return True
        if any(other.endswith(end) and one == other.removesuffix(end) + many for end, many in _PLURALS):
            return True
    stem = _ENDING.sub("", word) if len(word) >= _LONG_WORD else word
    if len(stem) >= _LONG_WORD:
        return stem in typed
    # A short word is inside too many others, and "king" ends "walking" too.
    ends = typed.endswith(word) and not word.endswith("ing")
    return len(stem) == _LONG_WORD - 1 and (typed.startswith(stem) or ends)


def _noun(name: tuple[str, ...]) -> str:
    """Returns the word that says what someone is: the hound of "Brass hound" and of "Hound of Oun"."""
    return next((word for word, then in pairwise(name) if _OWNER_FOLLOWS.match(f" {then} ")), name[-1])


def _secret(alike: Sequence[Combatant], known: set[tuple[str, ...]], former: FormerAlias | None) -> Secret:
    """Returns the secret of look-alikes. `known` has the names of those in plain sight.

    The noun of such a name is no secret either: "the hound" is the Brass hound that the players can see.
    """
    one = alike[0]
    name, alias = _folded_words(one.name), _folded_words(one.alias)
    hides_alias = one.hidden and not former
    harmless = {*_SMALL_WORDS, *(_noun(other) for other in known if other), *(() if hides_alias else alias)}
    words = [
        word
        for each in (name, alias * hides_alias)
        if each not in known
        for word in each
        if word not in harmless and not word.isdecimal() and (word[1:] or _UNSPACED.match(word))
    ]
    whole = name[1:] and name not in (*known, alias) and (not words or {*name} - {*words} - _SMALL_WORDS)
    return Secret(
        one.name,
        one.alias,
        one.hidden and not (former and one.seen),
        tuple(words),
        name if whole else (),
        tuple(other for other in known if {*other} & {*words}),
        {each.number: each.public_label for each in alike if each.number and not each.hidden},
        former,
    )


@derived_from(Combatant, FormerAlias)
def secrets(state: State) -> tuple[Secret, ...]:
    """Returns every name that typed text is held against."""
    alike: dict[tuple[bool, str, str], list[Combatant]] = {}
    for one in state.all(Combatant):
        if (one.hidden and not one.left) or one.alias:
            alike.setdefault((one.hidden, one.name, one.alias), []).append(one)
    if not alike and not state.all(FormerAlias):
        return ()
    known = {
        _folded_words(name)
        for name in {one.public_name for one in state.all(Combatant) if not (one.hidden or one.left)}
    }
    present = (_secret(alike[key], known, None) for key in sorted(alike))
    # Of those who left under the same names, one stands for all: the one that is secret for longest.
    formers = sorted(state.all(FormerAlias), key=lambda one: (not one.heard, one.heard))
    latest = {(one.wearer.name, one.wearer.alias, one.wearer.hidden): one for one in formers}
    gone = (_secret([one.wearer.but(number=0)], known, one) for one in latest.values())
    found = (one for one in (*present, *gone) if one.words or one.phrase)
    return tuple(sorted(found, key=lambda one: one.hidden))


def own_secret(one: Combatant) -> Secret:
    """Returns an aliased person's secret on their own card, where a namesake in plain sight is no excuse."""
    return _secret([one], set(), None)


def _in_unspaced(text: str, word: str) -> Iterator[tuple[int, int]]:
    """Yields the places of a name, or of any two of its signs, in a script that has no spaces."""
    pairs = ("".join(pair) for pair in pairwise(word))
    pieces = [word, *(pair for pair in pairs if _UNSPACED.match(pair) and not _HIRAGANA.fullmatch(pair))]
    # Sign for sign, so that places in it are places in the text.
    folded = "".join(_folded(sign)[:1] or sign for sign in text)
    return (found.span() for found in re.finditer("|".join(map(re.escape, pieces)), folded))


def _runs(typed: Sequence[_Word], name: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Yields the places where a whole name is written out."""
    for at in range(len(typed) - len(name) + 1) if name else ():
        run = typed[at : at + len(name)]
        if tuple(word for _start, _end, word in run) == name:
            yield run[0][0], run[-1][1]


def _places(text: str, typed: Sequence[_Word], secret: Secret) -> Iterator[tuple[int, int]]:
    excused = [run for name in secret.excuses for run in _runs(typed, name)]
    left = [one for one in typed if not any(start <= one[0] < end for start, end in excused)]
    for word in secret.words:
        if _UNSPACED.search(word):
            yield from _in_unspaced(text, word)
            continue
        # An "s" that was added stays after the alias too.
        yield from ((start, end - (one == f"{word}s")) for start, end, one in left if _is_form_of(one, word))
        yield from ((one[0], other[1]) for one, other in pairwise(left) if one[2] + other[2] == word)
    yield from _runs(left, secret.phrase)


def mentions(text: str, among: Iterable[Secret]) -> list[Mention]:
    """Returns the places where a text seems to name any of these, in the text's order."""
    typed, found = list(_words(text)), list[Mention]()
    each = (Mention(start, end, one) for one in among for start, end in _places(text, typed, one))
    # "Oun" is Oun himself, before it is a word of "Oun's cook".
    for one in sorted(each, key=lambda one: (one.start, -one.end, _has_owner(one.secret.name))):
        last = found[-1] if found else None
        if last and (
            one.start < last.end or (one.secret is last.secret and _is_gap(text, last.end, one.start))
        ):
            found[-1] = Mention(last.start, max(last.end, one.end), last.secret)
        else:
            found.append(one)
    return found


def _has_owner(name: str) -> bool:
    return bool(_OWNER_ENDS.search(name) or _OWNER_FOLLOWS.search(name))


def _is_gap(text: str, start: int, end: int) -> bool:
    """Returns whether two words of a name have nothing between them but small words, as in "Eye of Zot"."""
    return not text[start:end].strip(" -") or all(
        word in ("of", "the", "von") for word in text[start:end].split()
    )


def with_aliases(text: str, found: Sequence[Mention]) -> str:
    """Returns a text with the alias in each of these places, or nothing if someone has no alias."""
    if not all(one.secret.alias for one in found):
        return ""
    for one in reversed(found):
        number = _NUMBER_AFTER.match(text, one.end)
        label = one.secret.labels.get(int(number[1])) if number else None
        text = (
            text[: one.start]
            + (label or one.secret.alias)
            + text[number.end() if number and label else one.end :]
        )
    return text


def name_warning(state: State, text: str) -> str:
    """Says so, ahead of time, if a text would be held."""
    current = (one for one in secrets(state) if not (one.former and one.former.heard))
    return next((one.secret.warning for one in mentions(text, current)), "") if text else ""


def owners_named(state: State, name: str) -> list[Mention]:
    """Returns the places where someone's public name tells of a secret person, as "Oun's bodyguard" does."""
    if not _has_owner(name) or any(
        not one.hidden and one.public_name == name for one in state.all(Combatant)
    ):
        return []
    others = (one for one in secrets(state) if not one.former and name not in (one.name, one.alias))
    owners = {found.end() for found in _OWNER_FOLLOWS.finditer(name)}
    found = mentions(name, (replace(one, excuses=()) for one in others))
    return [one for one in found if one.start in owners or _OWNER_ENDS.match(name, one.end)]
