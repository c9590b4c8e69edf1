"""Decides what Check has set up as play goes on: a clean roll, one that waits, or what the GM began."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, added_entries
from tableside.table.core.records import Change
from tableside.table.core.timeline import Turn
from tableside.table.preparation.attacks import against, can_be_aimed
from tableside.table.rolls.controls import People
from tableside.table.rolls.forms import Form
from tableside.table.rolls.free_dice import Free
from tableside.table.rolls.links import is_link
from tableside.table.rolls.values import Choices
from tableside.table.stage.scenes import begins_a_scene
from tableside.ui.desk.carrying import carried
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.form.editor import RollEditor

_MOST_PUT_ASIDE = 5


def begins_anew(change: Change) -> bool:
    """Returns whether a change brings another turn or another scene."""
    return any(map(begins_a_scene, added_entries(change.edits))) or any(
        isinstance(edit.after, Turn) and edit.after.under_way != getattr(edit.before, "under_way", "")
        for edit in change.edits
    )


class NextRoll(QObject):
    def __init__(self, desk: Desk, forms: dict[str, Form[Any]], editor: RollEditor) -> None:
        super().__init__(editor)
        self.desk, self.forms, self.editor = desk, forms, editor
        self.usual = next(iter(forms.values()))
        self.put_aside: list[Choices] = []
        """The rolls with a description that were left unrolled, the latest first, to be brought back."""
        self.is_wanted = False
        """The GM has asked for this kind of roll, even if nothing is changed in it yet."""
        self.waiting = self._all_waiting()
        self._shows_waiting = self._chooses = self._stands_in = False
        self._selection = desk.selection
        editor.edited.connect(self._follow_edit)
        editor.displaced.connect(lambda choices: self.set_aside(unless=choices.description))
        editor.planned.connect(self._offer_choosing)
        editor.who.rivals.pressed.connect(self._choose_a_rival)
        self._open_first()
        self._show_waiting(self.waiting)

    def take_over(self, earlier: "NextRoll") -> None:
        """Goes on from a window that has been built again."""
        before, now = earlier.desk.state, self.desk.state

        def words_of(choices: Choices) -> Choices:
            clean: Choices = self.usual.opening(now, self.desk.selection)
            return clean.but(description=choices.description, visibility=choices.visibility)

        self.put_aside = [carried(one, before, now) or words_of(one) for one in earlier.put_aside]
        was = earlier.editor
        # In another game, a form that the GM has not touched starts from that game's own defaults.
        is_kept = before.game is now.game or was.touched or earlier.is_wanted
        if is_kept and (held := carried(was.held, before, now)):
            self._start(held, was.touched)
            self.is_wanted, self._stands_in = earlier.is_wanted, earlier._stands_in
            self._shows_waiting, self._chooses = earlier._shows_waiting, earlier._chooses
        elif was.held.description:
            self._start(words_of(was.held), True)
        self.editor.seen.take_over(was.seen)
        self.editor.plan_afresh()

    def open(self, form: Form[Any]) -> None:
        """Starts a clean roll for whoever is selected."""
        self._start(form.opening(self.desk.state, self.desk.selection), False)

    def take(self, choices: Choices, choose: bool = False) -> None:
        """Sets a roll up as if the GM had. With `choose`, clicks in Initiative fill in who is missing."""
        self.set_aside(unless=choices.description)
        self._start(choices, True)
        self._chooses = choose and self._lacks_people()
        self._offer_choosing()

    def show(self, waiting: Choices, keep_secrecy: bool = False) -> None:
        self.set_aside(unless=waiting.description)
        self._start(waiting.but(visibility=None) if keep_secrecy else waiting, False, keep_secrecy)
        self._shows_waiting = True

    def go_to(self, form: Form[Any]) -> None:
        """Follows a click on a tab. Text that is typed comes along, with its secrecy."""
        editor, before = self.editor, self.editor.choices
        waiting = self.waiting.get(form.kind.id, ())
        if editor.typed:
            editor.edit(before)
        secret = editor.touched and editor.set_up().visibility not in (None, "public")
        if waiting and (not form.has_tab or form.kind.shape == "rivals") and before.kind != form.kind.id:
            self.show(waiting[0], keep_secrecy=secret and form.has_tab)
        elif before.kind != form.kind.id:
            keeps = editor.touched and bool(form.question)
            self.set_aside(unless=before.description * keeps)
            clean = form.opening(self.desk.state, self.desk.selection)
            kept = clean.but(description=before.description * keeps)
            self._start(kept, secret or kept != clean, keep_secrecy=secret)
        alone = form.kind.shape == "rivals" and not editor.held.people[1:]
        self.is_wanted, self._chooses = (
            True,
            not self._shows_waiting and (alone or self._victims() is not None),
        )
        self._offer_choosing()

    def set_aside(self, unless: str = "") -> None:
        """Keeps a description that was typed and not rolled within reach, and says so."""
        editor = self.editor
        if editor.touched and editor.held.description not in ("", unless):
            others = (one for one in self.put_aside if one.description != editor.held.description)
            self.put_aside, editor.touched = [editor.set_up(), *others][:_MOST_PUT_ASIDE], False
            words = _("“{text}” was not rolled. You can bring it back from Saved, in Check.")
            self.desk.afterwards(
                partial(self.desk.told.emit, words.format(text=editor.held.description), False)
            )

    def abandon(self) -> None:
        self.set_aside()
        self._open_first()

    def follow(self, change: Change, chain_is_open: bool) -> None:
        editor, earlier, self.waiting = self.editor, self.waiting, self._all_waiting()
        is_anew = begins_anew(change)
        own = (one for one in added_entries(change.edits) if one.procedure and not is_link(one))
        made = next((one for one in own if one.topic == "roll" or one.procedure == editor.choices.kind), None)
        fresh = {
            id: [one for one in now if one not in earlier.get(id, ())] for id, now in self.waiting.items()
        }
        if editor.touched and not made:
            self._keep_up(change)
            if self._is_among(earlier):
                fresh.pop(editor.held.kind, None)
        if made:
            self.set_aside(unless=made.result.description)
            fresh[made.procedure] = fresh.get(made.procedure) or list(self.waiting.get(made.procedure, ()))
            if made.topic != "roll" and self._shows_waiting:
                # Damage or healing in between must not hand the die that is called next to another roll.
                fresh[editor.held.kind] = fresh.get(editor.held.kind) or self._still_waiting()
            self._start_after(made, chain_is_open)
        elif is_anew or (self._stands_in and not (editor.touched or self.is_wanted)):
            self.set_aside()
            self._open_first(keep_secrecy=not is_anew)
        elif self._has_lost_someone():
            self.abandon()
        elif self._shows_waiting and editor.held not in (still := self.waiting.get(editor.held.kind, ())):
            if not editor.touched or editor.form.kind.fixed_people:
                self.show(still[0]) if still else self.open(self.usual)
        elif not (editor.touched or self._shows_waiting):
            editor.start(self._held_form().opening(self.desk.state, self.desk.selection), keep_secrecy=True)
        if is_anew and made:
            self._open_first()
        self._selection = self.desk.selection if is_anew else self._selection
        self._show_waiting(
            {id: one for id, one in fresh.items() if not (chain_is_open and self.forms[id].kind.fixed_people)}
        )

    def follow_selection(self) -> None:
        """Hands what is set up to whoever is selected now."""
        editor, state, selected = self.editor, self.desk.state, self.desk.selection
        before, self._selection, form, held = self._selection, selected, self._held_form(), editor.held
        if selected == before:
            return
        if not editor.touched or form.kind.fixed_people:
            wanted, stands_in = self.is_wanted, self._stands_in
            self.open(
                form
                if form.has_tab and (wanted or not self._shows_waiting or form is self.usual)
                else self.usual
            )
            self.is_wanted, self._stands_in = wanted, stands_in
        elif form.kind.shape == "rivals" and not selected[1:]:
            if selected and selected[0] in held.people:
                editor.show_side(held.people.index(selected[0]))
            else:
                editor.hand_over([*selected, *(side.who for side in held.sides[1:])])
        elif (people := form.opening(state, selected).people) != form.opening(state, before).people:
            editor.hand_over(people)

    def _open_first(self, keep_secrecy: bool = False) -> None:
        """Starts the usual roll, or the one that stands in for it at this table."""
        form = next((one for one in self.forms.values() if one.stands_in(self.desk.state)), self.usual)
        self._start(form.opening(self.desk.state, self.desk.selection), False, keep_secrecy)
        self._stands_in = form is not self.usual

    def _keep_up(self, change: Change) -> None:
        if kept := self._held_form().kept_up(self.editor.held, change):
            self.editor.held = kept
        else:
            self.abandon()

    def _is_among(self, waiting: dict[str, Sequence[Choices]]) -> bool:
        """Returns whether the GM is working on one of these rolls, which a change must not replace."""
        held = self.editor.held
        return self.editor.touched and any(
            {*one.people} == {*held.people} for one in waiting.get(held.kind, ())
        )

    def _held_form(self) -> Form[Any]:
        return self.forms[self.editor.held.kind]

    def _start(self, choices: Choices, touched: bool, keep_secrecy: bool = False) -> None:
        self.is_wanted = self._shows_waiting = self._chooses = self._stands_in = False
        self.editor.start(choices, touched, keep_secrecy)

    def _start_after(self, made: Entry, chain_is_open: bool) -> None:
        editor, form = self.editor, self.forms.get(made.procedure, self.usual)
        last, from_the_line, editor.typed = editor.held, editor.typed is not None, None
        stays = form.has_tab and form.kind.saves and not chain_is_open and last.kind == made.procedure
        stays &= not (last.owed and made.topic == "resistance")
        if stays and isinstance(last, Free) and not from_the_line:
            self._start(last.but(description=""), True)
        else:
            self.open(form if stays else self.usual)

    def _all_waiting(self) -> dict[str, Sequence[Choices]]:
        state = self.desk.state
        return {kind.id: found for kind in state.game.rolls if (found := self.forms[kind.id].waiting(state))}

    def _still_waiting(self) -> list[Choices]:
        """Returns the rolls that wait of the kind on show, with that one first."""
        held = self.editor.held
        return sorted(self.waiting.get(held.kind, ()), key=lambda one: one.people != held.people)

    def _show_waiting(self, waiting: dict[str, Any]) -> None:
        if first := next((one[0] for one in waiting.values() if one), None):
            self.show(first)

    def _has_lost_someone(self) -> bool:
        """Returns whether someone other than the roller has left, whom a new selection would replace."""
        held = self.editor.held
        named = () if self._held_form().kind.fixed_people else self._held_form().kind.named(held)
        return any(who and who != held.who and not self.desk.state.find(Combatant, who) for who in named)

    def _follow_edit(self) -> None:
        held, kind = self.editor.held, self._held_form().kind
        self._chooses = self._lacks_people() or (self._chooses and self._takes_several())
        if kind.shape == "one" and not kind.gm_rolls and held.who and self.desk.selection[-1:] != held.people:
            self._selection = held.people
            self.desk.select(held.who)

    def _victims(self) -> People | None:
        controls = self._held_form().kind.controls(self.desk.state, self.editor.held)
        return next((one for one in controls if isinstance(one, People)), None)

    def _is_prepared_for_others(self) -> bool:
        """Returns whether what is set up is a prepared roll that hurts others, or makes them roll."""
        return bool(self.editor.held.prepared_as) and self._held_form().kind.shape == "group"

    def _takes_several(self) -> bool:
        """Returns whether each click in Initiative adds someone to the roll, or takes them out of it."""
        return self._is_prepared_for_others() and self._held_form().kind.is_forced_on_others

    def _lacks_people(self) -> bool:
        held, form = self.editor.held, self._held_form()
        if self._is_prepared_for_others():
            return not held.people
        if victims := self._victims():
            return not getattr(held, victims.key)
        if held.prepared_as and can_be_aimed(form.kind):
            return not held.prepared_as.victim
        return form.kind.shape == "rivals" and len(held.sides if form.bare_rival else held.people) < 2

    def _offer_choosing(self) -> None:
        active = (
            self._chooses
            and (self.editor.held.who or self._is_prepared_for_others())
            and not self.editor.typed
            and self.desk.asker is self.editor
        )
        has_victims = active and self._held_form().kind.shape != "rivals"
        question = _("Click the victim") if has_victims else _("Click the rival")
        if active and self._takes_several():
            question = _("Click each who rolls")
        self.desk.choose_people(question if active else "", self._take_person)

    def _choose_a_rival(self) -> None:
        self._chooses |= self._lacks_people()
        self._offer_choosing()

    def stop_choosing(self) -> None:
        self._chooses = False
        self._offer_choosing()

    def _take_person(self, who: str) -> bool:
        held = self.editor.held
        if self._takes_several():
            others = [one for one in held.people if one != who]
            self.editor.set_people(others if who in held.people else [*others, who])
        elif self._is_prepared_for_others():
            self.editor.set_people([who])
        elif who == held.who:
            self.stop_choosing()
        elif victims := self._victims():
            self.editor.set_value(victims, (who,))
        elif held.prepared_as:
            self.editor.edit(against(self.desk.state, held, [who]))
        else:
            self.editor.set_people([held.who, who])
        return True
