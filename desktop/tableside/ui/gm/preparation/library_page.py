"""The library, with the game's sheet as its editor."""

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
from tableside.ui.gm.preparation.character_files import offer_to_open, offer_to_save
from tableside.ui.gm.preparation.figures import bring_to_the_table, library, summary
from tableside.ui.gm.preparation.list_page import ListPage, Spine, advice
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.lines import row


class LibraryPage(ListPage):
    kind = Character

    def __init__(self, desk: Desk, chosen: str) -> None:
        super().__init__(desk, _("Library"), chosen)
        self._stock = {one.id: one for one in systems.stock(desk.state.game.id)}
        self.form = FieldForm(character_sections(desk.state), desk.table.ledger)
        self.delete_button = self.button(_("Delete"), self._delete)
        self.assemble(
            row(
                self.button(_("+ New"), self._add, "Ctrl+N"),
                self.button(_("Open a file…"), lambda: offer_to_open(desk, self.window())),
                None,
            ),
            [
                self.button(_("Duplicate"), self._duplicate, "Ctrl+D"),
                self.button(_("Save as a file…"), lambda: offer_to_save(desk, self, self.character)),
                self.delete_button,
                self.button(_("Add to the table"), self._bring, "Ctrl+Return", "primary"),
            ],
            [
                advice(_("Nobody here yet. Make a character, or drop a character file on this window.")),
                self.button(_("New character"), self._add, kind="primary"),
            ],
        )

    @property
    def character(self) -> Character:
        return self._character(self.chosen)

    def listed(self, typed: str) -> list[str]:
        return [one.id for one in found(library(self.desk.state), counted(typed)[1])]

    def spine(self, id: str) -> Spine:
        one, stock = self._character(id), self._stock.get(id)
        tag = "" if stock is None else _("stock") if one == stock else _("stock, changed")
        return Spine(one.name, summary(self.desk.state, one), tag, id == self.chosen)

    def show_chosen(self, afresh: bool) -> None:
        stock = self._stock.get(self.chosen)
        self.delete_button.setText(_("Reset to stock") if stock else _("Delete"))
        if self.character == stock and self.delete_button.hasFocus():
            self.search.setFocus()
        self.delete_button.setVisible(self.character != stock)
        values = character_values(self.desk.state, self.character)
        (self.form.load if afresh else self.form.set_values)(values)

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
        count, character = counted(self.search.text())[0], self.character
        refusal = bring_to_the_table(self.desk, character, count, hidden=False)
        wording = ngettext("{name} is at the table.", "{n} × {name} are at the table.", count)
        self.desk.told.emit(refusal or wording.format(n=count, name=character.name), bool(refusal))
