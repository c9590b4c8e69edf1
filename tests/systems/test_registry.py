"""Games come from a registry, and loading one declares every phrase that its campaigns can hold."""

import subprocess
import sys

import pytest

from tableside import systems
from tests.storage.samples import TINY

LATE_PHRASES = """
import pkgutil, sys
from importlib import import_module

import tableside
from tableside import systems
from tableside.table.core import messages

systems.find(sys.argv[1])
declared = set(messages._WORDINGS)
assert "PySide6" not in sys.modules
others = {systems.package_name(id) for id in systems.GAME_IDS if id != sys.argv[1]}
others |= {"from_file"} if sys.argv[1] != systems.EMBEDDED else set()
assert sys.argv[1] == systems.EMBEDDED or not {"tableside.formulas", "tomllib"} & sys.modules.keys()
assert not any(others & set(name.split(".")) for name in sys.modules)

def import_all(package):
    for module in pkgutil.iter_modules(package.__path__):
        if module.name not in {"__main__", *others}:
            imported = import_module(f"{package.__name__}.{module.name}")
            if module.ispkg:
                import_all(imported)

import_all(tableside)
# The windows that edit a game file load its phrases, which no campaign of a built-in game holds.
late = set(messages._WORDINGS) - declared
print(*sorted(one for one in late if "from_file" not in others or not one.startswith("file.")))
"""


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr(systems, "_REGISTRY", dict(systems._REGISTRY))


@pytest.mark.parametrize("game_id", [*systems.GAME_IDS, systems.EMBEDDED])
def test_no_module_declares_a_phrase_that_loading_the_game_has_not(game_id):
    done = subprocess.run([sys.executable, "-c", LATE_PHRASES, game_id], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == ([], "")


def test_a_game_with_no_folder_joins_the_others(registry):
    assert systems.find("tiny") is None
    systems.register("tiny", lambda: TINY)
    assert systems.ids() == (*systems.GAME_IDS, *systems.FILE_IDS, "tiny")
    assert systems.find("tiny") is systems.game("tiny") is TINY
    assert (systems.game("tiny").title, systems.stock("tiny")) == ("Tiny", ())


def test_an_id_is_registered_only_once(registry):
    with pytest.raises(ValueError, match="samsara"):
        systems.register("samsara", lambda: TINY)


def test_a_fault_in_loading_is_not_taken_for_an_unknown_game(registry):
    systems.register("tiny", lambda: {}["slip"])
    with pytest.raises(KeyError, match="slip"):
        systems.find("tiny")
