"""How large a campaign may be. The same limits refuse a file and an action, so what is played reopens."""

MOST_CHARACTERS = 50_000
LARGEST_NUMBER = 10**12
DEEPEST_NESTING = 40

MOST_COMBATANTS = 1_000
MOST_LINKS = 300
MOST_ROWS = 300
MOST_OF_A_KIND = 20_000

RECORD_MEGABYTES = 4
RECORD_VALUES = 100_000
# These two hold for all the live records together, and for one step of history.
STATE_MEGABYTES = 32
STATE_VALUES = 1_000_000

IMAGE_MEGABYTES = 20
IMAGE_MEGAPIXELS = 25
