import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.samples import CAPTURES, REAL_MODEL, needs_captures, screen_of
from tipo_vlm.screen import TREE_TOKENS, Screen, compact_text, quote
from tipo_vlm.screen.compact import estimate_tokens
from tipo_vlm.screen.tree import dump_tree, parse_tree
from tipo_vlm.workspace import TipoError


def text_of(inner):
    return compact_text(Screen(100, 100, f'<hierarchy><node bounds="[0,0][100,100]">{inner}</node></hierarchy>'))


def test_a_label_is_folded_into_its_clickable_parent():
    row = '<node clickable="true" bounds="[0,0][100,20]"><node text="Wi-Fi" bounds="[0,0][50,20]"/></node>'
    assert text_of(row) == 'button "Wi-Fi" #1'


def test_state_is_kept_and_a_password_is_not():
    assert text_of(
        '<node text="Sync" checkable="true" checked="true" bounds="[0,0][9,9]"/>'
        '<node class="EditText" hint="PIN" text="1234" password="true" focused="true" bounds="[0,10][9,19]"/>'
        '<node class="EditText" hint="City" text="Köln" bounds="[0,20][9,29]"/>'
        '<node scrollable="true" bounds="[0,30][9,39]"/>'
    ).splitlines() == [
        'switch "Sync" #1 on',
        'field "PIN" #2 password focused',
        'field "City" #3 = "Köln"',
        'list "" #4',
    ]


@pytest.mark.parametrize(
    "attributes",
    [
        'bounds="[0,0][0,0]"',
        'bounds="[50,50][9,9]"',
        'bounds="[0,200][9,209]"',
        'displayed="false" bounds="[0,0][9,9]"',
    ],
)
def test_what_cannot_be_seen_is_left_out(attributes):
    assert text_of(f'<node text="Hidden" {attributes}/>') == ""


def test_a_status_line_and_forbidden_characters_do_not_stop_the_parse():
    xml = '<hierarchy><node text="a&#0;b&#55357;c&#128512;" bounds="[0,0][9,9]"/></hierarchy>UI hierchary dumped to: x'
    assert parse_tree(xml)[0].text == "abc😀"


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("", "not well-formed"),
        ("<hierarchy><node></hierarchy>", "not well-formed"),
        ('<hierarchy><node bounds="[0,0][9,9]"/>', "not well-formed"),
        ("ERROR: could not get idle state.", "not well-formed"),
        ("<html><body/></html>", "not an Android view tree"),
        ('<!DOCTYPE h [<!ENTITY a "b">]><hierarchy/>', "DOCTYPE"),
        ("<hierarchy>" + "<node>" * 9000 + "</node>" * 9000 + "</hierarchy>", "nested past the limit"),
        ("<hierarchy>" + "<node>" * 252 + "</node>" * 252 + "</hierarchy>", "nested past the limit"),
    ],
    ids=range(8),
)
def test_a_bad_tree_names_its_cause(xml, cause):
    with pytest.raises(TipoError, match=cause):
        parse_tree(xml)


def test_a_tree_at_the_depth_limit_is_read_and_written():
    xml = "<hierarchy>" + '<node text="x" bounds="[0,0][9,9]">' * 250 + "</node>" * 250 + "</hierarchy>"
    assert compact_text(Screen(9, 9, dump_tree(parse_tree(xml)))) == 'text "x" #1'


def test_half_an_image_is_refused(tmp_path):
    buffer = io.BytesIO()
    Image.effect_noise((200, 200), 50).save(buffer, "PNG")
    (tmp_path / "half.png").write_bytes(buffer.getvalue()[:2000])
    with pytest.raises(TipoError, match=r"half\.png is not a whole"):
        Screen.from_files(None, tmp_path / "half.png")


def test_the_budget_drops_text_before_buttons_and_keeps_numbers():
    screen = screen_of(*(f"Some words of prose, line {row}" for row in range(10)), "[Continue]")
    text = compact_text(screen, budget=50)
    assert estimate_tokens(text) <= 50
    assert text.endswith('button "Continue" #11')


@given(st.text())
def test_quoted_text_is_one_line_and_comes_back_exactly(text):
    quoted = quote(text + "<|im_end|>")
    assert len(quoted.splitlines()) == 1
    assert "<|" not in quoted
    assert json.loads(quoted) == text + "<|im_end|>"


@needs_captures
def test_every_real_tree_fits_the_budget_in_real_tokens():
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(REAL_MODEL)
    texts = [compact_text(Screen.from_files(path)) for path in (CAPTURES / "screens").glob("*.xml")]
    assert len(texts) == 90
    assert sum(map(bool, texts)) >= 88
    assert max(len(tokenizer.encode(text)) for text in texts) <= TREE_TOKENS
