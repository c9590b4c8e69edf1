"""What the GM is told: the latest roll's reading, and how each running task stands."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import tasks
from tableside.systems.enchanted_realms.checks import CHECK
from tableside.systems.enchanted_realms.competitions import COMPETITION
from tableside.systems.enchanted_realms.records import Task
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Words
from tableside.table.core.log import Entry
from tableside.table.core.messages import JOINED, Message, Text, joined, say
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_MOST_LINES = 3
_LOOK_BACK = 2


def _kind(entry: Entry) -> str:
    """Returns the id of an entry's kind of roll. Release 1 stored it behind the game's initials."""
    return entry.procedure.removeprefix("er.")


def _reading(entry: Entry) -> tuple[Text, Text]:
    """Returns two lines, which a party's save fills: the log has no room for all of its degrees."""
    result, remark = entry.result, entry.result.remark
    if (
        _kind(entry) == SAVE.id
        and result.rolls[1:]
        and isinstance(remark, Message)
        and remark.id == JOINED.id
    ):
        each = cast("tuple[Text, ...]", remark.args["parts"])
        half = (len(each) + 1) // 2
        return joined(each[:half]), joined(each[half:])
    verdict = result.verdict or remark or joined(one.verdict for one in result.rolls)
    return joined([result.title, verdict]), ""


class _TaskLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._id = desk, ""
        self.words, self.left = Label("", icon="secret"), Label("", "secret", bold=True, fixed=True)
        self.finish, self.wait = Button(_("Announce the end")), Button(_("Wait it out"))
        self.give_up = Button(_("Give up"))
        self.show_label = Button(_("Show the players"), kind="secret", icon="secret")
        # It stands apart from the buttons that come and go, so that a double click on one cannot land on it.
        self.setLayout(row(self.show_label, self.words, self.left, self.wait, self.give_up, self.finish))
        self.show_label.clicked.connect(lambda: desk.do(tasks.show_task, self._id))
        self.finish.clicked.connect(lambda: desk.do(tasks.end_task, self._id))
        self.wait.clicked.connect(lambda: desk.do(tasks.wait_for_task, self._id))
        self.give_up.clicked.connect(lambda: desk.do(tasks.end_task, self._id, True))

    def show_task(self, task: Task) -> None:
        state, self._id = self._desk.state, task.id
        done = not tasks.seconds_left(state, task)
        words = joined([tasks.report(state, task), tasks.name_of(task)])
        self.words.set(
            say(words), "good" if done else "text" if task.shown else "secret", "" if task.shown else "secret"
        )
        self.left.set(say(tasks.time_left(state, task)))
        for button in (self.finish, self.wait, self.give_up):
            button.setVisible(done == (button is self.finish))
        self.show_label.setVisible(not task.shown and state.get(Combatant, task.owner).visible)
        self.finish.set(_("Announce the end") if task.shown else _("End it unseen"))


class TaskBoard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.reading = (Label("", bold=True), Label("", bold=True))
        self.lines = [_TaskLine(desk) for _line in range(_MOST_LINES)]
        self.all = Button("", "link", name=_("Running tasks"))
        self.all.clicked.connect(self.choose)
        self.setLayout(column(row(self.reading[0], self.all), self.reading[1], *self.lines))
        desk.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        running = tasks.soonest_first(self._desk.state)
        for line, task in zip(self.lines, running, strict=False):
            line.show_task(task)
        for place, line in enumerate(self.lines):
            line.setVisible(place < len(running))
        self.all.set(_("Tasks: {n}").format(n=len(running)))
        self.all.setVisible(bool(running))
        latest = self._desk.table.ledger.entries(None, _LOOK_BACK)
        entry = next((one for one in latest if _kind(one) in (CHECK.id, SAVE.id, COMPETITION.id)), None)
        # No visibility shows the time that a check takes.
        secret = entry and (
            entry.visibility != "public" or (_kind(entry) == CHECK.id and entry.result.remark)
        )
        for label, words in zip(self.reading, _reading(entry) if entry else ("", ""), strict=True):
            label.set(say(words), *(("secret", "secret") if secret else ("text", "")))
            label.setVisible(bool(words) or label is self.reading[0])

    def choose(self) -> None:
        """Offers the steps for each task, the likeliest first: announcing its end, or else waiting."""
        desk = self._desk
        steps: list[tuple[str, Task, Callable[[], object]]] = []
        for task in tasks.soonest_first(desk.state):
            if tasks.seconds_left(desk.state, task):
                steps.append((_("Wait for {name}"), task, partial(desk.do, tasks.wait_for_task, task.id)))
            steps += [
                (
                    _("Announce: {name} is done") if task.shown else _("{name} is done, unseen"),
                    task,
                    partial(desk.do, tasks.end_task, task.id),
                ),
                (_("{name} gives up"), task, partial(desk.do, tasks.end_task, task.id, True)),
                (_("Change {name}'s task…"), task, partial(desk.afterwards, partial(self._change, task))),
            ]
            if not task.shown:
                steps.append(
                    (_("Show the players {name}'s task"), task, partial(desk.do, tasks.show_task, task.id))
                )
        options = [
            Option(
                str(place),
                words.format(name=desk.state.get(Combatant, task.owner).label),
                say(tasks.detail(desk.state, task)),
            )
            for place, (words, task, _run) in enumerate(steps)
        ]
        bring_forward(self)
        pick(self, _("Running tasks"), options, lambda place: steps[int(place)][2](), width=620)

    def _change(self, task: Task) -> None:
        desk = self._desk
        fields = [
            Words("left", N_("Time left"), hint=N_("30 s, 10 min; empty: as it is")),
            Words("label", N_("Label"), default=say(task.label), limit=200),
        ]
        desk.ask(
            self,
            _("Change the task"),
            fields,
            lambda values: desk.attempt(tasks.change_task, task.id, values["label"], values["left"]),
        )
