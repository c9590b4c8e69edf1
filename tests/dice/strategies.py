"""Random dice expressions, as text."""

from hypothesis import strategies as st


@st.composite
def terms(draw, exploding):
    count, sides = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    text = f"{count}d{sides}"
    if draw(st.booleans()):
        text += draw(st.sampled_from(["ro", "rr"])) + str(draw(st.integers(1, sides)))
    endings = ["", "", f"kh{draw(st.integers(1, count))}", "kl", f"dh{count - 1}"]
    return text + draw(st.sampled_from(endings + ["!"] * exploding))


def expressions(exploding=False):
    def combine(parts):
        return st.one_of(
            st.builds("{}{}{}".format, parts, st.sampled_from("+-*"), parts),
            st.builds("{}/{}".format, parts, st.sampled_from(["2", "-3", "d2", "(2*d2-3)"])),
            st.builds("({})".format, parts),
            st.builds("(-({}))".format, parts),
        )

    return st.recursive(terms(exploding) | st.integers(-4, 9).map(str), combine, max_leaves=3)


@st.composite
def terms_with_every_rule(draw):
    """One small term, with any of the rules at once."""
    count, sides = draw(st.integers(1, 3)), draw(st.integers(2, 5))
    face = st.integers(1, sides)
    faces = st.builds("{}{}".format, st.sampled_from(["", "<=", ">="]), face)

    def maybe(*rules):
        return draw(st.just("") | st.one_of(st.builds("{}{}".format, st.just(a), b) for a, b in rules))

    text = f"{count}d{sides}" + maybe(("ro", faces), ("rr", faces))
    text += maybe(("!", st.just("")), ("!!", st.just("")), ("!", faces), ("!!", faces))
    text += maybe(("min", face), ("max", face))
    text += maybe(
        *((name, st.integers(1, count)) for name in ("kh", "kl")), ("dl", st.just(1)), ("dh", st.just(1))
    )
    counted = maybe(("cs", faces))
    return text + counted + (maybe(("f", faces)) if counted else "")


def choices_among(parts):
    listed = st.lists(parts, min_size=2, max_size=3).map(",".join)
    return st.builds(str.format, st.sampled_from(["max({})", "min({})", "{{{}}}kh2", "{{{}}}dh1"]), listed)
