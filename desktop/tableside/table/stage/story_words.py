"""What a story says in its own words."""

from tableside.table.core.messages import Phrase

MISSES = Phrase("story_misses", "Misses")
ON_TARGET = Phrase("story_on_target", "On target")
STOPPED = Phrase("story_stopped", "No hit")
CANCELLED = Phrase("cancelled", "Cancelled")
ROLLED = Phrase("story_rolled", "rolled {total}")
WITH_ROLL = Phrase("story_with_roll", "{verdict} ({roll})")
AT_WORK = Phrase("story_at_work", "At work…")
REACTS = Phrase("story_reacts", "reacts")
TOO_SLOW = Phrase("story_too_slow", "too slow")
FAILS = Phrase("story_fails", "fails")
FOILED = Phrase("story_foiled", "is foiled")
IN_TIME = Phrase("story_in_time", "in time")
AVOIDS = Phrase("story_avoids", "avoids it")
STOPS = Phrase("story_stops", "stops it")
ATTACKS = Phrase("story_attacks", "attacks {victims}")
STRIKES_BACK = Phrase("story_strikes_back", "strikes back")
GOES_WIDE = Phrase("story_goes_wide", "misses")
RIPOSTE = Phrase("story_riposte", "{who} strikes back")
REDIRECTS = {
    "redirect": Phrase("story_takes_the_blow", "takes the blow"),
    "divert": Phrase("story_diverts", "turns it aside"),
}
# The screens that earlier releases stored while frozen have these.
Phrase("cancels", "Cancels")
Phrase("redirects", "Redirects")

VERDICTS = (
    *(MISSES, ON_TARGET, STOPPED, CANCELLED, AT_WORK),
    *(TOO_SLOW, FAILS, FOILED, IN_TIME, AVOIDS, STOPS, *REDIRECTS.values()),
)
"""All that `card_by_card` may add to a card. A search of the log must know them."""
