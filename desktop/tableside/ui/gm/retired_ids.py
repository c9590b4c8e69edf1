"""Commands of earlier releases that are gone, and where a key that a GM bound to one leads now."""

from collections.abc import Mapping

from msgspec import Struct


class ToLine(Struct, frozen=True):
    """Leads to the line, with these English words filled in. Nothing happens until Enter."""

    words: str = ""


class ToCommand(Struct, frozen=True):
    """Runs the command that took its place."""

    id: str


class ToControl(Struct, frozen=True):
    """Gives the keyboard to the control in sight that has this object name, or else leads to the line."""

    name: str


RETIRED: Mapping[str, ToLine | ToCommand | ToControl] = {
    "action_check": ToLine("acts"),
    "advantage": ToLine("advantage"),
    "aim": ToControl("aim"),
    "applies": ToControl("situations"),
    "behind": ToLine("behind"),
    "body_part": ToLine("hit part"),
    "chain_down": ToCommand("react"),
    "chain_up": ToCommand("react"),
    "disadvantage": ToLine("disadvantage"),
    "effect": ToControl("effect"),
    "go_against": ToLine("vs"),
    "go_attributes": ToControl("attributes"),
    "go_other": ToControl("modifier"),
    "go_skills": ToControl("skills"),
    "go_target": ToLine("vs"),
    "go_text": ToControl("description"),
    "go_who": ToCommand("select_by_name"),
    "hide_target": ToLine("hidden"),
    "hit_secretly": ToLine("hit secret"),
    "impossible": ToLine("impossible"),
    "mental": ToLine("mental"),
    "one_intelligence": ToLine("intelligence no skill"),
    "one_intuition": ToLine("intuition no skill"),
    "one_perception": ToLine("perception no skill"),
    "other_chain": ToControl("chains"),
    "pass_roll": ToControl("resists"),
    "plain": ToLine("plain"),
    "roll_reaction": ToCommand("react"),
    "sphere": ToControl("sphere"),
    "supports": ToLine("support"),
    "swift": ToLine("swift"),
    "terms": ToControl("more_options"),
    "their_modifier": ToControl("sides"),
    "visibility": ToControl("visibility"),
    "waive": ToControl("waived"),
}
"""An id counts only in a game that has no command with it."""
