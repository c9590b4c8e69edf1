"""Writes this version's samples and new ids to `release_VERSION/`. Run it once, just before the release.

python -m tests.released.keep
"""

import os
import shutil
from tempfile import TemporaryDirectory

from tableside import __version__, systems
from tableside.exchange.character_file import write_character
from tableside.paths import user_folder
from tableside.storage import CampaignFile
from tableside.table.core import messages
from tableside.table.core.state import State
from tableside.table.dispatcher import record_types
from tableside.ui.base import campaigns
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tests.e2e.gm import Gm
from tests.games import EVERY_GAME, WITH_TWO_FILES
from tests.released.samples import FOLDER, GAMES, ever_listed, load_every_module
from tests.table import twins
from tests.table.play import Play


def keep_campaign(game, path):
    """Plays every move of the twins once, and leaves something to redo."""
    play = Play(game, CampaignFile.create(path, game), lambda: CampaignFile.open(path, systems.find))
    twins.run([play], 0, None, eyes=[[]])
    play.table.undo()
    play.table.ledger.close()


def keep_settings(gm, folder):
    """Chooses what `test_later_releases.py` looks for."""
    gm.app.play(campaigns.create("Evening", GAMES[0]))
    gm.sit_down()
    for command in ("theme_light", "players/theme", "players/animate"):
        gm.command(command)
    gm.app.settings.choose_keys({"next_turn": "F11"})
    gm.app.close()
    shutil.copy(user_folder("settings.ini"), folder)


def commands(app):
    for game in EVERY_GAME:
        app.play(campaigns.demo(game))
        yield from ([game, command.id] for command in app.window.desk.commands)
    app.close()


def phrases():
    known = {id for id, *_arguments in ever_listed("phrases")}
    for id in messages._WORDINGS.keys() - known:
        yield [id, *sorted(set(messages._PLACEHOLDER.findall(" ".join(messages._WORDINGS[id]))))]


def record_kinds():
    for game in (*GAMES, systems.EMBEDDED):
        yield from ([game, each.KIND, str(each.VERSION)] for each in record_types(systems.find(game)))


def keep(folder):
    (folder / "ids").mkdir(parents=True)
    load_every_module()
    gm = Gm(App())
    keep_settings(gm, folder)
    lists = {"phrases": phrases(), "record-kinds": record_kinds(), "commands": commands(gm.app)}
    for name, found in lists.items():
        earlier = ever_listed(name)
        lines = sorted(f"{' '.join(words)}\n" for words in found if words not in earlier)
        (folder / "ids" / f"{name}.txt").write_bytes("".join(lines).encode())
    for id in WITH_TWO_FILES:
        game = systems.game(id)
        keep_campaign(game, folder / f"{id}.tableside")
        write_character(folder / f"{id}.tableside-character", State(game), systems.stock(id)[0], {}.get)


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TABLESIDE_HOME"] = home
        qt_application()
        keep(FOLDER / f"release_{__version__}")
