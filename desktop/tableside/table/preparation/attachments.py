"""The handouts and saved checks that an encounter holds."""

from tableside.i18n import _
from tableside.table.core.messages import Message, Text
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Scene
from tableside.table.preparation.encounters import ATTACHED, DETACHED, MOST_ATTACHED, Encounter
from tableside.table.rolls import saved_checks
from tableside.table.rolls.saved_checks import SavedCheck
from tableside.table.rolls.values import Choices
from tableside.table.stage.handouts import Handout, keep_handout

Attachment = Handout | SavedCheck


def label_of(one: Attachment) -> Text:
    return one.label if isinstance(one, Handout) else one.name


def _find(state: State, id: str) -> Attachment | None:
    return state.find(Handout, id) or state.find(SavedCheck, id)


def attached_to(state: State, encounter: Encounter) -> list[Attachment]:
    return [one for id in dict.fromkeys(encounter.attached) if (one := _find(state, id))]


def running_encounter(state: State) -> Encounter | None:
    """Returns the encounter that began this scene, unless it has been deleted."""
    return state.find(Encounter, state.one(Scene).encounter)


def _encounter(state: State, id: str) -> Encounter:
    if encounter := state.find(Encounter, id):
        return encounter
    raise Refusal(_("That encounter has been deleted."))


@action
def attach(draft: Draft, encounter_id: str, id: str) -> Message:
    encounter, one = _encounter(draft, encounter_id), _find(draft, id)
    assert one is not None
    ids = tuple(dict.fromkeys([*(each.id for each in attached_to(draft, encounter)), id]))
    if len(ids) > MOST_ATTACHED:
        raise Refusal(_("An encounter holds at most {most} handouts and checks.").format(most=MOST_ATTACHED))
    draft.put(encounter.but(attached=ids))
    return ATTACHED(encounter=encounter.name, name=label_of(one))


@action
def detach(draft: Draft, encounter_id: str, id: str) -> Message:
    """Takes a handout or a check off an encounter. The campaign keeps it."""
    encounter = _encounter(draft, encounter_id)
    if id not in encounter.attached or (one := _find(draft, id)) is None:
        raise Refusal(_("That is not attached to “{encounter}”.").format(encounter=encounter.name))
    draft.put(encounter.but(attached=tuple(each for each in encounter.attached if each != id)))
    return DETACHED(encounter=encounter.name, name=label_of(one))


@action
def attach_new_handout(draft: Draft, encounter_id: str, handout: Handout) -> Message:
    keep_handout(draft, handout := handout.but(id=draft.new_id()))
    return attach(draft, encounter_id, handout.id)


@action
def attach_new_check(draft: Draft, encounter_id: str, name: str, choices: Choices) -> Message:
    saved_checks.save_check(draft, name, choices)
    saved = saved_checks.named(draft, name)
    assert saved is not None
    return attach(draft, encounter_id, saved.id)
