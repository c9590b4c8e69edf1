from tableside.dice.competitions import leaders


def winner(totals):
    first, *tied = leaders(totals)
    return None if tied else first
