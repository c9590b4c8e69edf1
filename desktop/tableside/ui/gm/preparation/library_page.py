"""The library, with the game's sheet as its editor."""

from collections.abc import Sequence

from tableside import systems
from tableside.i18n import _, ngettext
from tableside.table.preparation.encounters import delete_character, encounters_with
from tableside.table.preparation.library import (
    Character,
    character_sections,
    character_values,
    keep_character,
    with_values,
)
from tableside.table.preparation.library_search import counted, found
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.attacks.sheet_list import AttackList
from tableside.ui.gm.preparation.character_files import offer_to_save
from tableside.ui.gm.preparation.figures import HowMany, bring_to_the_table, library, summary
from tableside.ui.gm.preparation.list_page import ListPage, Spine, advice
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.sheet_form import SheetForm
from tableside.ui.widgets.lines import row


class LibraryPage(ListPage):
    kind = Character
    form: SheetForm

    def __init__(self, desk: Desk, chosen: str, others: Sequence[Button]) -> None:
        """`others` are what the empty page offers besides a new character."""
        super().__init__(desk, _("Library"), chosen)
        self._stock = {one.id: one for one in systems.stock_of(desk.state.game)}
        self.list.advice = _("Nobody to show.")
        self.form = SheetForm(character_sections(desk.state), desk.table.ledger)
        self.attacks = AttackList(desk, self.form, lambda: self.character)
        self.delete_button = self.button(_("Delete"), self._delete)
        self.how_many = HowMany()
        saving = _("Saves the sheet as a file, which another campaign can open.")
        bringing = _("Puts copies of this character into Initiative.")
        self.assemble(
            row(self.button(_("+ New character"), self._add, "Ctrl+N", tip=_("Makes a blank sheet.")), None),
            row(
                self.button(
                    _("Duplicate"), self._duplicate, "Ctrl+D", tip=_("Makes a copy that you can change.")
                ),
                self.button(
                    _("Save as a file…"), lambda: offer_to_save(desk, self, self.character), tip=saving
                ),
                self.delete_button,
                None,
                self.how_many,
                self.button(_("Add to the table"), self._bring, "Ctrl+Return", "primary", bringing),
            ),
            [
                advice(_("Nobody is here. Make a character, or bring some in from a file.")),
                row(self.button(_("New character"), self._add, kind="primary"), *others),
            ],
        )

    @property
    def character(self) -> Character:
        return self._character(self.chosen)

    def listed(self, typed: str) -> list[str]:
        return [one.id for one in found(library(self.desk.state), counted(typed)[1])]

    def spine(self, id: str) -> Spine:
        one, stock = self._character(id), self._stock.get(id)
        tag = "" if stock is None else _("ready-made") if one == stock else _("ready-made, changed")
        return Spine(one.name, summary(self.desk.state, one), tag, id == self.chosen)

    def show_chosen(self, afresh: bool) -> None:
        stock = self._stock.get(self.chosen)
        self.delete_button.setText(_("Restore the original") if stock else _("Delete"))
        if self.character == stock and self.delete_button.hasFocus():
            self.search.setFocus()
        self.delete_button.setVisible(self.character != stock)
        values = character_values(self.desk.state, self.character)
        (self.form.load if afresh else self.form.set_values)(values)
        state = self.desk.state
        self.form.show_derived(state.game.derived(state, self.character.stand_in(state)))
        self.attacks.refresh()

    def save(self, key: str, value: object) -> str:
        return self.desk.attempt(keep_character, with_values(self.desk.state, self.character, {key: value}))

    def _character(self, id: str) -> Character:
        return self.desk.state.find(Character, id) or self._stock[id]

    def _add(self) -> None:
        self.created(self.desk.attempt(keep_character, Character(name=self.name_for_new(_("New character")))))

    def _duplicate(self) -> None:
        name = _("{name} (copy)").format(name=self.character.name)
        self.created(self.desk.attempt(keep_character, self.character.but(id="", name=name)))

    def _delete(self) -> None:
        if stock := self._stock.get(self.chosen):
            self.desk.do(keep_character, stock)
            return
        name, casts = self.character.name, len(encounters_with(self.desk.state, self.chosen))
        self.desk.do(delete_character, self.chosen)
        if casts:
            wording = ngettext(
                "{name} has left the cast of {n} encounter too.",
                "{name} has left the cast of {n} encounters too.",
                casts,
            )
            self.desk.told.emit(wording.format(name=name, n=casts), False)

    def _bring(self) -> None:
        typed, character = counted(self.search.text())[0], self.character
        count = self.how_many.count.value if typed == 1 else typed
        refusal = bring_to_the_table(self.desk, character, count, self.how_many.hidden.isChecked())
        wording = ngettext("{name} is at the table.", "{n} × {name} are at the table.", count)
        self.desk.told.emit(refusal or wording.format(n=count, name=character.name), bool(refusal))
