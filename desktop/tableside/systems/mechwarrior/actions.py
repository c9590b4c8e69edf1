"""What this game does besides rolling: skill points, specialisations and presets."""

from tableside.i18n import _
from tableside.systems.mechwarrior import rules, sheet
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, Phrase

BOUGHT = Phrase("mw.bought", "{who} buys {name} {level} in {skill}")


def add_points(draft: Draft, who: str, points: int) -> None:
    if points and (one := draft.find(Combatant, who)):
        draft.put(one.but(sheet=one.sheet | {"skill_points": sheet.skill_points(one) + points}))


@table.action
def keep_preset(draft: Draft, label: str, amount: int) -> Message:
    """Keeps a penalty, or below 0 a bonus, in House rules, in place of any with the same label."""
    if not amount:
        raise table.Refusal(_("Type a penalty or a bonus."))
    if not label:
        raise table.Refusal(_("Say what the preset is for."))
    preset = {"label": label, "kind": "bonus" if amount < 0 else "penalty", "size": abs(amount)}
    others = [one for one in table.house_rules(draft)["presets"] if one["label"] != label]
    return table.set_house_rule(draft, "presets", [*others, preset])


@table.action
def buy_specialisation(draft: Draft, who: str, skill: str, name: str) -> Message:
    """Spends skill points on one level of a specialisation."""
    buyer, name = draft.get(Combatant, who), " ".join(name.split())
    rows = list(buyer.sheet.get("skills", ()))
    place = next((at for at, row in enumerate(rows) if row["name"] == skill), None)
    if place is None:
        raise table.Refusal(_("Put the skill on the sheet first."))
    if not name or set(name) & set(",;"):
        raise table.Refusal(_("Name one specialisation."))
    own = rows[place].get("specialisations", {})
    name = next((known for known in own if known.casefold() == name.casefold()), name)
    level, points = own.get(name, 0) + 1, sheet.skill_points(buyer)
    if level > rules.TOP_SPECIALISATION:
        raise table.Refusal(
            _("{name} is already at the top level, {top}.").format(name=name, top=rules.TOP_SPECIALISATION)
        )
    if points < rules.SPECIALISATION_COST:
        problem = _("A level costs {cost} skill points, and {who} has {points}.")
        raise table.Refusal(problem.format(cost=rules.SPECIALISATION_COST, who=buyer.label, points=points))
    rows[place] = rows[place] | {"specialisations": own | {name: level}}
    draft.put(buyer.but(sheet=buyer.sheet | {"skills": rows}))
    add_points(draft, who, -rules.SPECIALISATION_COST)
    bought = BOUGHT(who=buyer.person, name=name, level=level, skill=skill)
    table.note(draft, "setup", bought)
    return bought
