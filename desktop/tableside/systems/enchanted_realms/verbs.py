"""This game's own commands for the line: running tasks, kept TMs and presets."""

from collections.abc import Callable, Sequence

from tableside.i18n import N_, NC_, _
from tableside.systems.enchanted_realms import presets, targets, tasks
from tableside.systems.enchanted_realms.efforts import attribute_pick
from tableside.systems.enchanted_realms.records import Preset
from tableside.systems.enchanted_realms.saves import OUTCOMES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, State

_DEGREE_WORDS = (
    (NC_("typed", "resisted"), NC_("typed", "resisted condition")),
    (NC_("typed", "near miss"), NC_("typed", "near miss condition")),
    (NC_("typed", "failed"), NC_("typed", "failed condition")),
    (NC_("typed", "severe"), NC_("typed", "severe condition")),
)


def _which_task(*more: table.Control) -> Callable[[State, Sequence[Combatant]], Sequence[table.Control]]:
    def controls(state: State, people: Sequence[Combatant]) -> Sequence[table.Control]:
        options = table.sheet_options(table.say(task.label) for task in tasks.soonest_first(state))
        return (table.Person("worker", _("Who")), table.Pick("task", _("Task"), options=options), *more)

    return controls


def _task(state: State, values: table.Values, done: bool | None = None, of_anyone: bool = False) -> str:
    """Returns the soonest task that the line names, and by preference one that is `done`, or is not."""
    named = [
        task
        for task in tasks.soonest_first(state)
        if values.get("worker", task.owner) == task.owner
        and values.get("task") in (None, table.say(task.label))
    ]
    likely = [task for task in named if done == (not tasks.seconds_left(state, task))] or named
    if not likely:
        raise table.Refusal(_("No such task is running."))
    if not of_anyone and len({(task.owner, table.say(task.label)) for task in likely}) > 1:
        labels = ", ".join(dict.fromkeys(table.say(task.label) for task in likely))
        reason = (
            _("Several tasks are running: {tasks}. Name the worker, or the task.")
            if len({task.owner for task in likely}) > 1
            else _("{name} has several tasks: {tasks}. Add a word from the one that you mean.")
        )
        worker = state.find(Combatant, likely[0].owner)
        raise table.Refusal(reason.format(name=worker.label if worker else "", tasks=labels))
    return likely[0].id


def _awaited(state: State, values: table.Values) -> str:
    return _task(state, values, done=False, of_anyone=True)


def _keep_preset(draft: Draft, values: table.Values) -> Message:
    preset = presets.named(draft, values["text"].strip()) or Preset(name=values["text"].strip())
    preset = preset.but(attribute=values.get("attribute", preset.attribute), tm=values.get("tm", preset.tm))
    targets.read_tm(preset.tm)
    return presets.keep_preset(draft, presets.reworded(draft, preset, values))


def _preset_controls(state: State, people: Sequence[Combatant]) -> Sequence[table.Control]:
    controls: list[table.Control] = [attribute_pick(), table.Typed("tm", _("TM"), takes="target", dice=True)]
    for (degree, outcome), (words, condition) in zip(OUTCOMES.items(), _DEGREE_WORDS, strict=True):
        controls += [
            table.Typed(degree, table.say(outcome.name), words),
            table.Typed(f"{degree}_condition", _("Condition"), condition),
        ]
    return (
        *controls,
        table.Number("severe_below", _("Severe below"), NC_("typed", "severe below"), low=-99, high=99),
        table.Switch(
            "evident", _("Plain to see"), NC_("typed", "plain to see"), off_words=NC_("typed", "unseen")
        ),
        table.free_text(_("Name"), required=True, limit=60),
    )


def _kept_presets(state: State, people: Sequence[Combatant]) -> Sequence[table.Control]:
    options = [table.Option(one.id, table.say(one.name), on_sheet=True) for one in state.all(Preset)]
    return [table.Pick("id", _("Preset"), options=options, required=True)]


VERBS = (
    table.Verb(
        NC_("typed", "wait, wait for, wait it out"),
        lambda draft, values: tasks.wait_for_task(draft, _awaited(draft, values)),
        _which_task(),
        makes=NC_("typed", "done"),
        warning=lambda state, values: tasks.wait_warning(state, _awaited(state, values)),
    ),
    table.Verb(
        NC_("typed", "done, announce the end"),
        lambda draft, values: tasks.end_task(draft, _task(draft, values, True)),
        _which_task(),
    ),
    table.Verb(
        NC_("typed", "show task"),
        lambda draft, values: tasks.show_task(draft, _task(draft, values)),
        _which_task(),
    ),
    table.Verb(
        NC_("typed", "give up, gives up"),
        lambda draft, values: tasks.end_task(draft, _task(draft, values, done=False), given_up=True),
        _which_task(),
    ),
    table.Verb(
        NC_("typed", "change task"),
        lambda draft, values: tasks.change_task(
            draft, _task(draft, values), values.get("text", ""), values.get("left", "")
        ),
        _which_task(
            table.Typed("left", _("Time left"), NC_("typed", "left, time left")),
            table.free_text(_("Label")),
        ),
    ),
    table.Verb(
        NC_("typed", "keep tm"),
        lambda draft, values: targets.keep_tm(
            draft, values["text"], values["tm"], values.get("faces", ""), values.rng
        ),
        [
            table.Typed("tm", _("TM"), takes="bare", dice=True, required=True),
            table.Typed("faces", _("Real dice"), NC_("typed", "rolled"), takes="bare"),
            table.free_text(_("For"), required=True),
        ],
    ),
    table.Verb(
        NC_("typed", "forget tm"),
        lambda draft, values: targets.forget_tm(draft, values["id"]),
        lambda state, people: [
            table.Pick("id", _("Kept TM"), options=targets.kept_options(state), required=True)
        ],
    ),
    table.Verb(
        NC_("typed", "keep preset"),
        _keep_preset,
        _preset_controls,
    ),
    table.Verb(
        NC_("typed", "forget preset"),
        lambda draft, values: presets.forget_preset(draft, values["id"]),
        _kept_presets,
    ),
)

ADVICE = {
    NC_("typed", "attack, attacks, hit, hits"): N_(
        "Tableside has no attack roll for this game. "
        "Roll a check or “{name} vs {other}”, and then type “damage {other} 3”."
    ),
}
