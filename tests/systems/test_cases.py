"""Runs the rule cases. A rule `GAME.NAME` is the function NAME in adapters/GAME.py's RULES."""

import json
import os
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FOLDER = Path(os.environ.get("RULE_CASES") or HERE / "cases")
CASES = [
    pytest.param(case := json.loads(line), id=f"{path.stem}:{case.get('id', number)}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    if line.strip()
]


def adapter(rule):
    prefix, _, name = rule.partition(".")
    known = (HERE / "adapters" / f"{prefix}.py").is_file()
    rules = import_module(f"tests.systems.adapters.{prefix}").RULES if known else {}
    if name not in rules:
        raise LookupError(f"unknown rule {rule}")
    return rules[name]


def as_written(value):
    if isinstance(value, list | tuple):
        return [as_written(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    answers = adapter(case["rule"])(case["given"], case.get("faces", []))
    assert {key: as_written(answers[key]) for key in case["expect"]} == case["expect"]


def test_there_are_cases():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.parametrize("rule", ["ms.juggle", "chess.check", "check"])
def test_an_unknown_rule_fails(rule):
    with pytest.raises(LookupError, match=rule):
        adapter(rule)


def test_a_case_can_give_house_rules():
    given = {"dexterity": 1, "intuition": 2, "swift": True, "shift": 3, "house_rules": {"swift": 1}}
    assert adapter("ms.reaction")(given, [5])["target"] == 24
