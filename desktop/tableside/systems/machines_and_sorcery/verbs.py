"""This game's own commands for the line."""

from tableside.i18n import NC_, _
from tableside.systems.machines_and_sorcery import hits, sheet
from tableside.systems.machines_and_sorcery.checks import hand_over_narration
from tableside.systems.machines_and_sorcery.reactions import prepare
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, Refusal
from tableside.table.line.verbs import WHO, Values, Verb, free_text
from tableside.table.rolls.controls import Ladder, Person, Switch

_VICTIM = Person("victim", _("Victim"))


def _open_hit(draft: Draft, values: Values) -> hits.Hit:
    hit = hits.HIT.proposed(draft, [values["victim"]] if "victim" in values else [])
    if reason := hits.HIT.why_not(draft, hit):
        raise Refusal(reason)
    return hit


def _rate(draft: Draft, values: Values) -> Message:
    hit = _open_hit(draft, values)
    mental = values.get("mental", hit.track == sheet.MENTAL.id)
    return hits.rate_hit(draft, hit.chain, hit.victim, values.get("rating", hit.rating), mental)


def _tactical(draft: Draft, values: Values) -> Message:
    return hits.apply_tactical_result(
        draft, _open_hit(draft, values).but(secret="secret" in values), values["text"]
    )


VERBS = (
    Verb(NC_("typed", "prepare, on guard"), lambda draft, values: prepare(draft, values["who"]), [WHO]),
    Verb(NC_("typed", "off guard"), lambda draft, values: prepare(draft, values["who"], False), [WHO]),
    Verb(
        NC_("typed", "narrate"),
        lambda draft, values: hand_over_narration(draft, values["who"], values.get("text", "")),
        [WHO, free_text(_("The scene must meet"), limit=1000)],
        lambda values: values.get("text", ""),
    ),
    Verb(
        NC_("typed", "rate"),
        _rate,
        [
            _VICTIM,
            Ladder("rating", _("Rating"), options=hits.RATINGS),
            Switch("mental", _("Mental"), NC_("typed", "mental, mind"), off_words=NC_("typed", "physical")),
        ],
    ),
    Verb(
        NC_("typed", "tactical"),
        _tactical,
        [
            _VICTIM,
            Switch("secret", _("Secret"), NC_("typed", "secret, secretly"), hides=True),
            free_text(_("Result"), True),
        ],
        lambda values: "" if "secret" in values else values["text"],
    ),
)
