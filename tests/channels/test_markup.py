"""Markdown in each platform's dialect. tests/properties/test_markup.py tries any Markdown."""

import re
from dataclasses import replace

import pytest

from office.channels import qiwe, telegram, wechat, wecom, wecom_robot
from office.channels.markup import render
from office.channels.sending import in_words
from office.chat.courier import MAYBE_REPEAT
from office.core.messages import Attachment
from tests.fakes.telegram import shown_text

DIALECTS = {module.__name__.rpartition(".")[2]: module.TEXT for module in (telegram, wechat, wecom, wecom_robot, qiwe)}
LIMITS = {"telegram": 4096, "wechat": 2000, "wecom": 2048, "wecom_robot": 20480, "qiwe": 1800}


def shown(piece, dialect):
    return shown_text(piece) if dialect.syntax == "html" else piece


@pytest.mark.parametrize("name", DIALECTS)
def test_each_piece_leaves_room_to_say_that_it_may_be_a_repeat(name):
    assert all(DIALECTS[name].limit + DIALECTS[name].measure(f"{line}\n") <= LIMITS[name] for line in MAYBE_REPEAT)


SAMPLE = """# Plan

**Bold**, *slanted*, `a<b` and [a link](https://example.com/?a=1&b=2), 1 < 2.

1. one
   - inner
2. two

> quoted

| Day | Cost |
|---|---|
| Mon | 3 |

```py
if a < b:
    go()
```"""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "telegram",
            '<b>Plan</b>\n\n<b>Bold</b>, <i>slanted</i>, <code>a&lt;b</code> and <a href="https://example.com/?a=1&amp;b=2">'
            "a link</a>, 1 &lt; 2.\n\n1. one\n   • inner\n2. two\n\n<blockquote>quoted</blockquote>\n\n"
            '<b>Day | Cost</b>\nMon | 3\n\n<pre><code class="language-py">if a &lt; b:\n    go()</code></pre>',
        ),
        (
            "wecom",
            "Plan\n\nBold, slanted, a<b and a link ( https://example.com/?a=1&b=2 ), 1 < 2.\n\n"
            "1. one\n   • inner\n2. two\n\n> quoted\n\nDay | Cost\nMon | 3\n\nif a < b:\n    go()",
        ),
        (
            "wechat",
            "# Plan\n\n**Bold**, slanted, `a<b` and a link ( https://example.com/?a=1&b=2 ), 1 ＜ 2.\n\n"
            "1. one\n   - inner\n2. two\n\n> quoted\n\n| Day | Cost |\n| --- | --- |\n| Mon | 3 |\n\n"
            "```py\nif a < b:\n    go()\n```",
        ),
        ("wecom_robot", SAMPLE.replace("|---|---|", "| --- | --- |")),
    ],
)
def test_each_dialect_is_written_as_its_platform_reads_it(name, expected):
    assert render(SAMPLE, DIALECTS[name]) == [expected]


def test_bold_that_ends_in_chinese_punctuation_is_bold():
    assert render("**注意：**明天下雨，记得带**“伞”**和水", telegram.TEXT) == [
        "<b>注意：</b>明天下雨，记得带<b>“伞”</b>和水"
    ]


def test_the_punctuation_between_two_bold_words_is_not_taken_for_bold():
    assert render("**甲**、**乙**，**丙：**丁", telegram.TEXT) == ["<b>甲</b>、<b>乙</b>，<b>丙：</b>丁"]


NOT_MARKUP = [
    *("2*3*4", "2**3**4", "x**2 + y**2", "(a+b)*(c+d)*(e+f)", "2*-3*-4", "5%*3*2", "2 * 3 * 4"),
    *("长*宽*高", "3米*4米*5米", "count(*), sum(*)", "'*' or '*'", "*/5 * * * *"),
    *("https://a.b/_x_/y", "https://a.b/?q=*x*&r=(_y_)&s=~~z~~", "https://a.b/中文/_x_/y", "www.a.b/_x_"),
    *("✓ Saved __init__.py", "pkg/__pycache__", "__pycache__", "_draft_.txt", "a/_b c_/d", "a.__len__()"),
    *("*.py,*.txt", "*.*", "*test*.py", "src/*/test/*.py", "src/**/a/**/*.py", "**/node_modules/**", "**/*.py"),
    *("test_*.py and *_test.py", "/tmp/* and /var/*"),
    *(r"C:\Users\me\.config", r"C:\_a_\*.txt", r"C:\Program Files (x86)\_a", r"D:\资料\_旧\*\#1", r"\\host\share\_a"),
    *(r"%APPDATA%\.cache", r".\_build", r"src\__init__.py", r"logs\*.txt", r"src\**\*.py", "C:\\a\\\nC:\\b"),
]


@pytest.mark.parametrize("text", NOT_MARKUP)
def test_what_was_never_markup_keeps_its_characters_beside_and_inside_emphasis(text):
    for dialect in DIALECTS.values():
        assert [shown(piece, dialect) for piece in render(text, dialect)] == [text]
    assert render(f"*So* {text} **is {text} too**，**注意：**好", wecom.TEXT) == [f"So {text} is {text} too，注意：好"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("这是**粗体**字，共**3**个，用**Python**写", "这是<b>粗体</b>字，共<b>3</b>个，用<b>Python</b>写"),
        ("*重点*内容很*好*。2*3，**注意：**好", "<i>重点</i>内容很<i>好</i>。2*3，<b>注意：</b>好"),
        ("_a_, __b c__, (*d*), *“e”*.", "<i>a</i>, <b>b c</b>, (<i>d</i>), <i>“e”</i>."),
        ("***a*** **b *c*** ***d** e*", "<i><b>a</b></i> <b>b <i>c</i></b> <i><b>d</b> e</i>"),
        ("**H**yper pho**to**graph **5**/10", "<b>H</b>yper pho<b>to</b>graph <b>5</b>/10"),
        ("**a**/**b** *c*/*d* _e.txt_", "<b>a</b>/<b>b</b> <i>c</i>/<i>d</i> <i>e.txt</i>"),
        ("**2*3*4** *2*3* **长*宽*高**", "<b>2*3*4</b> <i>2*3</i> <b>长*宽*高</b>"),
        ("**__init__.py** **.env** **/tmp/a** **src/**", "<b>__init__.py</b> <b>.env</b> <b>/tmp/a</b> <b>src/</b>"),
        ("**https://a.b/_x_/**, _https://a.b_.", "<b>https://a.b/_x_/</b>, <i>https://a.b</i>."),
        (r"**C:\a\_b** **C:\a\**", r"<b>C:\a\_b</b> <b>C:\a\</b>"),
        ("a**b + c**d in src/**, lib/**, **e**", "a**b + c**d in src/**, lib/**, <b>e</b>"),
        ("[__init__.py](https://a.b/_x_)", '<a href="https://a.b/_x_">__init__.py</a>'),
        (r"2\*3 \*a\* my\_file.py C:\\a", r"2*3 *a* my_file.py C:\a"),
    ],
)
def test_real_emphasis_and_escapes_still_render(markdown, expected):
    assert render(markdown, telegram.TEXT) == [expected]


MASKED = [
    *("张三 138****5678，李四 139****1234", "Card ending ****1234, phone 07***123", "王**，李**", "王**、李**。"),
    *(
        "收件人王**，电话138****5678",
        "王**（男）、李**（女）",
        "尾号***123，尾号***456",
        "北京市****小区，上海市*****路",
    ),
    *("j***n@a.b, m***@c.d", "110101********1234 or 110101******5678", "密码******，账号******。", "****-****-1234"),
    *("138****5678\n139****1234", "******1234, 5678******"),
]


@pytest.mark.parametrize("text", MASKED)
def test_stars_that_mask_something_arrive_as_typed(text):
    for dialect in DIALECTS.values():
        assert render(text, dialect) == [text]
    assert render(f"**注意：**{text} **好**", telegram.TEXT) == [f"<b>注意：</b>{text} <b>好</b>"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**138****5678**，**Card ****1234**", "<b>138****5678</b>，<b>Card ****1234</b>"),
        ("**1234****** or ******5678**", "<b>1234****</b> or ****<b>5678</b>"),
        ("**王**，**李**。共***3***个，用**，**分隔", "<b>王</b>，<b>李</b>。共<i><b>3</b></i>个，用<b>，</b>分隔"),
        ("价格**（含税）**是5元", "价格<b>（含税）</b>是5元"),
    ],
)
def test_bold_around_a_mask_or_beside_punctuation_is_still_bold(markdown, expected):
    assert render(markdown, telegram.TEXT) == [expected]


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("text", ["+ 5 kg\n- 3 kg", "- $20\n- 1.5\n+ ¥7"])
def test_a_list_of_gains_and_losses_keeps_its_signs(name, text):
    assert render(text, DIALECTS[name]) == [text]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("- 3 eggs\n- 2 figs", "• 3 eggs\n• 2 figs"),
        ("- 3 eggs\n  + 2 brown", "• 3 eggs\n  • 2 brown"),
        ("+ 3 eggs\n\nand\n\n- 2 figs", "• 3 eggs\n\nand\n\n• 2 figs"),
        ("- May\n  + 5 kg\n  - 3 kg\n  - unknown\n- 2 more", "• May\n  + 5 kg\n  - 3 kg\n  • unknown\n• 2 more"),
    ],
)
def test_other_bullets_are_not_signs(markdown, expected):
    assert render(markdown, wecom.TEXT) == [expected]


@pytest.mark.parametrize("address", ["-", "===", "1) Main St", "R&amp;D", "+49 30 123"])
def test_a_line_of_a_card_is_not_taken_for_markdown(address):
    card = Attachment("location", details={"label": "Café", "address": address})
    assert render(in_words(card), wecom.TEXT) == [f"Café\n{address}"]


def test_a_code_block_keeps_its_fence_and_indentation_across_cuts():
    lines = [f"    line({number})" for number in range(400)]
    pieces = render("```py\n" + "\n".join(lines) + "\n```", wechat.TEXT)
    assert len(pieces) > 2
    assert [line for piece in pieces for line in re.fullmatch(r"(?s)```py\n(.*)\n```", piece)[1].split("\n")] == lines


def test_a_table_repeats_its_head_after_a_cut():
    pieces = render("| Day | Cost |\n|-|-|\n" + "| Monday | 3 |\n" * 300, wechat.TEXT)
    assert len(pieces) > 1 and all(piece.startswith("| Day | Cost |\n| --- | --- |\n| Monday") for piece in pieces)
    assert "".join(pieces).count("Monday") == 300


@pytest.mark.parametrize("symbol", ["👨‍👩‍👧", "🇩🇪", "e\u0301", "👍🏽"])
def test_a_cut_does_not_tear_a_symbol(symbol):
    assert all(not piece.replace(symbol, "") for piece in render(symbol * 2500, replace(wecom.TEXT, limit=1975)))


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    "markdown",
    [
        "> " * 200 + "KEPT",
        "[" * 500 + "KEPT",
        "*a " * 300 + "KEPT" + " a*" * 300,
        "|a|\n|-|\n|b|KEPT|",
        "[1]: KEPT",
        '[a](https://example.com "KEPT")',
        "```KEPT too\n```",
        "![](KEPT.png)",
        "[a](https://example.com/" + "x" * 40_000 + "/KEPT)",
        "<KEPT>",
        "&" * 9000 + " KEPT",
    ],
    ids=range(11),
)
def test_what_a_parser_would_drop_or_choke_on_is_kept(name, markdown):
    pieces = render(markdown, dialect := DIALECTS[name])
    assert "KEPT" in "".join(pieces)
    assert all(dialect.measure(shown(piece, dialect)) <= dialect.limit for piece in pieces)


def test_an_address_that_fits_in_one_piece_is_not_cut():
    words, url = "报告内容如下。" * 40 + "下载：", "https://a.example/?token=" + "aB3x" * 300
    assert render(words + url, wecom.TEXT) == [words, url]


@pytest.mark.parametrize(
    "text", ["# of guests: 4", "Day: Friday\n# of guests: 4", "> 5 kg costs more\n< 5 kg is free", ">= $5: 1\n>10: 2"]
)
def test_a_sign_for_number_or_more_than_is_no_heading_or_quotation(text):
    for dialect in (telegram.TEXT, wecom.TEXT):
        assert [shown(piece, dialect) for piece in render(text, dialect)] == [text]


@pytest.mark.parametrize(
    "lines", [["5 of us", "went"], ["We were", "5 in all"], ["1. Go"], ["10:00 Standup"], ["2025年3月起"]]
)
def test_a_quotation_with_figures_is_still_one(lines):
    markdown = "\n".join(f"> {line}" for line in lines)
    assert render(markdown, telegram.TEXT) == ["<blockquote>" + "\n".join(lines) + "</blockquote>"]
