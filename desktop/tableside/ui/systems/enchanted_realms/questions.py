"""The small forms beside a roll: what a save's degrees mean, and Target Marks that are kept."""

from collections.abc import Mapping
from typing import Any

from tableside.dice import written
from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import presets, targets
from tableside.systems.enchanted_realms.records import KeptTm, Preset
from tableside.systems.enchanted_realms.saves import OUTCOMES, SAVE
from tableside.table.core.fields import Dice, Field, Number, Toggle, Words
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


def _fields(now: Mapping[str, Any]) -> list[Field]:
    hint = N_("Empty: for this save only")
    fields: list[Field] = [Words("name", N_("Keep as"), default=now["name"], hint=hint, limit=60)]
    for degree, outcome in OUTCOMES.items():
        fields += [
            Words(degree, say(outcome.name), default=now[degree], limit=200),
            Words(
                f"{degree}_condition",
                N_("… and its condition"),
                default=now[f"{degree}_condition"],
                limit=200,
            ),
        ]
    return [
        *fields,
        Number("severe_below", N_("Severe below"), low=-99, high=99, default=now["severe_below"]),
        Toggle("evident", N_("Plain to see"), default=now["evident"], hint=N_("Conditions are public")),
    ]


def ask_for_degrees(desk: Desk) -> None:
    held = desk.held_roll
    save = SAVE.settled(desk.state, held.choices)
    preset = save.wording.but(attribute=save.sides[0].attribute, tm=save.tm)

    def submit(values: dict[str, Any]) -> str:
        worded = presets.reworded(desk.state, preset, values)
        try:
            presets.check_durations(desk.state, worded)
        except Refusal as refusal:
            return str(refusal)
        if worded.name:
            desk.do(presets.keep_preset, worded)
        kept = presets.named(desk.state, values["name"]) or worded
        held.edit(save.but(preset=kept.id, wording=kept))
        return ""

    desk.ask(
        desk.window,
        _("What each degree means"),
        _fields(presets.as_typed(desk.state, preset)),
        submit,
        note=_("A condition may say how long it lasts: dazed; 2 rounds"),
    )


def offer_to_forget_preset(desk: Desk) -> None:
    options = [Option(one.id, say(one.name)) for one in desk.state.all(Preset)]
    pick(desk.window, _("Forget which kind of save?"), options, lambda id: desk.do(presets.forget_preset, id))


def offer_to_forget_tm(desk: Desk) -> None:
    options = [Option(one.id, one.name, one.dice) for one in desk.state.all(KeptTm)]
    pick(desk.window, _("Forget which TM?"), options, lambda id: desk.do(targets.forget_tm, id))


def ask_for_tm(desk: Desk) -> None:
    def keep(values: dict[str, Any]) -> str:
        refusal = desk.attempt(
            targets.keep_tm, values["name"], values["dice"], values["faces"], desk.table.rng
        )
        if not refusal and hasattr(choices := desk.held_roll.choices, "kept"):
            desk.held_roll.edit(choices.but(kept=desk.state.all(KeptTm)[-1].id))
        return refusal

    fields = [
        Words("name", N_("For"), hint=N_("Such as: the iron lock"), limit=200),
        Dice("dice", N_("TM"), default=written("12+d4")),
        Words("faces", N_("Real dice"), hint=N_("Left empty, Tableside rolls")),
    ]
    desk.ask(desk.window, _("A TM to keep"), fields, keep, submit=_("Keep"))
