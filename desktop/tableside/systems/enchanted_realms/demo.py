"""A party at a locked door, ready to play."""

from random import Random
from typing import Any

from msgspec import to_builtins

from tableside.i18n import _
from tableside.systems.enchanted_realms import stock
from tableside.systems.enchanted_realms.presets import keep_preset
from tableside.systems.enchanted_realms.records import Consequence, Preset
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES, Aid, Skill
from tableside.systems.enchanted_realms.targets import keep_tm
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, demos, hints


def _hero(draft: Draft, name: str, scores: tuple[int, ...], **sheet: Any) -> None:
    written = {"scores": dict(zip(ATTRIBUTES, scores, strict=True)), **to_builtins(sheet)}
    demos.add(draft, name, written, hero=True)


def _party(draft: Draft) -> None:
    locks, healing = _("Lock-Picking"), _("Healing")
    _hero(
        draft,
        "Sedge",
        (9, 15, 10, 13, 14, 10, 11, 8, 12),
        body=14,
        mind=12,
        spirit=9,
        speed=1,
        **table.fighting_style("", *stock.weapon(_("Dagger"), "agility", "1d4+1")),
        skills=[Skill(locks, 2), Skill(_("Disarm Traps"), 1, "logic", 60)],
        aids=[Aid(_("Locksmith"), locks, 3), Aid(_("Bent picks"), locks, -1)],
    )
    _hero(
        draft,
        "Torvane",
        (17, 10, 16, 8, 11, 12, 13, 10, 7),
        body=22,
        mind=9,
        spirit=11,
        speed=-1,
        **table.fighting_style("", *stock.weapon(_("Axe"), "strength", "1d8+2")),
        skills=[Skill(_("Masonry"), 2, "strength", 600)],
    )
    _hero(
        draft,
        "Ilsabet",
        (8, 12, 9, 17, 12, 14, 12, 9, 15),
        body=10,
        mind=18,
        spirit=13,
        **table.fighting_style("", stock.save(_("Glyph of fear"), "will", 14)),
        skills=[Skill(_("Runes"), 3, "logic", 120), Skill(_("Ballads"), 1, "muse", 180)],
    )
    _hero(
        draft,
        "Pell",
        (11, 9, 13, 10, 13, 15, 14, 18, 10),
        body=15,
        mind=13,
        spirit=20,
        **table.fighting_style("", *stock.weapon(_("Cudgel"), "strength", "1d6")),
        skills=[Skill(healing, 2, "judgment", 36)],
        aids=[Aid(_("Blessed salve"), healing, 2)],
    )


def _prepare(draft: Draft) -> None:
    notes = _("The robbers want what the party carried out. Any stone that is thrown wakes the giant.")
    cast = demos.encounter(
        draft,
        _("Robbers on the way out"),
        _("The hill above the vault"),
        notes,
        fight=True,
        backdrop="backdrop:ruin",
    )
    cast(stock.TOMB_ROBBER, 3, alias=_("Shepherd"), together=True)
    cast(stock.CAIRN_GIANT, hidden=True)


def build(draft: Draft) -> None:
    demos.open_scene(draft, _("The salt vault"), 4 * table.DAY + 5 * table.HOUR, "backdrop:hall")
    _party(draft)
    warden = {"score": 14, "body": 24, "notes": _("Sold the vault's key, and dares not admit it.")}
    warden |= table.fighting_style(
        _("Hangs back, and fights only to keep the vault shut."), *stock.weapon(_("Spear"), "strength", "1d8")
    )
    demos.add(draft, _("Warden Crake"), warden, alias=_("Lantern-bearer"))
    style = table.fighting_style(
        _("Goes for whoever carries water, and never leaves the vault."),
        stock.save(_("Parching touch"), "resilience", 12),
        stock.damage(_("Claws"), "1d6"),
    )
    demos.add(draft, _("Salt wight"), {"score": 12, "body": 9, **style}, count=2)
    style = table.fighting_style(
        _("Comes up under whoever makes the most noise."), *stock.weapon(_("Bite"), "strength", "2d6")
    )
    demos.add(draft, _("Burrower"), {"score": 16, "body": 30, **style}, hidden=True)
    keep_tm(draft, _("Vault door"), "12+d4", "3", Random())
    fumes = Preset(
        name=_("Brine fumes"),
        attribute="resilience",
        tm="13",
        degrees={
            "near_miss": Consequence(_("coughs")),
            "failed": Consequence(_("queasy"), _("queasy"), "10 min"),
            "severe": Consequence(_("poisoned"), _("poisoned"), "1 h"),
        },
    )
    keep_preset(draft, fumes)
    for one, value in zip(draft.all(Combatant), (13, 9, 7, 4, 11, 8, 5, 6), strict=True):
        table.set_initiative(draft, one.id, value)
    table.start_fight(draft)
    table.next_turn(draft)
    _prepare(draft)


def steps() -> list[table.Hint]:
    return [
        table.Hint(
            _("Roll a check"),
            _("Sedge tries the vault’s lock. Check is set up for it, so click Roll."),
            _("sedge lock-picking"),
            hints.rolled("check"),
        ),
        table.Hint(
            _("Reveal a secret"),
            _("In this game only you see a roll. Click Reveal beside the result, and watch their screen."),
            _("reveal"),
            hints.revealed,
        ),
        table.Hint(
            _("Roll against someone"),
            _("Click Torvane in Initiative, then the Competition tab, then Salt wight 1, and roll."),
            _("torvane vs wight 1"),
            hints.rolled("competition"),
        ),
        hints.reaction("Sedge", _("sedge reacts")),
        hints.damage(_("Salt wight") + " 1", _("damage wight 1 4")),
        hints.undo(),
    ]
