"""Commands that show the players a picture or some text, and that clear their screen."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.fields import FieldError, is_backdrop
from tableside.table.core.messages import joined, say
from tableside.table.core.timeline import Scene
from tableside.table.secrecy.publishing import Board, Screen
from tableside.table.stage.handouts import LONGEST_NAME, Handout, shown_before, take_down
from tableside.table.stage.questions import clear_screen, clears_handout
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.player import PlayerWindow
from tableside.ui.widgets.pictures import PICTURE_SIDE, SUFFIXES, choose_picture, packed, read_picture
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

# Enough for the form to say that it is too long, without laying out a whole book.
_MOST_PASTED = 20_000
_LONGEST_DETAIL = 300


class Preparing(NamedTuple):
    """Says that a handout is made for later."""

    over: QWidget
    """The window in which its form opens."""
    encounter: str = ""
    """The id of the encounter that is to hold it, if any."""


class HandoutCommands:
    def __init__(self, desk: Desk, players: PlayerWindow) -> None:
        self.desk, self._players = desk, players
        desk.commands.add(
            Command("show_picture", _("Show a picture…"), self._choose, ("Ctrl+P",)),
            Command("show_text", _("Show some text…"), lambda: self._open(Handout()), ("Ctrl+T",)),
            Command("show_clipboard", _("Show what is on the clipboard…"), self._paste, ("Ctrl+Shift+P",)),
            Command(
                "show_scene",
                _("Show the scene’s picture…"),
                lambda: self._open(Handout(picture=self._scenes_own_picture())),
                enabled=lambda: bool(self._scenes_own_picture()),
            ),
            Command(
                "take_down",
                _("Take the handout down"),
                self._take_down,
                ("F10",),
                enabled=lambda: desk.state.one(Board).up,
            ),
            Command(
                "clear_screen",
                _("Clear their screen"),
                self._clear,
                tip=_("Sends the result or the question away, or else takes the handout down."),
            ),
            Command(
                "shown_handouts",
                _("Handouts shown before…"),
                lambda: self._offer_shown(desk.window),
                tip=_("Lists every handout that the players have had, to show one again."),
            ),
            Command("handouts", _("Handouts…"), self._list),
        )
        desk.commands.offers.append(self._offers)
        desk.on_show = lambda: players.on_show
        desk.drops |= dict.fromkeys(SUFFIXES, self._read)

    def offer_pictures(self, anchor: QWidget) -> None:
        """Asks where the picture is to come from."""
        sources = {"show_picture": _("Choose a file…"), "show_clipboard": _("Paste from the clipboard…")}
        if self._scenes_own_picture():
            sources["show_scene"] = _("The scene’s picture")
        sources["backdrop"] = _("Change the backdrop…")
        kept = [one for one in self.desk.state.all(Handout) if one.picture]
        self._offer(anchor, _("Show a picture"), sources, kept)

    def offer_texts(self, anchor: QWidget) -> None:
        """Opens an empty text, or asks which if the GM has kept some."""
        if kept := [one for one in self.desk.state.all(Handout) if not one.picture]:
            self._offer(anchor, _("Show some text"), {"show_text": _("New text…")}, kept)
        else:
            self._open(Handout())

    def _offer(self, anchor: QWidget, title: str, commands: dict[str, str], kept: list[Handout]) -> None:
        by_id = {handout.id: handout for handout in kept}
        commands |= self._shown_option()
        options = [
            *(Option(id, words) for id, words in commands.items()),
            *(Option(id, say(one.label), _("kept for later")) for id, one in by_id.items()),
        ]
        pick(
            anchor,
            title,
            options,
            lambda id: self._open(by_id[id]) if id in by_id else self.desk.commands.run(id),
        )

    def new_ones(self, over: QWidget, encounter: str = "") -> dict[str, tuple[str, Callable[[], object]]]:
        """Returns the ways to make a handout for later, by id, each with its title."""
        later = Preparing(over, encounter)
        return {
            "picture": (_("New picture…"), partial(self._choose, later)),
            "text": (_("New text…"), partial(self._open, Handout(), preparing=later)),
            "clipboard": (_("New from the clipboard…"), partial(self._paste, later)),
        }

    def edit(self, handout: Handout, over: QWidget) -> None:
        self._open(handout, preparing=Preparing(over))

    def _shown_option(self) -> dict[str, str]:
        return {"shown_handouts": _("Shown before…")} if self.desk.state.one(Board).entry else {}

    def _offer_shown(self, anchor: QWidget) -> None:
        def detail(one: Handout) -> str:
            words = " ".join(one.text.split())[:_LONGEST_DETAIL] if one.name else ""
            return say(joined([_("picture") if one.picture else _("text"), words]))

        if shown := shown_before(self.desk.state, self.desk.table.ledger):
            options = [Option(str(at), say(one.label), detail(one)) for at, one in enumerate(shown)]
            pick(
                anchor, _("Handouts shown before"), options, lambda at: self._open(shown[int(at)]), width=520
            )
        else:
            self.desk.told.emit(_("No handout has been shown yet."), True)

    def _offers(self) -> Iterator[Command]:
        for handout in self.desk.state.all(Handout):
            title = _("Show handout: {name}").format(name=say(handout.label))
            yield Command(f"handout:{handout.id}", title, partial(self._open, handout))

    def _list(self) -> None:
        kept = {handout.id: handout for handout in self.desk.state.all(Handout)}
        new = self.new_ones(self.desk.window)
        new |= {
            id: (title, partial(self.desk.commands.run, id)) for id, title in self._shown_option().items()
        }
        options = [
            *(
                Option(id, say(one.label), _("picture") if one.picture else _("text"))
                for id, one in kept.items()
            ),
            *(Option(id, title, tone="accent") for id, (title, _run) in new.items()),
        ]
        pick(
            self.desk.window,
            _("Handouts"),
            options,
            lambda id: self._open(kept[id]) if id in kept else new[id][1](),
            width=420,
        )

    def _scenes_own_picture(self) -> str:
        """Returns the scene's picture unless it is one of our backdrops, which no handout can be."""
        picture = self.desk.state.one(Scene).picture
        return "" if is_backdrop(picture) else picture

    def _clear(self) -> None:
        handout = clears_handout(self.desk.state, self._players.on_show)
        self.desk.do(clear_screen, handout)
        if handout:
            self._tell_of_the_delay()

    def _take_down(self) -> None:
        self.desk.do(take_down)
        self._tell_of_the_delay()

    def _tell_of_the_delay(self) -> None:
        if self.desk.state.one(Screen).mode == "frozen":
            self.desk.told.emit(_("Their screen is frozen. The handout goes when it is live again."), False)

    def _choose(self, preparing: Preparing | None = None) -> None:
        # The dialog is still closing, and would take a popup with it.
        choose_picture(
            preparing.over if preparing else self.desk.window,
            lambda path: self.desk.afterwards(partial(self._read, path, preparing)),
        )

    def _read(self, path: Path, preparing: Preparing | None = None) -> None:
        try:
            picture = read_picture(path, PICTURE_SIDE)
        except FieldError as error:
            self.desk.told.emit(_("{file}: {problem}").format(file=path.name, problem=error.message), True)
        else:
            self._open(Handout(name=path.stem[:LONGEST_NAME]), picture, preparing)

    def _paste(self, preparing: Preparing | None = None) -> None:
        clipboard = QGuiApplication.clipboard()
        offered = clipboard.mimeData()
        # A copied file is offered as text too, and its name is not for the players.
        if files := [url for url in (offered.urls() if offered else ()) if url.isLocalFile()]:
            self._read(Path(files[0].toLocalFile()), preparing)
        elif not (image := clipboard.image()).isNull():
            try:
                self._open(Handout(), packed(image, PICTURE_SIDE), preparing)
            except FieldError as error:
                self.desk.told.emit(error.message, True)
        elif text := clipboard.text().strip():
            self._open(Handout(text=text[:_MOST_PASTED]), preparing=preparing)
        else:
            self.desk.told.emit(_("The clipboard holds neither a picture nor text."), True)

    def _open(self, handout: Handout, picture: bytes = b"", preparing: Preparing | None = None) -> None:
        from tableside.ui.gm.screen.handout_form import HandoutForm

        HandoutForm(self.desk, self._players, handout, picture, preparing)
