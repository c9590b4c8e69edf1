"""The small form in which the GM words a save's degrees, and keeps them as a preset."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import presets
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Consequence, Preset
from tableside.systems.enchanted_realms.saves import DEGREE_NAMES
from tableside.table.core.fields import Field, Number, Toggle, Words
from tableside.table.core.messages import Text, say
from tableside.table.core.state import Refusal
from tableside.table.time.durations import ROUNDS, read_rounds
from tableside.ui.desk.desk import Desk


def _in_words(lasts: str) -> str:
    """Rounds are given in the GM's language, whichever they were typed in."""
    return lasts if (rounds := read_rounds(lasts)) is None else say(ROUNDS(n=rounds))


def _fields(preset: Preset, severe_below: int) -> list[Field]:
    hint = N_("Empty: for this save only")
    fields: list[Field] = [Words("name", N_("Keep as"), default=say(preset.name), hint=hint, limit=60)]
    for degree, name in DEGREE_NAMES.items():
        now = preset.degrees.get(degree, Consequence())
        condition = "; ".join(filter(None, (say(now.condition), _in_words(now.lasts))))
        fields += [
            Words(degree, say(name), default=say(now.words), limit=200),
            Words(f"{degree}_condition", N_("… condition"), default=condition, limit=200),
        ]
    return [
        *fields,
        Number("severe_below", N_("Severe below"), low=-99, high=99, default=severe_below),
        Toggle("evident", N_("Plain to see"), default=preset.evident, hint=N_("Conditions are public")),
    ]


def _unless_same(typed: str, was: Text) -> Text:
    """Shipped words that were left alone stay translatable."""
    return was if typed == say(was) else typed


def _worded(preset: Preset, values: Mapping[str, Any], severe_below: int) -> Preset:
    degrees = {}
    for degree in DEGREE_NAMES:
        was = preset.degrees.get(degree, Consequence())
        condition, _semicolon, lasts = values[f"{degree}_condition"].partition(";")
        words = _unless_same(values[degree], was.words)
        lasts = was.lasts if lasts.strip() == _in_words(was.lasts) else lasts.strip()
        degrees[degree] = Consequence(words, _unless_same(condition.strip(), was.condition), lasts)
    changed = values["severe_below"] != severe_below
    return preset.but(
        id="",
        name=_unless_same(values["name"], preset.name),
        degrees=degrees,
        severe_below=values["severe_below"] if changed else preset.severe_below,
        evident=values["evident"],
    )


def ask_for_degrees(desk: Desk, anchor: QWidget, preset: Preset, use: Callable[[Preset], None]) -> None:
    severe_below = settings(desk.state).severe_below if preset.severe_below is None else preset.severe_below

    def submit(values: dict[str, Any]) -> str:
        worded = _worded(preset, values, severe_below)
        try:
            presets.check_durations(desk.state, worded)
        except Refusal as refusal:
            return str(refusal)
        if worded.name:
            desk.do(presets.keep_preset, worded)
        use(presets.named(desk.state, values["name"]) or worded)
        return ""

    desk.ask(
        anchor,
        _("What each degree means"),
        _fields(preset, severe_below),
        submit,
        public=lambda values: " ".join(one for one in values.values() if isinstance(one, str)),
        note=_("A condition may say how long it lasts: dazed; 2 rounds"),
    )
