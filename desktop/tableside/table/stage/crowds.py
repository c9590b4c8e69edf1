"""Tells what befell many look-alikes in one line for each fate, where the players get no numbers of them."""

from msgspec import structs

from tableside.table.core.messages import Message, Plural, say
from tableside.table.core.player_view import Ending, Face, Story
from tableside.table.people.resistances import IS_HIT
from tableside.table.stage.falls import DEATH, FALL

ARE_HIT = Plural("crowd_hit", "{who} is struck", "{who} are hit")

_FATES = {IS_HIT.id: ARE_HIT, FALL.id: FALL, DEATH.id: DEATH}
_MOST_BY_NAME = 6


def _crowd_and_fate(ending: Ending) -> tuple[str, str] | None:
    name, _space, number = say(ending.face.name if ending.face else "").rpartition(" ")
    fate = ending.words.id if isinstance(ending.words, Message) else ""
    return (name, fate) if name and number.isdecimal() and fate in _FATES and not ending.meters else None


def with_crowds(story: Story) -> Story:
    if len(story.endings) <= _MOST_BY_NAME:
        return story
    groups: dict[tuple[str, str] | int, list[Ending]] = {}
    for at, ending in enumerate(story.endings):
        groups.setdefault(_crowd_and_fate(ending) or at, []).append(ending)

    def as_one(key: tuple[str, str] | int, alike: list[Ending]) -> Ending:
        if isinstance(key, int) or not alike[1:]:
            return alike[0]
        words = _FATES[key[1]](who=f"{key[0]} ×{len(alike)}", n=len(alike))
        face = Face(key[0], bool(alike[0].face and alike[0].face.hero))
        return structs.replace(alike[0], face=face, words=words, details=())

    endings = tuple(as_one(key, alike) for key, alike in groups.items())
    counted = {one.face for one in story.endings} - {one.face for one in endings}
    cast = (*(one for one in story.cast if one not in counted), *(one.face for one in endings if one.face))
    return structs.replace(story, endings=endings, cast=tuple(dict.fromkeys(cast)))
