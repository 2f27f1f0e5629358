"""Facts that are worded much alike: which one a correction replaces, and which is no duplicate."""

import pytest

from office.recall.likeness import differs_in_substance, turning_points

LOOK_ALIKES = [
    ("Lives in Lyon", "Sister lives in Lyon", "Lives in Oslo"),
    ("Sister lives in Lyon", "The user lives in Lyon", "Sister lives in Oslo"),
    ("Is allergic to peanuts", "Tom is allergic to peanuts", "Is allergic to shellfish"),
    ("Lives in Lyon", "Mia lives in Lyon", "Lives in Oslo"),
    ("住在北京", "小王住在北京", "住在上海"),
    ("Is vegetarian", "Daughter Mia is not vegetarian", "Eats fish again"),
    ("Has a dog", "Neighbour's dog Rex bites", "Has two dogs"),
    ("Ann owes Ben 50 euros", "Ben owes Ann 50 euros", "Ann owes Ben 20 euros"),
    ("Takes vitamin A daily", "Takes vitamin D daily", "Takes vitamin A weekly"),
    ("Ann lives in Nice", "Anne lives in Nice", "Ann lives in Metz"),
    ("Mum takes 10 mg of statin every evening", "Dad takes 10 mg of statin every evening", "Mum takes 20 mg of statin"),
    ("The door code for flat 14 is 4417", "The door code for flat 12 is 4417", "The door code for flat 14 is 9090"),
    ("我住在北京", "妈妈住在北京", "我住在上海"),
    ("喜欢吃香菜", "老公不喜欢吃香菜", "不吃香菜了"),
    ("小女儿在实验小学上三年级", "大女儿在实验小学上三年级", "小女儿在实验小学上四年级"),
    ("Живёт в Москве", "Сестра живёт в Москве", "Живёт в Казани"),
]


@pytest.mark.parametrize(("old", "other", "new"), LOOK_ALIKES)
def test_a_correction_takes_the_fact_that_it_quotes_and_no_look_alike(plain, old, other, new):
    for fact in (old, other):
        plain.office.call("remember", fact=fact)
    assert plain.office.call("remember", fact=new, replaces=old) == f"Saved, in place of: {old}"
    assert sorted(plain.facts()) == sorted([other, new])
    assert "in place of" not in plain.office.call("remember", fact=new, replaces=old)
    assert sorted(plain.facts()) == sorted([other, new])


@pytest.mark.parametrize(
    ("stored", "wording", "new"),
    [
        ("Lives in Lyon", "Lyon", "Lives in Oslo"),
        ("The user lives in Lyon.", "Lives in Lyon", "Has moved to Oslo"),
        ("Lives in Lyon", "The user lives in Lyon", "The user now lives in Oslo"),
        ("The user's sister Mia lives in Lyon", "Sister lives in Lyon", "Sister Mia lives in Oslo"),
        ("The door code is 4417", "door code", "The door code is 9090"),
        ("The user's dentist is Dr Patel", "My dentist is Dr Patel, he is great", "The user's dentist is Dr Wu"),
        ("Currently lives in Lyon", "Lives in Lyon", "Lives in Oslo"),
        ("Lives in Lyon with her sister", "Lives in Lyon", "Lives in Oslo"),
        ("Home wifi password is tiger42", "wifi password", "Wifi password is lion77"),
        ("Works at Acme", "Acme", "Has a new job at Globex"),
        ("我对花生过敏", "花生过敏", "我不再花生过敏了"),
        ("我喜欢喝咖啡", "喝咖啡", "我改喝茶了"),
        ("用户住在北京", "我住在北京", "用户住在上海"),
        ("用户的女儿在实验小学上三年级", "女儿上三年级", "女儿上四年级"),
    ],
)
def test_a_fact_may_be_named_in_fewer_or_more_words(plain, stored, wording, new):
    plain.office.call("remember", fact=stored)
    assert plain.office.call("remember", fact=new, replaces=wording) == f"Saved, in place of: {stored}"


def test_words_that_fit_two_facts_replace_neither_until_one_is_quoted(plain):
    office, codes = plain.office, ["Door code for flat 12 is 4417", "Door code for flat 14 is 5528"]
    for fact in codes:
        office.call("remember", fact=fact)
    result = office.call("remember", fact="Door code is 1111", replaces="door code")
    assert "replaced nothing" in result and all(fact in result for fact in codes)
    assert "instead of" not in office.sent()[-1].text
    office.call("remember", fact="Door code is 1111", replaces=codes[0])
    assert sorted(plain.facts()) == [codes[1], "Door code is 1111"]


def test_a_number_in_the_new_fact_tells_two_old_ones_apart(plain):
    for fact in ("Door code for flat 12 is 4417", "Door code for flat 14 is 5528"):
        plain.office.call("remember", fact=fact)
    result = plain.office.call("remember", fact="Door code for flat 12 is 1111", replaces="door code")
    assert result == "Saved, in place of: Door code for flat 12 is 4417"


def test_find_fact_puts_the_very_words_before_a_newer_fact_that_holds_them(plain):
    for fact in ("Lives in Lyon", "Sister lives in Lyon"):
        plain.office.call("remember", fact=fact)
    assert plain.memory.find_fact(plain.owner, "lives in Lyon").text == "Lives in Lyon"


ONE_SIGN_APART = [
    ("Blood type is A+", "Blood type is A-"),
    ("Blood type is O", "Blood type is O-"),
    ("Freezer is set to 18", "Freezer is set to -18"),
    ("Rent is €900", "Rent is $900"),
    ("Knows C++", "Knows C#"),
    ("Wifi password is tiger42!", "Wifi password is tiger42#"),
    ("Wifi password is Sunflower", "Wifi password is sunFlower"),
    ("Takes vitamin A", "Takes vitamin D"),
    ("Gate is open from 9", "Gate is open to 9"),
    ("माँ दिल्ली में है", "मैं दिल्ली में हूँ"),
    ("ชอบกินข้าว", "ชอบกินข่าว"),
]


@pytest.mark.parametrize(("first", "second"), ONE_SIGN_APART)
def test_a_sign_is_a_turning_point(first, second):
    assert turning_points(first) != turning_points(second) and differs_in_substance(first, second)


@pytest.mark.parametrize(
    ("verdict", "again", "kept"),
    [("new", "new", 2), ("same", "same", 2), ("update", "new", 2), ("update", "update", 1)],
)
def test_a_fact_that_differs_in_a_sign_is_never_dropped_as_a_duplicate(plain, verdict, again, kept):
    plain.verdict, plain.second_verdict = verdict, again
    first, second = ONE_SIGN_APART[0]
    for fact in (first, second):
        plain.office.call("remember", fact=fact)
        plain.office.advance(60)
    assert second in plain.facts() and len(plain.facts()) == kept and first in plain.facts(history=True)


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("Dentist at 3pm", "Dentist at 4pm", True),
        ("Is allergic to nuts", "Is not allergic to nuts", True),
        ("Isn't a smoker", "Is a smoker", True),
        ("Ana owes Ben money", "Ben owes Ana money", True),
        ("Émile owes Zoé money", "Zoé owes Émile some money", True),
        ("Prefers tea to coffee", "Prefers coffee to tea", True),
        ("Brother lives in Rome", "Sister lives in Rome", True),
        ("Ann lives in Rome", "Anne lives in Rome", True),
        ("Takes the pills before dinner", "Takes the pills after dinner", True),
        ("Is a former smoker", "Is a smoker", True),
        ("对花生过敏", "对花生不过敏", True),
        ("牙医在下午三点", "牙医在下午四点", True),
        ("Is allergic to peanuts", "The user has a peanut allergy.", False),
        ("A dog is in the house", "I have a dog in the house!", False),
        ("Dentist at 3 PM", "The dentist is at 3pm", False),
    ],
)
def test_what_differs_in_substance(old, new, differs):
    assert differs_in_substance(old, new) is differs
