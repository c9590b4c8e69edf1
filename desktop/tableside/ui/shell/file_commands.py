"""The Campaign menu: making, opening, saving and restoring files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtWidgets import QWidget

from tableside.i18n import N_, Verbatim, _
from tableside.storage import Backup, CampaignError, CampaignFile
from tableside.table.core.fields import Choice, Words
from tableside.table.journal.evenings import Evening
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.gm.window import GmWindow
from tableside.ui.shell.clearing_out import clear_out_pictures
from tableside.ui.widgets.fields.ask import ask
from tableside.ui.widgets.popups.file_chooser import choose_file
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

if TYPE_CHECKING:
    from tableside.ui.shell.games.listing import Listed
    from tableside.ui.shell.welcome import Welcome


class RunningApp(Protocol):
    settings: Settings
    window: GmWindow | None
    welcome: "Welcome | None"
    campaign: CampaignFile | None

    def front(self) -> QWidget: ...

    def open(self, opening: Callable[[], CampaignFile]) -> str: ...

    def has_open(self, path: Path) -> bool: ...

    def tell(self, problem: str) -> None: ...


class FileCommands:
    def __init__(self, app: RunningApp) -> None:
        self._app = app

    def commands(self) -> list[Command]:
        return [
            Command("new", _("New campaign…"), self._ask_for_name, ("Ctrl+N",)),
            Command("open", _("Open…"), self.browse, ("Ctrl+O",)),
            Command(
                "recent",
                _("Open recent…"),
                self._offer_recent,
                ("Ctrl+R",),
                enabled=lambda: bool(self._others()),
            ),
            Command("demo", _("Open a demo…"), self._offer_demos),
            Command("save_as", _("Save As…"), self.save_as, ("Ctrl+Shift+S",)),
            Command("save_copy", _("Save a copy…"), self._save_copy),
            Command("restore_backup", _("Restore a backup…"), self._offer_own_backups),
            Command("export_record", _("Export the record…"), self.export_record, ("Ctrl+Shift+E",)),
            Command("clear_pictures", _("Clear out unused pictures"), self._clear_out_pictures),
            Command("quit", _("Quit"), lambda: self._app.front().close(), ("Ctrl+Q",)),
        ]

    def create(self, values: dict[str, Any]) -> str:
        return self._app.open(partial(campaigns.create, values["name"], values["game"]))

    def start_campaign(self, source: str) -> None:
        """Starts a campaign of one game, with the name that is in the welcome or that is asked for."""
        if welcome := self._app.welcome:
            self._app.tell(self.create({"name": welcome.name.text(), "game": source}))
        else:
            self._ask_for_name(source)

    def _games(self) -> list["Listed"]:
        from tableside.ui.shell.games.listing import all_games

        return all_games(self._app.settings)

    def _ask_for_name(self, source: str = "") -> None:
        games: dict[str, str] = {}
        for one in self._games():
            # Several files can hold a game of one name.
            games[one.source] = Verbatim(one.known_as if one.title in games.values() else one.title)
        note = _("Kept in {folder}, and saved after every action.").format(folder=campaigns.home())
        ask(
            self._app.front(),
            _("New campaign"),
            [
                Words("name", N_("Name"), hint=N_("Optional")),
                Choice("game", N_("Game"), options=games, default=source if source in games else ""),
            ],
            self.create,
            submit=_("Create"),
            note=note,
        )

    def _offer_demos(self) -> None:
        pick(
            self._app.front(),
            _("Open a demo"),
            [Option(one.source, one.title, one.known_as) for one in self._games()],
            self.open_demo,
            self._app.campaign.game.id if self._app.campaign else None,
            width=440,
        )

    def open_demo(self, game_id: str) -> None:
        self._app.tell(self._app.open(partial(campaigns.demo, game_id)))

    def open_path(self, path: Path) -> None:
        if not self._app.has_open(path):
            self._app.tell(self._app.open(partial(campaigns.open_file, path)))

    def _others(self) -> list[Path]:
        return [
            path
            for path in self._app.settings.recent()
            if not self._app.campaign or path != self._app.campaign.path
        ]

    def _offer_recent(self) -> None:
        self._offer(self._others())

    def open_one_of(self, paths: Sequence[Path]) -> None:
        """Opens the campaign, or lets the GM pick if there are several."""
        if len(paths) == 1:
            self.open_path(paths[0])
        else:
            self._offer(paths)

    def _offer(self, paths: Sequence[Path]) -> None:
        options = [Option(str(path), path.stem, str(path.parent)) for path in paths]
        pick(self._app.front(), _("Open recent"), options, lambda path: self.open_path(Path(path)), width=560)

    def _choose_file(self, title: str, kinds: str, then: Callable[[Path], object], name: str = "") -> None:
        folder = self._app.campaign.path.parent if self._app.campaign else campaigns.home()
        choose_file(self._app.front(), title, kinds, then, str(folder), name)

    def browse(self) -> None:
        self._choose_file(_("Open a campaign"), _("Campaigns (*.tableside);;All files (*)"), self.open_path)

    def _save_under_another_name(self, title: str, save: Callable[[CampaignFile, Path], None]) -> None:
        def attempt(path: Path) -> None:
            if self._app.campaign and self._app.window:
                try:
                    save(self._app.campaign, path)
                except CampaignError as error:
                    self._app.tell(str(error))

        if self._app.campaign:
            name = _("{campaign} copy").format(campaign=self._app.campaign.path.stem) + campaigns.SUFFIX
            self._choose_file(title, _("Campaigns (*.tableside)"), attempt, name)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        def save(campaign: CampaignFile, path: Path) -> None:
            campaign.save_as(path)
            self._app.settings.remember(campaign.path)
            self._confirm(_("Play goes on in {path}").format(path=campaign.path))
            then()

        self._save_under_another_name(_("Save As"), save)

    def _save_copy(self) -> None:
        def save(campaign: CampaignFile, path: Path) -> None:
            campaign.save_copy(path)
            self._confirm(_("A copy was saved as {path}").format(path=path))

        self._save_under_another_name(_("Save a copy"), save)

    def _confirm(self, words: str) -> None:
        if window := self._app.window:
            window.refresh()
            window.status.tell(words)

    def _offer_own_backups(self) -> None:
        if self._app.campaign and (backups := self._app.campaign.backups()):
            self.offer_backups(backups)
        else:
            self._confirm(_("There is no backup yet. The first is taken ten minutes into play."))

    def offer_backups(self, backups: Sequence[Backup], problem: str = "") -> None:
        from tableside.ui.shell.restore import RestoreDialog

        RestoreDialog(self._app.front(), backups, self.restore, problem)

    def restore(self, backup: Backup) -> None:
        self._app.tell(self._app.open(partial(campaigns.restore, backup)))

    def _clear_out_pictures(self) -> None:
        if self._app.window:
            clear_out_pictures(self._app.window)

    def export_record(self, evening: Evening | None = None) -> None:
        from tableside.ui.shell.export_dialog import ask_and_export

        if (campaign := self._app.campaign) and self._app.window:
            ask_and_export(self._app.window.desk, campaign, lambda: self._app.campaign is campaign, evening)
