"""Commands for the appearance of the two windows, and their language."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tableside.i18n import LANGUAGES, SETTING, _, chosen_language, language, system_language
from tableside.ui.base.settings import PLAYER_SIZES, TEXT_SIZES, Settings
from tableside.ui.commands.table import Command
from tableside.ui.player import Appearance, PlayerWindow
from tableside.ui.player.placing.displays import gms_screen
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_SYSTEM = "system"
_LEAST_WIDTH = 1040
"""The width that the GM's window needs at the normal text size."""


def _fits(text_size: int, screen: QScreen) -> bool:
    return text_size <= max(screen.availableGeometry().width() / _LEAST_WIDTH * 100, 100)


def text_size_in_use(settings: Settings) -> int:
    """Returns the chosen text size, or the largest below it that fits the GM's display.

    So a size that was chosen on a large monitor gives way on the laptop alone, and comes back with it.
    """
    screen = gms_screen(settings.text("gm/display"), settings.text("players/display"))
    chosen = settings.percent("gm/text_size", TEXT_SIZES)
    return max(size for size in TEXT_SIZES if size <= chosen and _fits(size, screen))


def _chosen_theme(settings: Settings) -> str:
    return chosen if (chosen := settings.text("gm/theme")) in ("dark", "light") else _SYSTEM


def theme_in_use(settings: Settings) -> str:
    """Returns the theme that the GM has chosen, or else the system's, which is dark if it does not say."""
    if (chosen := _chosen_theme(settings)) != _SYSTEM:
        return chosen
    return "light" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"


def offer_languages(anchor: QWidget, settings: Settings, restart: Callable[[], None]) -> None:
    def choose(id: str) -> None:
        settings.set(SETTING, id)
        if spoken[id] != language():
            restart()

    spoken = {_SYSTEM: system_language()} | {code: code for code in LANGUAGES}
    names = {_SYSTEM: _("System ({language})").format(language=LANGUAGES[spoken[_SYSTEM]])} | LANGUAGES
    options = [
        Option(id, name, "" if spoken[id] == language() else _("restarts Tableside"))
        for id, name in names.items()
    ]
    pick(anchor, _("Language"), options, choose, chosen_language() or _SYSTEM)


def appearance_commands(
    settings: Settings, players: PlayerWindow, restyle: Callable[[], None], window: Callable[[], QWidget]
) -> list[Command]:
    def store(key: str, value: object) -> None:
        settings.set(key, value)
        if key.startswith("gm/"):
            restyle()
        else:
            players.set_appearance(chosen_appearance(settings))

    def switch(key: str, title: str, is_on: Callable[[], bool], on: object, off: object) -> Command:
        return Command(
            key,
            title,
            lambda: store(key, off if is_on() else on),
            checked=is_on,
        )

    def theme(name: str, title: str) -> Command:
        return Command(
            f"theme_{name}",
            title,
            partial(store, "gm/theme", name),
            checked=lambda: _chosen_theme(settings) == name,
        )

    def size(key: str, title: str, sizes: tuple[int, ...]) -> Command:
        def offer() -> None:
            fits = {each: _fits(each, window().screen()) or not key.startswith("gm/") for each in sizes}
            options = [
                Option(
                    str(each),
                    _("{percent}%").format(percent=each),
                    "" if fits[each] else _("needs a larger screen"),
                    enabled=fits[each],
                )
                for each in sizes
            ]
            now = text_size_in_use(settings) if key.startswith("gm/") else settings.percent(key, sizes)
            pick(window(), title, options, lambda chosen: store(key, chosen), str(now))

        return Command(key, title, offer)

    return [
        theme(_SYSTEM, _("Theme of the system")),
        theme("dark", _("Dark theme")),
        theme("light", _("Light theme")),
        Command(
            "gm/theme",
            _("Switch between dark and light"),
            lambda: store("gm/theme", "dark" if theme_in_use(settings) == "light" else "light"),
        ),
        size("gm/text_size", _("Text size…"), TEXT_SIZES),
        switch(
            "players/theme",
            _("Players' screen: light theme"),
            lambda: settings.text("players/theme") == "light",
            "light",
            "dark",
        ),
        size("players/size", _("Size of the players' text…"), PLAYER_SIZES),
        switch(
            "players/animate", _("Animate results"), lambda: chosen_appearance(settings).animate, True, False
        ),
    ]


def chosen_appearance(settings: Settings) -> Appearance:
    """Returns the appearance that the GM has set for the players' window."""
    return Appearance(
        theme="light" if settings.text("players/theme") == "light" else "dark",
        size=settings.percent("players/size", PLAYER_SIZES) / 100,
        animate=settings.flag("players/animate", True),
    )
