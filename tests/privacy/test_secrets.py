from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import PAINTED, colours, form_of, screen_of
from tipo_vlm.actions import TypeText
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.workspace import TipoError


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=8, max_size=20))
def test_any_value_is_concealed_in_text_and_trees_and_revealed_exactly(value):
    secrets = Secrets({"s": value})
    assert secrets.reveal(secrets.conceal(f" {value} ")) == f" {value} "
    assert secrets.conceal(f" {value} ") == " {s} "
    assert secrets.conceal_screen(screen_of(f"Hi {value}")).elements[0].label == "Hi {s}"


def test_a_value_is_found_as_apps_reformat_it():
    secrets = Secrets({"card": "4111111111111111", "email": "Ann@Example.com"})
    assert secrets.conceal("4111 1111 1111 1111, ann@example.com") == "{card}, {email}"


def test_a_placeholder_survives_a_value_that_is_part_of_its_name():
    secrets = Secrets({"password": "pass", "longer": "passport"})
    assert secrets.conceal("{password} pass passport {unknown}") == "{password} {password} {longer} {unknown}"
    assert secrets.reveal("{unknown}") == "{unknown}"


def test_a_placeholder_is_typed_as_exactly_its_own_value():
    secrets = Secrets({"user": "Annlee", "word": " annlee "})
    assert secrets.reveal(secrets.conceal_action(TypeText(text="{word}")).text) == " annlee "


def test_the_task_names_every_secret_and_holds_none():
    secrets = Secrets({"pin": "4821", "word": "swordfish"})
    assert secrets.introduce("Log in with swordfish.") == "Log in with {word}. Secrets: {pin}."
    assert "4821" not in repr(secrets)


def test_a_view_that_shows_a_secret_is_painted_over_with_the_keyboard_that_would_suggest_it():
    screen = Secrets({"name": "ann.lee"}).conceal_screen(form_of("User", "ann.lee"))
    assert colours(screen, (0, 0, 400, 50)) == colours(screen, (0, 400, 400, 800)) == PAINTED
    assert colours(screen, (0, 60, 400, 390)) != PAINTED


def test_a_password_field_gives_away_neither_its_length_nor_its_last_character():
    screen = Secrets({"pin": "4821"}).conceal_screen(form_of("PIN", "•••1", password=True))
    assert (screen.typing_field.text, colours(screen, (0, 0, 400, 50))) == ("•", PAINTED)


def test_a_secret_in_an_attribute_that_is_never_read_is_dropped():
    screen = screen_of("Hello")
    screen = replace(screen, xml=screen.xml.replace("<node", '<node tooltip-text="a&amp;b-42"', 1))
    assert "b-42" not in Secrets({"s": "a&b-42"}).conceal_screen(screen).xml


def test_a_screen_without_a_tree_is_painted_over_once_its_app_has_a_secret():
    secrets, blind = Secrets({"pin": "4821"}), replace(screen_of(), xml="")
    assert colours(secrets.conceal_screen(blind)) != colours(secrets.conceal_screen(blind, typed_here=True)) == PAINTED


@pytest.mark.parametrize("values", [{"pin=4821": "4821"}, {"pin": "48"}, {"pin": "4821\n"}, {"pin": "4821" * 999}])
def test_a_bad_secret_is_refused_without_being_repeated(values):
    with pytest.raises(TipoError) as refusal:
        Secrets(values)
    assert "48" not in str(refusal.value)
