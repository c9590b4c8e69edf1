"""How each running task stands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, _
from tableside.systems.enchanted_realms import tasks
from tableside.systems.enchanted_realms.records import Task
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Words
from tableside.table.core.messages import joined, say
from tableside.ui.desk.desk import Desk, bring_forward
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_MOST_LINES = 2


def _wait_for(desk: Desk, anchor: QWidget, id: str) -> None:
    """Moves the clock to a task's end. In a fight it asks first."""
    if warning := tasks.wait_warning(desk.state, id):
        title, submit = _("Wait it out in the middle of a fight?"), _("Wait anyway")
        desk.ask(
            anchor,
            title,
            [],
            lambda values: desk.attempt(tasks.wait_for_task, id),
            submit=submit,
            note=warning,
        )
    else:
        desk.do(tasks.wait_for_task, id)


class _TaskLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._id = desk, ""
        self.words, self.left = Label("", icon="secret"), Label("", "secret", bold=True, fixed=True)
        self.finish = Button(_("Announce the end"), tip=_("Takes the finished task off this list."))
        self.wait = Button(_("Wait it out"), tip=_("Moves the clock on until this task is done."))
        self.give_up = Button(_("Give up"), tip=_("Ends this task unfinished."))
        tip = _("Tells the players what is being worked on. The roll and the time stay secret.")
        self.show_label = Button(_("Show the task"), kind="secret", icon="secret", tip=tip)
        # It stands apart from the buttons that come and go, so that a double click on one cannot land on it.
        self.setLayout(row(self.show_label, self.words, self.left, self.wait, self.give_up, self.finish))
        self.show_label.clicked.connect(lambda: desk.do(tasks.show_task, self._id))
        self.finish.clicked.connect(lambda: desk.do(tasks.end_task, self._id))
        self.wait.clicked.connect(lambda: _wait_for(desk, self.wait, self._id))
        self.give_up.clicked.connect(lambda: desk.do(tasks.end_task, self._id, True))

    def show_task(self, task: Task) -> None:
        state, self._id = self._desk.state, task.id
        done = not tasks.seconds_left(state, task)
        words = joined([tasks.report(state, task), tasks.name_of(task)])
        self.words.set(
            say(words),
            "good" if done and not task.stopped else "text" if task.shown else "secret",
            "" if task.shown else "secret",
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
        self.lines = [_TaskLine(desk) for _line in range(_MOST_LINES)]
        self.all = Button(
            "", "link", name=_("Running tasks"), tip=_("Lists every task, to end or change it.")
        )
        self.all.clicked.connect(self.choose)
        self.setLayout(row(boxed(column(*self.lines)), self.all))

    def refresh(self) -> None:
        running = tasks.soonest_first(self._desk.state)
        for line, task in zip(self.lines, running, strict=False):
            line.show_task(task)
        for place, line in enumerate(self.lines):
            line.setVisible(place < len(running))
        self.all.set(_("All {n} tasks…").format(n=len(running)) if running[_MOST_LINES:] else _("More…"))
        self.setVisible(bool(running))

    def choose(self) -> None:
        """Offers the steps for each task, the likeliest first: announcing its end, or else waiting."""
        desk = self._desk
        steps: list[tuple[str, Task, Callable[[], object]]] = []
        for task in tasks.soonest_first(desk.state):
            if tasks.seconds_left(desk.state, task):
                wait = partial(_wait_for, desk, self, task.id)
                steps.append((_("Wait for {name}"), task, partial(desk.afterwards, wait)))
            steps += [
                (
                    _("Announce: {name} has been stopped")
                    if task.stopped
                    else _("Announce: {name} is done")
                    if task.shown
                    else _("{name} is done, unseen"),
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
