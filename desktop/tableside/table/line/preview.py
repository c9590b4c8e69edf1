"""Tells what a line would do while it is being typed, and how it could go on. It changes nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from random import Random

from tableside.dice import DiceError
from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Draft, Refusal
from tableside.table.line import slips
from tableside.table.line.commands.screen_words import roll_after_ask
from tableside.table.line.context import Candidate, Context, Preview, Reading, Sketch, Span
from tableside.table.line.reading import may_be_a_roll, read_line, without_answers
from tableside.table.line.rolls import sketch_roll
from tableside.table.line.tokens import Line, Token, split, words_in
from tableside.table.line.vocabulary import Unclear
from tableside.table.rolls.kind import kind_of
from tableside.table.secrecy.wordings import Held

_MOST_CANDIDATES = 12
_LONGEST_PHRASE = 3


def _with_sample_dice(context: Context) -> Context:
    table = copy(context.table)
    table.rng = Random(0)
    return replace(context, table=table)


def _tried(context: Context, reading: Reading) -> str:
    """Takes the action on a draft that is thrown away, and returns its name."""
    ledger = context.table.ledger
    if reading.action is None:
        if name := ledger.undo_name() if reading.history < 0 else ledger.redo_name():
            return (_("Undo “{name}”") if reading.history < 0 else _("Redo “{name}”")).format(name=say(name))
        raise Refusal(
            _("There is nothing to undo.") if reading.history < 0 else _("There is nothing to redo.")
        )
    before = context.table.rng.getstate()
    try:
        name = reading.action(Draft(context.state, ledger))
    except Held:
        return ""
    except DiceError as error:
        raise Refusal(error.message) from error
    # The name of a check is the same however the dice fall, but that of damage tells the amount.
    is_check = reading.roll and kind_of(context.state, reading.roll.choices.kind).topic == "roll"
    is_certain = is_check or context.table.rng.getstate() == before
    return say(joined([name, reading.remark])) if is_certain else ""


def _phrases(tokens: Sequence[Token]) -> Iterator[Span]:
    at = 0
    while at < len(tokens):
        first, at = tokens[at], min(len(tokens), at + max(tokens[at].lengths, default=1))
        while at < len(tokens) and tokens[at].start == tokens[at - 1].start:
            at += 1
        yield first.start, tokens[at - 1].end


def as_word(label: str) -> str:
    """Returns a name or a phrase as it is typed: in quotes if it has signs that the line would trip over."""
    is_plain = all(each.isalnum() or each in " -'’" for each in label) and label[:1].isalpha()
    return label if is_plain else '"{}"'.format(" ".join(label.replace('"', " ").split()))


def _candidates(typed: str, tokens: Sequence[Token], at: int, labels: Iterable[str]) -> list[Candidate]:
    """Puts each label in place of the token `at`, and of those after it that go on with the label."""
    found, by_words = [], dict[tuple[str, ...], str]()
    for label in labels:
        by_words.setdefault(words_in(label), label)
    for label in list(by_words.values())[:_MOST_CANDIDATES]:
        words, last = words_in(label), at
        start = next((place for place, word in enumerate(words) if word.startswith(tokens[at].text)), 0)
        for word, token in zip(words[start + 1 :], tokens[at + 1 :], strict=False):
            if not word.startswith(token.text):
                break
            last += 1
        line = typed[: tokens[at].start] + as_word(label) + (typed[tokens[last].end :] or " ")
        found.append(Candidate(label, line))
    return found


def _endings(typed: str, tokens: Sequence[Token]) -> list[Candidate]:
    """Returns the phrases that the end of the line is the beginning of."""
    if not tokens or typed[tokens[-1].end :].strip():
        return []
    at = next((at for at, token in enumerate(tokens) if token.completions), None)
    return [] if at is None else _candidates(typed, tokens, at, tokens[at].completions)


def _begun_roll(context: Context, line: Line, end: int, spare: int = 0) -> Sketch | None:
    """Returns the roll in the tokens before `end`, leaving out a last phrase that is not finished.

    The last `spare` tokens say nothing by themselves, like a `vs` with no target.
    """
    if asked := roll_after_ask(line):
        sketch = _begun_roll(context, asked, end - 1, spare)
        return sketch and replace(sketch, is_question=True)
    if may_be_a_roll(context, line):
        for length in range(end, max(0, end - _LONGEST_PHRASE), -1):
            with suppress(Refusal, DiceError):
                sketch = sketch_roll(context, Line(line.tokens[:length], line.text))
                return sketch and replace(sketch, cut_short=length < len(line.tokens) - spare)
    return None


def _unclear(context: Context, typed: str, line: Line, error: Unclear) -> Preview:
    tokens, at = line.tokens, min(error.at, len(line.tokens))
    endings = _endings(typed, tokens)
    half_typed = bool(endings) and any(token.completions for token in tokens[: at + 1])
    begun = _begun_roll(context, line, at, spare=int(at == len(tokens)))
    unclear = Preview(problem=str(error), known=list(_phrases(tokens[:at])), roll=begun)
    if at == len(tokens):
        return unclear
    labels = [one for one in error.candidates if one != _("a roll")]
    return replace(
        unclear,
        wrong=(tokens[at].start, tokens[at].end),
        ambiguous=error.ambiguous,
        half_typed=half_typed,
        candidates=endings if half_typed else _candidates(typed, tokens, at, labels),
    )


def _with_word_moved(context: Context, typed: str, text: str, end: str) -> str:
    """Returns the line with the text's stray word as `end` before the colon, if it has a meaning there."""
    head = typed.rstrip().removesuffix(text).rstrip().removesuffix(":").removesuffix("#").rstrip()
    word, rest = _(slips.ENDS[end]).split(",")[0], slips.without_stray_word(text)
    mended = f"{head} {word}".lstrip() + f": {rest}" * bool(rest)
    with suppress(Refusal):
        line, said = without_answers(split(mended))
        _tried(context, read_line(context, line, said))
        # Unless the reader has looked it up, it has become a new name.
        return mended if line.tokens[-1].whole else ""
    return ""


def _mended(context: Context, typed: str, line: Line, reading: Reading) -> Iterator[Candidate]:
    """Yields the lines that the GM may have meant, where there is a question about this one."""
    if end := slips.hiding_end(slips.stray_word(line.text)):
        labels = {"hidden": _("Do it with a hidden target"), "secret": _("Do it in secret")}
        for each in dict.fromkeys((end, "secret")):
            if mended := _with_word_moved(context, typed, line.text or "", each):
                yield Candidate(labels[each], mended, is_answer=True)
    elif slip := reading.slip:
        mended = typed[: slip.token.start] + slip.word + typed[slip.token.end :]
        yield Candidate(mended, mended)


def preview(context: Context, typed: str) -> Preview:
    try:
        whole = split(typed)
    except Refusal as refusal:
        return Preview(problem=str(refusal))
    (line, said), context, reading = without_answers(whole), _with_sample_dice(context), None
    try:
        reading = read_line(context, line, said)
        found = Preview(reading, _tried(context, reading))
    except Unclear as error:
        return _unclear(context, typed, line, error)
    except Refusal as refusal:
        found = Preview(problem=str(refusal), refused=True)
    if found.reading and found.reading.warning:
        found = replace(found, candidates=list(_mended(context, typed, line, found.reading)))
    found = replace(found, known=list(_phrases(whole.tokens)), endings=_endings(typed, line.tokens))
    return replace(found, roll=reading.sketch if reading else _begun_roll(context, line, len(line.tokens)))


def completed(context: Context, typed: str) -> str:
    """Returns the line with its last word written out as it is understood, or nothing if it is already."""

    def meaning(found: Preview) -> object:
        return found.does, found.problem, found.roll and found.roll.choices

    now = preview(context, typed)
    lines = (one.line for one in now.endings if words_in(one.line) != words_in(typed))
    return next((line for line in lines if meaning(preview(context, line)) == meaning(now)), "")
