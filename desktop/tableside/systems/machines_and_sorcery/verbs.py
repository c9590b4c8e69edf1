"""This game's own commands for the line."""

from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import hits, sheet
from tableside.systems.machines_and_sorcery.checks import hand_over_narration
from tableside.systems.machines_and_sorcery.reactions import prepare
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Message

_ON_GUARD, _OFF_GUARD = NC_("typed", "on guard"), NC_("typed", "off guard")
_VICTIM = table.Person("victim", _("Victim"))


def _open_hit(draft: Draft, values: table.Values) -> hits.Hit:
    """Returns a hit of the chain on show, unless the victim who is named has one only in another."""
    named = [values["victim"]] if "victim" in values else []
    hit = hits.HIT.proposed(draft, named)
    if draft.find(table.Chain, values.chain):
        here = (one for one in hits.open_hits(draft) if one.chain == values.chain)
        hit = next((one for one in here if {*named} <= {one.who, one.victim}), hit if named else hits.Hit())
    if reason := hits.HIT.why_not(draft, hit):
        raise table.Refusal(reason)
    return hit


def _rate(draft: Draft, values: table.Values) -> Message:
    hit = _open_hit(draft, values)
    mental = values.get("mental", hit.track == sheet.MENTAL.id)
    return hits.rate_hit(draft, hit.chain, hit.victim, values.get("rating", hit.rating), mental)


def _tactical(draft: Draft, values: table.Values) -> Message:
    hit = _open_hit(draft, values).but(secret="secret" in values)
    return hits.apply_tactical_result(draft, hit, values["text"], values.get("damage", 0))


VERBS = (
    table.Verb(
        NC_("typed", "prepare, on guard"),
        lambda draft, values: prepare(draft, values["who"]),
        [table.WHO],
        makes=_ON_GUARD,
        ends=_OFF_GUARD,
    ),
    table.Verb(
        _OFF_GUARD,
        lambda draft, values: prepare(draft, values["who"], False),
        [table.WHO],
        makes=_OFF_GUARD,
        ends=_ON_GUARD,
    ),
    table.Verb(
        NC_("typed", "narrate"),
        lambda draft, values: hand_over_narration(draft, values["who"], values.get("text", "")),
        [table.WHO, table.free_text(_("The scene must meet"), limit=1000)],
    ),
    table.Verb(
        NC_("typed", "rate"),
        _rate,
        [
            _VICTIM,
            table.Ladder("rating", _("Rating"), options=hits.RATINGS),
            table.Switch(
                "mental", _("Mental"), NC_("typed", "mental, mind"), off_words=NC_("typed", "physical")
            ),
        ],
    ),
    table.Verb(
        NC_("typed", "tactical"),
        _tactical,
        [
            _VICTIM,
            table.Number("damage", _("Damage"), low=0, takes="bare"),
            table.Switch("secret", _("Secret"), NC_("typed", "secret, secretly"), hides=True),
            table.free_text(_("Result"), True),
        ],
    ),
)
