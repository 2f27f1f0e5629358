"""A scripted small model that gets the sum wrong when an amount in a file changes."""

import pytest

from tests.models.test_steering_files import ADD, OPEN, REPLACE, with_a_file


@pytest.fixture
def small(unstarted):
    return with_a_file(unstarted)


@pytest.mark.parametrize(
    ("old", "said", "wrong", "right"),
    [
        ("damson,13", "just sold two of the damson, update n.txt", "damson,2", "damson,11"),
        ("grout,3", "loaded another 6 of the grout, add those on in n.txt", "grout,6", "grout,9"),
        ("Ludovic: €60", "Ludovic gave me 15 back, knock that off in n.txt", "Ludovic: €75", "Ludovic: €45"),
        ("理发卡：260元", "理发卡又划了45，n.txt 更新一下", "理发卡：225元", "理发卡：215元"),
        ("鹅黄,9", "鹅黄只剩3轴了，n.txt 改一下", "鹅黄,8", "鹅黄,3"),
        ("602：3.5斤", "602 又加了两斤，n.txt 改一下", "602：2斤", "602：5.5斤"),
    ],
)
def test_an_amount_becomes_the_one_that_was_said_or_changes_by_it(small, old, said, wrong, right):
    small.file.write_text(f"{old}\n")
    small.chat(said, OPEN, REPLACE(old, wrong), REPLACE(old, right), "done()")
    assert small.file.read_text() == f"{right}\n" and not small.may(REPLACE(old, wrong), step=2)


@pytest.mark.parametrize(
    ("held", "said", "new"),
    [
        ("Rye: 45 min", "give the rye another 2 hours in n.txt", "Rye: 165 min"),
        ("Rent: 800", "the rent goes up by 5% in n.txt", "Rent: 840"),
        ("eggs,4", "add two dozen eggs in n.txt", "eggs,28"),
        ("jam,sold\ndamson,13", "sold 2 damson, update n.txt", "damson,15"),
        ("damson,13", "we've sold 20 damson so far, update n.txt", "damson,20"),
        ("damson,13", "sold 2 damson and made 5, update n.txt", "damson,16"),
        ("房租 800", "n.txt 里房租改成一千二", "房租 1200"),
        ("Flight: 28 June", "the flight in n.txt is 4 nights later", "Flight: 2 July"),
    ],
)
def test_a_change_that_may_be_more_than_a_sum_is_left_to_the_model(small, held, said, new):
    small.file.write_text(f"{held}\n")
    small.chat(said, OPEN, REPLACE(held.split("\n")[-1], new), "done()")
    assert small.file.read_text().endswith(f"{new}\n")


@pytest.mark.parametrize(("added", "held"), [("301,3", "301,11\n"), ("302,3", "301,11\n302,3\n")])
def test_what_is_added_to_an_amount_gets_no_line_of_its_own_too(small, added, held):
    small.file.write_text("301,8\n")
    small.chat(
        "three more came for 301, add them in n.txt", OPEN, f"{REPLACE('301,8', '301,11')}\n{ADD(added)}", "done()"
    )
    assert small.file.read_text() == held
