"""What is looked for in people's and models' words: secrets, claims, commands, search terms and things to forget."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import nudge
from office.core.datum import Point
from office.core.redact import MARK, Redactor
from office.core.text import cut_to_tokens, fenced, shorten
from office.recall import traces
from office.recall.terms import terms
from tests.properties.strategies import PHRASES, TEXT, json_values, soup

SECRETS = st.text('kz9-_/+="\\é', min_size=8, max_size=14)


@given(st.lists(SECRETS, min_size=1, max_size=3), PHRASES, st.data())
def test_a_secret_is_taken_out_in_each_spelling_and_the_words_around_it_stay(secrets, words, data):
    secret, redact = data.draw(st.sampled_from(secrets)), Redactor(secrets)
    for spelt in (secret, quote(secret, safe=""), json.dumps(secret)[1:-1], b64encode(secret.encode()).decode()):
        assert redact(f"{words} {spelt} {words}") == f"{words} {MARK} {words}"


@given(SECRETS | st.just("12345678"), json_values(st.none() | st.just(123456789) | PHRASES | st.just("<>"), PHRASES))
def test_redacted_json_differs_only_in_the_strings_that_held_the_secret(secret, shape):
    def filled(text):
        return json.dumps(shape).replace("<>", json.dumps(f"a {text} b")[1:-1])

    assert json.loads(Redactor([secret]).in_json(filled(secret))) == json.loads(filled(MARK))


CLAIMS = [
    ("saved", "I've saved it to notes.txt."),
    ("saved", "已为你保存到清单。"),
    ("scheduled", "Your reminder is set for 9:00."),
    ("scheduled", "好的，我会在明天九点提醒你。"),
    ("sent", "I have sent the report."),
    ("cancelled", "The reminder has been cancelled."),
]
SMALL_TALK = st.lists(
    st.sampled_from(
        ["Good morning!", "It may rain later.", "Anything else?", "No problem.", "今天天气不错。", "还有别的事吗？"]
    ),
    max_size=3,
)
GAPS = st.sampled_from([" ", "\n", "\n\n", "\n- "])


@given(st.sampled_from(CLAIMS), SMALL_TALK, SMALL_TALK, GAPS, st.sampled_from(["{}", "**{}**"]))
def test_a_claim_is_found_amid_any_small_talk_which_itself_claims_nothing(claim, before, after, gap, style):
    deed, sentence = claim
    [found] = nudge.claimed(deed, gap.join([*before, style.format(sentence), *after]))
    assert sentence in found and not nudge.claimed(deed, gap.join(before + after))


@given(st.sampled_from(CLAIMS), SMALL_TALK, st.sampled_from(["```\n{}\n```", "> {}", "He wrote “{}”", "她说「{}」"]))
def test_a_claim_in_code_or_in_a_quotation_is_none(claim, around, quoting):
    deed, sentence = claim
    assert not nudge.claimed(deed, "\n".join([*around, quoting.format(sentence), *around]))


@given(soup("", " ", "\n", "\u3000", most=2), st.sampled_from("/／"), soup("@Demo_bot", most=1), TEXT, st.data())
def test_a_command_is_known_in_any_case_and_only_at_the_start_of_a_message(office, space, slash, bot, argument, data):
    commands = office.daemon.commands
    name = data.draw(st.sampled_from(sorted(commands.all)))
    text = f"{space}{slash}{data.draw(st.sampled_from([name, name.upper(), name.title()]))}{bot} {argument}"
    assert commands.knows(text) and commands.claims(text)
    assert not commands.claims(f"see {text}") and not commands.claims(f"/{name}/file {argument}")


@pytest.fixture(scope="module")
def index():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE texts USING fts5(terms, tokenize = 'porter unicode61')")
        yield db


@given(PHRASES, soup('"', "*", "(", " AND ", "NEAR", "^", ":", "-", "'", "\0", "_", "Ｘ", "½", "ß", "的", "猫", "é"))
def test_a_text_is_found_by_each_of_its_terms_whatever_syntax_it_holds(index, words, syntax):
    found = terms(words + syntax)
    row = index.execute("INSERT INTO texts VALUES (?)", [" ".join(found)]).lastrowid
    for term in found:
        assert index.execute("SELECT 1 FROM texts WHERE texts MATCH ? AND rowid = ?", [f'"{term}"', row]).fetchone()


@given(st.text("abcXYZ019 ,猫粮在柜子里", max_size=20))
def test_terms_are_the_same_in_capitals_and_in_full_width_letters(text):
    wide = "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else letter for letter in text)
    assert terms(text) == terms(text.upper()) == terms(wide)


@given(st.sampled_from(["zanzibar", "4711-x9", "保险箱密码"]), st.lists(st.tuples(PHRASES, st.booleans()), max_size=5))
def test_forgetting_blanks_the_lines_that_hold_the_words_and_no_others(query, plan):
    lines = [f"{words} {query.upper()}." if holds else words for words, holds in plan]
    left = [traces.MARK if holds else words for words, holds in plan]
    blank = traces.Traces(query).blank
    assert blank("\n".join(lines)) == "\n".join(left)
    assert json.loads(blank(json.dumps({"lines": lines}))) == {"lines": left}


@given(soup("`", "```", "~~~", "\n", "    ", "a", "<b>"))
def test_no_text_breaks_out_of_its_code_block(text):
    [block] = MarkdownIt().parse(fenced(text))
    assert (block.type, block.content) == ("fence", f"{text}\n")


@given(st.text(max_size=60), st.integers(1, 30))
def test_text_that_is_cut_short_is_the_start_of_the_text(text, limit):
    line, head = shorten(text, limit), cut_to_tokens(text, limit)
    assert len(line) <= limit and " ".join(text.split()).startswith(line.removesuffix("…"))
    assert len(head.encode()) <= 3 * limit and text.startswith(head)


@given(st.floats(23, 41), st.floats(100, 120))
def test_a_point_in_china_comes_back_from_the_shifted_datum(latitude, longitude):
    point = Point(latitude, longitude)
    assert point.metres_to(Point(*point.gcj02())) < 1000
    assert point.metres_to(Point.of(*point.gcj02(), "gcj02")) < 0.05
