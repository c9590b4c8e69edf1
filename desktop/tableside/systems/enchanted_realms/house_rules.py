"""The House rules page of this game."""

from msgspec import convert

from tableside.i18n import N_
from tableside.systems.enchanted_realms.rules import Settings
from tableside.table.fields import Field, Number, Section, Toggle
from tableside.table.house_rules import HouseRules
from tableside.table.state import State

_BOOK = Settings()


def _count(key: str, label: str, low: int, high: int, hint: str = "") -> Field:
    return Number(key, label, low=low, high=high, default=getattr(_BOOK, key), hint=hint, tag="ours")


def _switch(key: str, label: str, hint: str) -> Field:
    return Toggle(key, label, default=getattr(_BOOK, key), hint=hint, tag="ours")


SECTIONS = (
    Section(
        N_("Skill checks"),
        (
            _count("top_modifier", N_("Modifier at 25"), 0, 99),
            _switch("extra_die_halves", N_("Extra die can halve"), N_("Advantage from rank 2")),
            _switch("lone_advantage_halves", N_("Rank 1 can halve"), N_("With advantage")),
            _count("time_factor", N_("Time multiplier"), 1, 4, N_("For each point short")),
            _count("most_short", N_("Points short counted"), 0, 20, N_("At most")),
        ),
    ),
    Section(
        N_("Saves and rounds"),
        (
            _count("severe_below", N_("Severe below"), -99, 99, N_("Unless a preset has its own")),
            _count("near_miss", N_("Near miss"), 0, 99, N_("Short by at most this")),
            _count("round_seconds", N_("Seconds in a round"), 1, 3600),
        ),
    ),
)


def settings(state: State) -> Settings:
    return convert(state.one(HouseRules).values, Settings)
