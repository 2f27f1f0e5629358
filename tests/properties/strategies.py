"""Inputs that the properties of several parsers share."""

from copy import deepcopy
from itertools import pairwise

from hypothesis import strategies as st

WORDS = st.sampled_from(
    ["milk", "Oslo", "café", "naïve", "牛奶", "明细", "ありがとう", "привет", "مرحبا", "👍🏽", "x2"]
)
PHRASES = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)
TEXT = st.text(max_size=20)
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(-1e15, 1e15) | TEXT


def soup(*pieces, most=12):
    """Text made of a syntax's own pieces, which reaches far more of its parser than random letters do."""
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def json_values(leaves=SCALARS, keys=TEXT, size=6):
    def nest(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)

    return st.recursive(leaves, nest, max_leaves=size)


JSON = json_values()
OBJECTS = st.dictionaries(TEXT, JSON, max_size=3)
ODD_VALUES = st.sampled_from([None, True, 0, -1, 1.5, 2**70, "", "7", "é", [], [None], ["a"], [[]], {}, {"a": {}}])


@st.composite
def cut_up(draw, whole):
    """Text or bytes in the pieces that a network could deliver them in."""
    cuts = sorted(draw(st.sets(st.integers(0, len(whole)), max_size=8)) | {0, len(whole)})
    return [whole[start:end] for start, end in pairwise(cuts)]


@st.composite
def damaged(draw, sound):
    """A sound JSON document in which a value or two, at any depth, is missing or of another kind."""
    document = deepcopy(draw(sound))
    for _ in range(draw(st.integers(1, 2))):
        if places := list(_places(document)):
            holder, key = places[draw(st.integers(0, len(places) - 1))]
            if draw(st.integers(0, 3)):
                holder[key] = deepcopy(draw(ODD_VALUES))
            else:
                del holder[key]
    return document


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
