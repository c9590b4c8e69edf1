"""The fields that shared code looks for in a sheet, by their keys."""

from tableside.i18n import N_
from tableside.table.core.fields import Picture, Rows, Words

PORTRAIT = Picture("portrait", N_("Portrait"))
BACKDROP = Picture("picture", N_("Backdrop"), backdrops=True)
NOTES = Words("notes", N_("Notes"), lines=3, limit=20_000)
ITEM = Words("item", N_("Item"), limit=200)
BELONGINGS = Rows("belongings", N_("Belongings"), columns=(ITEM,))
