"""A party and a fight, ready to play."""

from typing import Any

from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules, stock
from tableside.systems.machines_and_sorcery.records import Attack, Effort, LastAttack
from tableside.systems.machines_and_sorcery.sheet import attribute_names
from tableside.systems.machines_and_sorcery.stock import attack
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, State, demos, hints


def _add(draft: Draft, name: str, scores: tuple[int, ...], sheet: dict[str, Any], **traits: Any) -> str:
    attributes = dict(zip(attribute_names(draft), scores, strict=False))
    return demos.add(draft, name, sheet | {"attributes": attributes}, **traits)


def _hero(draft: Draft, name: str, scores: tuple[int, ...], counters: dict[str, int], **sheet: Any) -> str:
    id = _add(draft, name, scores, sheet, hero=True)
    draft.put(draft.get(Combatant, id).but(counters=counters))
    return id


def _arm(
    draft: Draft, who: str, victim: str, how: str, attribute: str, skill: str = "", mental: bool = False
) -> None:
    effort = Effort(who=who, attributes=(attribute,), skills={skill: "full"} if skill else {})
    # With a skill, an easy attack could not miss.
    step = rules.MEDIUM if skill else rules.EASY
    attempt = Attack(sides=(effort,), step=step, description=how, victims=(victim,), mental=mental)
    draft.put(LastAttack(id=who, owner=who, attempt=attempt))


def _prepare(draft: Draft) -> None:
    notes = _("The missing hour is in a crate. The archer shoots once someone touches it.")
    cast = demos.encounter(
        draft, _("Ambush at the quay"), _("The quay at low tide"), notes, fight=True, backdrop="backdrop:town"
    )
    cast(stock.SMUGGLER_CAPTAIN, alias=_("Night porter"))
    cast(stock.DOCK_THUG, 4, together=True)
    cast(stock.ROOFTOP_ARCHER, hidden=True)


def build(draft: Draft) -> None:
    demos.open_scene(
        draft,
        _("The stopped clock tower"),
        2 * table.DAY + 22 * table.HOUR + 40 * table.MINUTE,
        "backdrop:town",
    )
    coins, fencing, sorcery, hammer = _("Coins"), _("Fencing"), _("Sorcery"), _("Hammer")
    orla = _hero(
        draft,
        "Orla",
        (2, 9, 3, 4, 7, 6, 5),
        {coins: 14},
        skills={fencing: 5, _("Climbing"): 4, _("Lockpicking"): 3},
        physical=18,
        mental=16,
        level=6,
        species=_("Human"),
        backstory=_("Sweeps chimneys by day, and knows which of them lead to strongrooms."),
        **table.fighting_style(
            "",
            attack(_("Rapier"), "dexterity", fencing),
            attack(_("Kick"), "dexterity"),
        ),
    )
    quill = _hero(
        draft,
        "Quill",
        (-1, 5, 1, 11, 8, 5, 3),
        {coins: 6},
        skills={sorcery: 6, _("Clockmaker"): 4, _("Old scripts"): 3},
        gear=[{"item": _("Jeweller's loupe"), "skill": _("Clockmaker"), "bonus": 1}],
        physical=13,
        mental=24,
        **table.fighting_style("", attack(_("False hour"), "intelligence", sorcery, mental=True)),
        level=6,
        species=_("Human"),
    )
    fenn = _hero(
        draft,
        "Fenn",
        (3, 6, 4, 2, 3, 8, 7),
        {coins: 2, _("Bolts"): 9},
        skills={_("Crossbow"): 5, _("Haggling"): 4},
        physical=19,
        mental=15,
        **table.fighting_style("", attack(_("Aimed bolt"), "perception", _("Crossbow"))),
        level=5,
        species=_("Human"),
    )
    hadrik = _hero(
        draft,
        "Hadrik",
        (10, 3, 9, 1, 4, 2, 0),
        {coins: 21},
        skills={hammer: 5, _("Shield"): 4},
        parts=[{"part": _("Left hand"), "state": "mechanical"}],
        physical=26,
        mental=14,
        armour=1,
        **table.fighting_style("", attack(_("Overhead blow"), "strength", hammer)),
        level=7,
        species=_("Human"),
    )
    table.add_condition(draft, [fenn], _("tipsy"), "40 min", changes={"dexterity": -2})
    magister = _add(
        draft,
        _("Magister Oun"),
        (0, 5, 2, 10, 7, 6, 8),
        {
            "skills": {sorcery: 7},
            "physical": 17,
            "mental": 22,
            "notes": _("Stopped the clock to hide an hour."),
            **table.fighting_style(
                _("Keeps the hounds in front, and attacks the mind of the strongest."),
                attack(_("Silent bell"), "intelligence", sorcery, mental=True),
                attack(_("Cane"), "strength"),
            ),
        },
        alias=_("Bell-ringer"),
    )
    hunting = table.fighting_style(
        _("Guards the stairs, and stops when its key is pulled."),
        attack(_("Jaws"), "strength"),
        attack(_("Pounce"), "dexterity", swift=True),
    )
    _add(draft, _("Brass hound"), (), {"bonus": 4, "physical": 12, **hunting}, count=2)
    hounds = [one.id for one in draft.all(Combatant)[-2:]]
    lurking = table.fighting_style(
        _("Waits in the rafters until someone stands below."), attack(_("Counterweight"), "dexterity")
    )
    lookout = _add(draft, _("Lookout"), (), {"bonus": 6, **lurking}, hidden=True)
    _arm(draft, orla, hounds[0], _("Lunges for the winding key"), "dexterity", fencing)
    _arm(draft, quill, magister, _("Whispers a false hour"), "intelligence", sorcery, mental=True)
    _arm(draft, fenn, hounds[1], _("Shoots from the stairs"), "perception", _("Crossbow"))
    _arm(draft, hadrik, hounds[1], _("Brings the hammer down"), "strength", hammer)
    _arm(
        draft,
        magister,
        hadrik,
        _("Tolls a bell that only one can hear"),
        "intelligence",
        sorcery,
        mental=True,
    )
    _arm(draft, lookout, quill, _("Drops a counterweight from the rafters"), "dexterity")
    for hound, victim in zip(hounds, (quill, orla), strict=True):
        _arm(draft, hound, victim, _("Snaps with ratchet jaws"), "strength")
    table.start_fight(draft)
    table.next_turn(draft)
    _prepare(draft)


def _hits(change: table.Change) -> bool:
    return any(isinstance(one, table.Chain) and one.victims for one in hints.added(change))


def _hit_is_open(state: State) -> bool:
    return any(table.unsettled(state, chain) for chain in state.all(table.Chain))


def steps() -> list[table.Hint]:
    return [
        table.Hint(
            _("Roll a check"),
            _("Orla climbs the tower. In Check, click Climbing and Hard, and then Roll."),
            _("orla dex climbing hard"),
            hints.rolled("check"),
        ),
        table.Hint(
            _("Attack"),
            _("Click the Attack tab, then Brass hound 1 in Initiative, and roll. If Orla misses, try again."),
            _("orla attacks hound 1"),
            _hits,
        ),
        table.Hint(
            _("React to it"),
            _("The hound may dodge. Click it beside “Who reacts?” in the reaction chain, and roll."),
            _("hound 1 reacts dodge"),
            hints.reacted,
        ),
        table.Hint(
            _("Land the hit"),
            _("Choose how well it lands, and click “Apply hit”."),
            _("hit normally"),
            hints.rolled("hit"),
            _hit_is_open,
        ),
        table.Hint(
            _("See if it falls"),
            _("Damage can knock someone out. The amber button makes that roll."),
            _("consciousness hound 1"),
            hints.rolled("due"),
            lambda state: bool(state.all(table.DueRoll)),
        ),
        hints.secret(_("orla perception secret")),
        hints.undo(),
    ]
