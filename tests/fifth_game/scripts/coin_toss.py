from tableside.ui.selftest.driver import expect


def play(pilot, take_pictures):
    pilot.enter("1 2")
    expect("the players' screen", pilot.shown(), ["Wren tosses · 1 2 · Heads"])
    take_pictures()
