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
