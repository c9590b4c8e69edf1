"""The prepared encounters, and their editor."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy

from tableside.forecast.question import about_an_encounter
from tableside.i18n import N_, _
from tableside.table.core.fields import Section, Toggle, Words
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.story_fields import BACKDROP
from tableside.table.preparation.encounters import (
    Encounter,
    add_encounter,
    add_to_cast,
    delete_encounter,
    edit_encounter,
    title_warning,
)
from tableside.table.preparation.library import Character
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.forecast.view import ForecastView
from tableside.ui.gm.preparation.attachment_editor import AttachmentEditor, Makers
from tableside.ui.gm.preparation.cast_editor import CastEditor
from tableside.ui.gm.preparation.figures import FigurePicker, cast_in_words
from tableside.ui.gm.preparation.list_page import Card, ListPage, Spine, advice
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option, matching
from tableside.ui.widgets.secret_ink import write_in_secret

_SECTIONS = (
    Section(
        N_("For you alone"),
        (
            Words("name", N_("Name"), limit=200),
            Words("notes", N_("Notes"), lines=5, limit=MOST_CHARACTERS),
        ),
    ),
    Section(
        N_("When it starts"),
        (
            Toggle("fight", N_("A fight begins")),
            Toggle(
                "foes_stay",
                N_("Foes who are at the table stay"),
                tip=N_("Otherwise they leave when the encounter starts. The party always stays."),
            ),
        ),
    ),
    Section(N_("The players see"), (Words("title", N_("Title"), limit=200), BACKDROP)),
)


class EncounterPage(ListPage):
    kind = Encounter

    def __init__(
        self,
        desk: Desk,
        chosen: str,
        start: Callable[[str], object],
        others: Sequence[Button],
        makers: Makers,
    ) -> None:
        """`others` are what the empty page offers besides a new encounter."""
        super().__init__(desk, _("Encounters"), chosen)
        self.list.advice = _("No encounters to show.")
        casting = _("Picks someone from the library, or makes a new character.")
        self.cast = CastEditor(
            self.button(_("+ Add to the cast"), self._offer_figures, "Ctrl+L", tip=casting)
        )
        self.cast.edited.connect(self._recast)
        self.cast.typing.connect(self._follow_cast)
        self.attachments = AttachmentEditor(self, makers)
        (below := column(self.attachments, self.cast)).setStretch(1, 1)
        self.form = FieldForm(_SECTIONS, desk.table.ledger, below=boxed(below))
        write_in_secret(self.form.editor("notes"))
        self.forecast = ForecastView()
        self._forecast_card = Card(column(Heading(_("Forecast of this fight")), self.forecast))
        self._forecast_card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._forecast_card.hide()
        if desk.state.game.attack_id:
            # Otherwise the button above it would jump from under the pointer when the answer comes.
            self.forecast.setMinimumHeight(px(250))
        self._warning = ""
        self._heading = Label("", size=18, bold=True)
        explanation = _(
            "An encounter is a scene that waits for you: who is in it, who starts hidden, your notes, "
            "and a title and picture for the players. One click starts it when its time has come."
        )
        starting = _("Begins a new scene, and brings the cast to the table.")
        self.assemble(
            row(
                self.button(_("+ New encounter"), self._add, "Ctrl+N", tip=_("Makes an empty encounter.")),
                None,
            ),
            row(
                self._heading,
                self.button(
                    _("Duplicate"), self._duplicate, "Ctrl+D", tip=_("Makes a copy that you can change.")
                ),
                self.button(_("Delete"), lambda: desk.do(delete_encounter, self.chosen)),
                self.button(
                    _("Start this encounter"), lambda: start(self.chosen), "Ctrl+Return", "primary", starting
                ),
            ),
            [
                Label(_("Prepare an encounter"), size=18, bold=True, fixed=True),
                advice(explanation),
                row(self.button(_("New encounter"), self._add, kind="primary"), *others),
            ],
            below_list=[self._forecast_card],
        )

    @property
    def encounter(self) -> Encounter:
        return self.desk.state.get(Encounter, self.chosen)

    def listed(self, typed: str) -> list[str]:
        state = self.desk.state
        options = [
            Option(one.id, one.name, f"{one.title} {cast_in_words(state, one)}" if typed else "")
            for one in state.all(Encounter)
        ]
        return [option.id for option in matching(options, typed)]

    def spine(self, id: str) -> Spine:
        one = self.desk.state.get(Encounter, id)
        detail = cast_in_words(self.desk.state, one) or one.title or _("nobody in it yet")
        return Spine(one.name, detail, _("played") if one.played else "", id == self.chosen)

    def show_chosen(self, afresh: bool) -> None:
        state, encounter = self.desk.state, self.encounter
        self._heading.set(encounter.name)
        (self.form.load if afresh else self.form.set_values)(structs.asdict(encounter))
        self.cast.show_cast(state, encounter.cast, afresh)
        self.attachments.show_encounter(encounter)
        if self.form.error("title") in ("", self._warning):
            self._warning = title_warning(state, encounter)
            self.form.show_error("title", self._warning)

    def refresh(self, best: bool = False) -> None:
        super().refresh(best)
        self._follow_cast()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_cast()

    def _follow_cast(self) -> None:
        self._forecast_card.setVisible(bool(self.chosen and self.encounter.cast))
        if self.forecast.isVisible():
            as_typed = self.encounter.but(cast=self.cast.typed())
            self.forecast.follow(about_an_encounter(self.desk.state, as_typed))

    def save(self, key: str, value: object) -> str:
        return self.desk.attempt(edit_encounter, self.chosen, key, value)

    def commit(self) -> bool:
        return not self.chosen or all([self.form.commit(), self.cast.commit()])

    def _recast(self, cast: object) -> None:
        if self.chosen:
            self.desk.do(edit_encounter, self.chosen, "cast", cast)

    def _add(self) -> None:
        self.created(self.desk.attempt(add_encounter, Encounter(name=self.name_for_new(_("New encounter")))))

    def _duplicate(self) -> None:
        name = _("{name} (copy)").format(name=self.encounter.name[:180])
        self.created(self.desk.attempt(add_encounter, self.encounter.but(name=name)))

    def _offer_figures(self) -> None:
        take = partial(self._cast, self.chosen)
        FigurePicker(self.window(), _("Add to the cast"), self.desk.state, take, offers_new=True)

    def _cast(self, id: str, character: Character, count: int, hidden: bool) -> None:
        self.desk.do(add_to_cast, id, character, count, hidden=hidden)
        self.desk.afterwards(self._show_end_of_cast)

    def _show_end_of_cast(self) -> None:
        self.form.ensureWidgetVisible(self.cast.add_button)
