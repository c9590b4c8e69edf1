"""What the tests of each game's forms do and look at alike."""

from PySide6.QtCore import QRect


def options(gm, key):
    return gm.editor.rows.shown[key][0].options


def in_sight(gm, key):
    """Returns the words of the options that are one click away."""
    chips = gm.editor.rows.view(key).chips
    return [chip.text for chip in chips.chips if chips.button(chip.id)]


def unexplained(gm):
    """Returns the controls of the form that have no tooltip, of their own or on each option."""
    return [
        key
        for key, (control, _value) in gm.editor.rows.shown.items()
        if not (control.tip or all(one.tip for one in getattr(control, "options", [control])))
    ]


def roll(gm, *throws):
    """Types real dice into the form's fields, and clicks Roll."""
    for field, typed in zip(gm.editor.dice.fields, throws, strict=False):
        gm.type_into(field, typed)
    gm.click(gm.editor.button)


def can_roll(gm):
    """Returns whether all of the form's button is in sight."""
    button = gm.editor.button
    return button.visibleRegion().boundingRect() == QRect(0, 0, button.width(), button.height())


def let_react(gm, name):
    """Sets up someone's reaction to the last result, or to the last reaction of an open chain."""
    chain = gm.window.chain
    if not chain.is_open:
        gm.click(gm.window.chain_commands.react)
        gm.pick(chain.steps.reactions.reactors, name)
    else:
        gm.click_on("React to it", [row for row in chain.steps.reactions.rows if row.isVisible()][-1])
        gm.enter(name)


def rule(gm, outcome):
    gm.command("ruling")
    gm.pick_in_form("0", outcome)
    gm.press("Return")


def save_as(gm, name):
    gm.click(gm.window.check.saved)
    gm.enter("Save this check")
    gm.enter(name)


def bring_back(gm, name):
    gm.click(gm.window.check.saved)
    gm.enter(name)
