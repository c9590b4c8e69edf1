"""Running tasks: each is as secret as its roll until its label is shown, and only the GM knows the time."""

from collections.abc import Sequence

from msgspec import structs

from tableside.i18n import _
from tableside.systems.enchanted_realms.records import Task
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Entry, Message, Phrase, State, Text

AT_WORK = Phrase("er.at_work", "at work")
BEGINS = Phrase("er.task_begins", "{who} sets to work")
FINISHED = Phrase("er.task_finished", "{who} is done")
GIVES_UP = Phrase("er.task_given_up", "{who} gives up")
CHANGED = Phrase("er.task_changed", "{who}'s task changed")
NOT_YET = Phrase("er.task_not_yet", "{who}, not yet: do they keep trying?")
PAUSED = Phrase("er.task_paused", "{who} is unconscious, and the work rests")
STOPPED = Phrase("er.task_stopped", "{who} has been stopped")
DONE = Phrase("er.task_done", "{who}: done")
LEFT = Phrase("er.task_left", "{label}, {time} left")
TIME_LEFT = Phrase("er.task_time_left", "{time} left")


def seconds_left(state: State, task: Task) -> int:
    return 0 if task.stopped else max(task.ends - state.one(table.Clock).seconds, 0)


def tasks_of(state: State, who: str) -> list[Task]:
    """Returns someone's tasks, but for those that a reaction has put an end to."""
    return [task for task in state.of(Task, who) if not task.is_over]


def soonest_first(state: State) -> list[Task]:
    return sorted((task for task in state.all(Task) if not task.is_over), key=lambda task: task.ends)


def same_as(state: State, who: str, label: Text) -> Task | None:
    """Returns the task with this label that someone has already."""
    wanted = table.say(label).casefold()
    return next((task for task in tasks_of(state, who) if table.say(task.label).casefold() == wanted), None)


def name_of(task: Task) -> Text:
    return "" if task.label == AT_WORK() else task.label


def time_left(state: State, task: Task) -> Text:
    return TIME_LEFT(time=table.length(left)) if (left := seconds_left(state, task)) else ""


def detail(state: State, task: Task) -> Text:
    """Returns, for the GM, its name if it has one, and the time left if there is any."""
    name, left = name_of(task), seconds_left(state, task)
    return LEFT(label=name, time=table.length(left)) if name and left else name or time_left(state, task)


def report(state: State, task: Task) -> Message:
    """Returns what the GM is told."""
    who = state.get(Combatant, task.owner).person
    if not seconds_left(state, task):
        return (STOPPED if task.stopped else DONE)(who=who)
    begun = state.one(table.Clock).seconds == task.began
    return (PAUSED if table.is_down(state, task.owner) else BEGINS if begun else NOT_YET)(who=who)


def _tell(draft: Draft, task: Task, phrase: Phrase, tone: table.Tone = "neutral") -> Entry:
    worker = draft.get(Combatant, task.owner)
    words = task.label if isinstance(task.label, str) else ""
    part: table.Part = "task" if phrase is BEGINS else "end"
    result = table.Result(title=phrase(who=worker.person), description=words, tone=tone, part=part)
    visibility: table.Visibility = "public" if task.shown and worker.visible else "gm_only"
    parent = task.notice or task.first_roll or task.entry
    return table.log(draft, "story", result, visibility, subject=worker.id, parent=parent)


def begin(draft: Draft, entry: Entry, label: Text, seconds: int) -> None:
    """Starts a task, or starts it over if its worker is at it already. What the players know of it stays."""
    forget_finished(draft, draft.of(Task, entry.subject))
    is_told = entry.visibility not in table.UNTOLD
    task = Task(
        owner=entry.subject,
        label=label,
        began=entry.clock,
        ends=entry.clock + seconds,
        entry=entry.id,
        shown=is_told,
    )
    if (earlier := same_as(draft, entry.subject, label)) and earlier.is_on_show and not is_told:
        first_roll = earlier.first_roll or earlier.entry
        task = task.but(
            id=earlier.id, label=earlier.label, notice=earlier.notice, first_roll=first_roll, shown=True
        )
    elif earlier:
        draft.remove(earlier)
    draft.put(task.but(id=task.id or draft.new_id()))


def forget_finished(draft: Draft, among: Sequence[Task]) -> None:
    """Drops the tasks that are over, unless the players still wait for the GM to announce that."""
    over = (task for task in among if not seconds_left(draft, task))
    draft.remove(*[task for task in over if not task.is_on_show])


def follow_reactions(draft: Draft, chain: table.Chain) -> None:
    """Stops the task of a chain's root while a reaction cancels it. A secret one leaves its label on show."""
    for task in (one for one in draft.all(Task) if one.entry == chain.root):
        links = draft.of(table.Link, chain.id)
        seen = [one for one in links if (entry := draft.entry(one.entry)) and entry.visibility in table.TOLD]
        root = draft.entry(chain.root)
        is_told = bool(root and root.visibility not in table.UNTOLD)
        draft.put(
            task.but(stopped=table.is_cancelled(links), seems_stopped=is_told and table.is_cancelled(seen))
        )


def relabel(draft: Draft, task: Task, label: Text) -> None:
    """Gives a task another label, on the card that told of it too."""
    draft.put(task.but(label=label))
    if notice := draft.entry(task.notice):
        words = label if isinstance(label, str) else ""
        table.rewrite(draft, notice.but(result=structs.replace(notice.result, description=words)))


def hand_over(draft: Draft, task: Task, worker: Combatant) -> None:
    """Makes a task someone else's. A label that was never public does not become so."""
    was_public = task.shown and draft.get(Combatant, task.owner).visible
    draft.put(task.but(owner=worker.id, shown=was_public and worker.visible))
    if notice := draft.entry(task.notice):
        result = structs.replace(notice.result, title=BEGINS(who=worker.person))
        visibility = notice.visibility if worker.visible else "gm_only"
        table.rewrite(draft, notice.but(result=result, subject=worker.id, visibility=visibility))


def follow_text(draft: Draft, entry: Entry) -> None:
    """Makes the corrected description of a roll, or of the card that told of it, its task's label."""
    for task in draft.all(Task):
        if entry.result.description and entry.id in (task.entry, task.notice):
            relabel(draft, task, entry.result.description)


def report_all(draft: Draft, seconds: int) -> None:
    """Tells the GM how each task stands, unless it was done before these `seconds` passed."""
    before = draft.one(table.Clock).seconds - seconds
    for task in (one for one in draft.all(Task) if not one.stopped):
        if task.ends > before and table.is_down(draft, task.owner):
            draft.put(task.but(ends=task.ends + seconds))
        elif seconds > 0 and task.ends > before:
            table.note(draft, "turn", report(draft, task), detail(draft, task))


def follow_visibility(draft: Draft, entry: Entry) -> None:
    """Shows a task for as long as the players have its roll, or the card that told of it."""
    for task in draft.all(Task):
        if entry.id in (ids := (task.entry, task.notice, task.first_roll)):
            told = (draft.entry(id) for id in ids if id)
            draft.put(task.but(shown=any(one and one.visibility not in table.UNTOLD for one in told)))


@table.action
def show_task(draft: Draft, id: str) -> Message:
    """Tells the players of a secret task, whose label they see from then on. Its roll stays secret."""
    task = draft.get(Task, id)
    if task.shown:
        raise table.Refusal(_("The players see that task already."))
    if not (worker := draft.get(Combatant, task.owner)).visible:
        raise table.Refusal(_("The players do not see {name}.").format(name=worker.label))
    notice = _tell(draft, task.but(shown=True), BEGINS)
    draft.put(task.but(shown=True, notice=notice.id))
    return notice.result.title


@table.action
def end_task(draft: Draft, id: str, given_up: bool = False) -> Message:
    task = draft.get(Task, id)
    draft.remove(task)
    if given_up or task.stopped:
        return _tell(draft, task, STOPPED if task.stopped else GIVES_UP, "bad").result.title
    return _tell(draft, task, FINISHED, "good").result.title


def wait_warning(state: State, id: str) -> str:
    """Says what waiting for a task would skip, while a fight runs."""
    left = seconds_left(state, state.get(Task, id))
    warning = _("A fight is running. Waiting moves the clock on by {time}, and nobody gets a turn meanwhile.")
    return warning.format(time=table.say(table.length(left))) if left and state.one(table.Turn).fight else ""


@table.action
def wait_for_task(draft: Draft, id: str) -> Message:
    if left := seconds_left(draft, draft.get(Task, id)):
        return table.move_clock(draft, left)
    raise table.Refusal(_("That task is done already."))


@table.action
def change_task(draft: Draft, id: str, label: str, left: str = "") -> Message:
    task = draft.get(Task, id)
    if label.strip() not in ("", table.say(task.label)):
        task = task.but(label=label.strip())
    if left.strip():
        task = task.but(ends=draft.one(table.Clock).seconds + table.read_seconds(left))
    name = CHANGED(who=draft.get(Combatant, draft.put(task).owner).person)
    table.log(draft, "setup", table.Result(title=name, overridden=bool(left.strip())), subject=task.owner)
    return name


def _public_labels(state: State, who: str) -> list[Text]:
    """Returns each label once, and "at work" only while there is nothing better to say."""
    named = (table.in_public(state, task.label) for task in state.of(Task, who) if task.is_on_show)
    labels = list({table.say(label): label for label in named if label}.values())
    return [label for label in labels if label != AT_WORK()] or labels


def with_labels(state: State, view: table.PlayerView) -> table.PlayerView:
    """Returns the view with the tasks' labels. One that is done stays until its end is announced."""

    def labelled(figures: Sequence[table.Figure], people: Sequence[Combatant]) -> tuple[table.Figure, ...]:
        labels = (_public_labels(state, one.id) for one in people if one.visible)
        return tuple(
            structs.replace(figure, conditions=(*own, *figure.conditions))
            for figure, own in zip(figures, labels, strict=False)
        )

    return structs.replace(
        view,
        party=labelled(view.party, table.party(state)),
        order=labelled(view.order, table.in_order(state)),
    )
