"""What every measure works with: campaigns, and fresh processes on one desktop."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Scale:
    usual: tuple[int, int, int] = (12, 2_000, 2_000)
    """Combatants, actions, and how many of those are played and not repeated."""
    large: tuple[int, int, int] = (200, 100_000, 500)
    long: tuple[int, int, int] = (12, 20_000, 2_000)
    """For the search. Each action leaves at least one entry in the log."""
    starts: int = 5
    presses: int = 60
    ratings: tuple[int, int] = (10, 9)
    characters: int = 1_000
    further_actions: int = 10_000
    idle_seconds: float = 10


TINY = Scale(
    (12, 10, 10),
    (14, 30, 10),
    (12, 20, 10),
    starts=1,
    presses=2,
    ratings=(1, 0),
    characters=5,
    further_actions=5,
    idle_seconds=0.1,
)


class Bench:
    def __init__(self, scale, samples, scratch, env):
        self.scale, self._samples, self._scratch, self._env = scale, samples, scratch, env

    def home(self):
        return Path(mkdtemp(dir=self._scratch))

    def campaign(self, size):
        """A copy of its own, in a folder that serves as the app's data folder too."""
        sample = self._samples / f"{size}-{getattr(self.scale, size)[1]}.tableside"
        if not sample.exists():
            home = self.home()
            self.probe("samples.make", str(home / sample.name), *getattr(self.scale, size), home=home)
            shutil.move(home / sample.name, sample)
        return Path(shutil.copy(sample, self.home()))

    def in_campaign(self, size, function, *arguments):
        path = self.campaign(size)
        found = self.probe(function, str(path), *arguments, home=path.parent)
        shutil.rmtree(path.parent)
        return found

    def probe(self, function, *arguments, home=None):
        return self.run("probe", function, json.dumps(arguments), home=home)

    def run(self, module, *arguments, home=None):
        env = self._env | {"TABLESIDE_HOME": str(home or self.home()), "LANGUAGE": "en"}
        # An installed app has its bytecode, as the baselines' libraries have.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-m", f"{__package__}.{module}", *arguments]
        done = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)
