"""A scripted small model that gets the sum wrong when an amount in a file changes."""

import pytest

from tests.models.test_steering_files import ADD, OPEN, READ, REMOVE, REPLACE, with_a_file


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
        ("Gift card: 100", "spent another 20 on the gift card, update n.txt", "Gift card: 80"),
        ("Tom: 60", "Tom paid back another 15, update n.txt", "Tom: 45"),
        ("餐饮：300", "餐饮花了35，更新 n.txt", "餐饮：335"),
        ("人数：10", "张三不来了，n.txt 人数减掉", "人数：9"),
        ("五花肉：2", "五花肉没了，更新 n.txt", "五花肉：0"),
        ("Gym visits: 7", "went to the gym on the 14th, update n.txt", "Gym visits: 8"),
        ("Run: 10 km", "ran another 800 metres, update the run in n.txt", "Run: 10.8 km"),
        ("Balance: 20", "spent 50, update the balance in n.txt", "Balance: -30"),
        ("Lamp: 40", "I paid 45 for the lamp, update n.txt", "Lamp: 45"),
        ("房租：2000", "房租又涨到2300了，n.txt 更新一下", "房租：2300"),
        ("Chairs needed: 10", "we only need 4 more chairs, update n.txt", "Chairs needed: 4"),
        ("面粉：2000克", "面粉用了一斤，n.txt 更新一下", "面粉：1500克"),
        ("eggs,4", "bought one box of eggs, update n.txt", "eggs,10"),
        ("房租 800", "n.txt 里房租改成一千二", "房租 1200"),
        ("Flight: 28 June", "the flight in n.txt is 4 nights later", "Flight: 2 July"),
        ("已花：300", "话费又扣掉50，n.txt 已花更新一下", "已花：350"),
        ("Budget left: 500", "rent went up by 50, update the budget left in n.txt", "Budget left: 450"),
        ("Tickets: sold 40 of 100", "only 10 tickets left, update n.txt", "Tickets: sold 90 of 100"),
        ("鸡蛋：4个", "鸡蛋又买了两盒，n.txt 更新一下", "鸡蛋：24个"),
        ("Guests: 10", "Sam is coming with 2 more, update guests in n.txt", "Guests: 13"),
        ("人数：10", "又来了张三，n.txt 人数更新一下", "人数：11"),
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


@pytest.mark.parametrize("said", ["6 not 3, and add today's coffee 3", "six not three, and add today's coffee, three"])
def test_a_further_line_is_kept_when_the_person_gave_the_new_amount(small, said):
    small.file.write_text("coffee 3\n")
    both = f"{REPLACE('coffee 3', 'coffee 6')}\n{ADD('coffee 3')}"
    small.chat(f"coffee was {said} in n.txt", OPEN, both, "done()")
    assert small.file.read_text() == "coffee 6\ncoffee 3\n"


@pytest.mark.parametrize(
    ("old", "said", "new"),
    [
        ("damson,13", "just sold two of the damson, can you update n.txt", "damson,11"),
        ("酸梅汤,7", "酸梅汤又进了5箱，n.txt 改一下", "酸梅汤,12"),
        ("熊童子,11", "n.txt 里熊童子刚卖了三盆，帮我减掉", "熊童子,8"),
        ("grout,9", "take 3 off the grout in n.txt", "grout,6"),
        ("apples,30,0.50", "just sold 4 apples, update n.txt", "apples,26,0.50"),
        ("Tom: 60", "Tom repaid fifteen, update n.txt", "Tom: 45"),
        ("碗,12", "碗碎了3个，n.txt 更新一下", "碗,9"),
        ("eggs x6", "bought 6 eggs, update n.txt", ""),
        ("eggs x6", "bought 12 eggs, update n.txt", ""),
        ("Tom: 47.50", "Tom paid back 40, we're square, update n.txt", ""),
        ("鸡蛋 10个", "鸡蛋买了8个，n.txt 里不用留了", ""),
        ("eggs x6", "got the eggs at 5pm, update n.txt", ""),
        ("eggs x6", "bought 4 eggs, that will do, cross them off n.txt", ""),
        ("eggs x12", "cross off the eggs in n.txt, I found 6 in the fridge", ""),
        ("鸡蛋 12个", "鸡蛋不买了，家里还有五个，n.txt 改一下", ""),
        ("Pay rent 800", "paid the rent 2 days ago, update n.txt", ""),
    ],
)
def test_a_line_is_not_removed_when_only_its_amount_changes(small, old, said, new):
    small.file.write_text(f"{old}\n")
    small.chat(said, OPEN, REMOVE(old), *[REPLACE(old, new)] * bool(new), "done()")
    assert small.file.read_text().strip() == new


@pytest.mark.parametrize(
    ("old", "asked", "said", "lines", "new"),
    [
        (
            "Ludo: 60",
            "what does Ludo owe in n.txt?",
            "he gave me 15 back, knock that off",
            [READ, "reply: 45."],
            "Ludo: 45",
        ),
        (
            "理发卡：260",
            "n.txt 里理发卡还有多少",
            "又划了45，给我更新下",
            ['save_fact(fact="45")', OPEN],
            "理发卡：215",
        ),
        ("Ludo: 60", "what does Ludo owe in n.txt?", "what if I knock 15 off", ["reply: 45."], ""),
        ("Ludo: 60", "what does Ludo owe in n.txt?", "he gave me 15 back, do not update it yet", ["reply: Ok."], ""),
        ("Ludo: 60", "what does Ludo owe in n.txt?", "quick update: I bought 2 tickets", ["reply: Enjoy!"], ""),
        ("Ludo: 60", "what does Ludo owe in n.txt?", "Ludo paid back 15, I'll update it later", ["reply: Ok."], ""),
        ("理发卡：260", "n.txt 里理发卡还有多少", "我这个月减掉了3斤", ["reply: 真棒！"], ""),
    ],
)
def test_an_amount_that_was_just_read_out_is_changed_in_the_file(small, old, asked, said, lines, new):
    small.file.write_text(f"{old}\n")
    small.chat(asked, READ, "reply: 六十。")
    small.chat(said, *lines, *[REPLACE(old, new), "done()"] * bool(new))
    assert small.file.read_text() == f"{new or old}\n"
