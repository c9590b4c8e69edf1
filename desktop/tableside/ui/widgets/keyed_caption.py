"""A row's caption with the key that leads to the row."""

from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption
from tableside.ui.widgets.painting import text_width


def keyed_caption(text: str, key: str) -> Label:
    """The key is left out where it would push the row out of line."""
    label, both = caption(text), f"{text}  {key}".rstrip()
    if text_width(both) <= label.minimumWidth():
        label.set(both)
    return label
