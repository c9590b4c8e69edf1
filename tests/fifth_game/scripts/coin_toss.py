from tableside.ui.selftest.driver import expect


def play(driver, take_pictures):
    driver.enter("1 2")
    expect("the players' screen", driver.shown(), ["Wren tosses · 1 2 · Heads"])
    take_pictures()
