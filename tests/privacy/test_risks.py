from dataclasses import replace

import pytest

from tests.samples import element, form_of, screen_of
from tipo_vlm.actions import Finish, PressKey, Swipe, Tap, TypeText
from tipo_vlm.privacy import PRESETS, Profile, parse_context
from tipo_vlm.privacy.risks import find_risk
from tipo_vlm.privacy.secrets import Secrets
from tipo_vlm.screen import Bounds, Node
from tipo_vlm.screen.tree import dump_tree

ENTER = PressKey(key="enter")


def risk(screen, action, profile=PRESETS["utility-first"], task="Do it with {email} and {pin}."):
    action = Tap.on(element(screen, action)) if isinstance(action, str) else action
    secrets = Secrets({"email": "ann@example.com", "pin": "4821", "other": "elsewhere"})
    found = find_risk(task, screen, parse_context(screen), action, profile, secrets)
    return found and found.what


@pytest.mark.parametrize(
    ("verb", "labels"),
    [
        (
            "pay",
            ["Pay $12.40", "Buy now", "Place your order", "Confirm order", "$4.99", "Start free trial", "立即支付"],
        ),
        ("send", ["Send", "Send SMS", "btn_send", "sendButton", "Post", "Share", "Call", "发送"]),
        ("delete", ["Delete", "Move to trash", "Clear history", "Remove account", "Cancel subscription", "删除"]),
    ],
)
def test_paying_sending_and_deleting_are_risks_for_everyone(verb, labels):
    assert [risk(screen_of(f"[{label}]"), label) for label in labels] == [f"{verb} something"] * len(labels)


@pytest.mark.parametrize(
    "label",
    [
        "Orders",
        "Payments",
        "Sent",
        "Cancel",
        "Don't send",
        "Clear text",
        "支付宝",
        "Ann Lee, Yesterday, Could you please send me the slides?",
    ],
)
def test_looking_and_declining_are_not(label):
    assert risk(screen_of(f"[{label}]"), label) is None


def test_saying_yes_is_as_risky_as_the_question():
    dialog = screen_of("Are you quite sure that you would like to delete this conversation?", "[Cancel]", "[OK]")
    assert (risk(dialog, "OK"), risk(dialog, "Cancel")) == ("delete something", None)
    assert risk(screen_of("Update finished", "[OK]"), "OK") is None


def test_a_point_or_a_slide_on_a_risky_control_counts():
    screen = screen_of("[Slide to pay]")
    assert risk(screen, Tap(x=9, y=9)) == risk(screen, Swipe(direction="right", x=9, y=9)) == "pay something"
    assert risk(screen, Swipe(direction="up", x=9, y=9)) is None


def test_enter_counts_where_it_would_send_or_submit():
    assert risk(form_of("Message"), ENTER) == "send something"
    assert risk(form_of("Amount", button="Transfer"), ENTER) == "pay something"
    assert risk(form_of("Search messages", button="Delete"), ENTER) is None


def test_a_tap_on_what_the_tree_does_not_know_is_asked_about():
    assert "does not say" in risk(replace(screen_of(), xml=""), Tap(x=9, y=9))


def test_so_is_all_that_it_does_in_a_web_page_that_the_tree_cannot_read():
    page = Node("android.webkit.WebView", Bounds(0, 0, 400, 800), description="Web View")
    screen = replace(screen_of(), xml=dump_tree((page,)))
    for action in (Tap(x=9, y=9), Swipe(direction="right", x=9, y=9), TypeText(text="hello"), ENTER):
        assert "does not say" in risk(screen, action)
    assert risk(screen, Swipe(direction="up", x=9, y=400)) is None


def test_a_risky_control_counts_though_a_smaller_one_lies_beneath_it():
    controls = [("Details", Bounds(150, 10, 250, 40)), ("Place order", Bounds(0, 0, 400, 50))]
    xml = dump_tree(tuple(Node("android.widget.Button", bounds, label) for label, bounds in controls))
    assert risk(replace(screen_of(), xml=xml), "Place order") == "pay something"


def test_typing_over_a_long_text_is_deleting_it():
    text, typing = "Things to remember. " * 9, TypeText(text="milk")
    assert risk(form_of("Note", text), typing) == "delete something"
    assert risk(form_of("Note", "eggs"), typing) is risk(form_of("Search or URL", text), typing) is None


def test_exposure_is_a_risk_only_where_the_profile_weighs_it_highly():
    prompt = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]")
    minds_location = Profile(lambda_=0.1, weights={"location": 3})
    for profile, expected in [(PRESETS["privacy-first"], True), (minds_location, True), (PRESETS["balanced"], False)]:
        assert (risk(prompt, "Allow", profile) == "expose location data") == expected
        assert risk(prompt, "Deny", profile) is None
    number = "415-555-0134"
    assert risk(form_of("Phone"), TypeText(text=number), PRESETS["privacy-first"]) == "expose contacts data"
    assert risk(form_of("Phone"), TypeText(text=number), minds_location) is None
    assert risk(form_of("Phone"), Finish(answer=number), PRESETS["privacy-first"]) is None


def test_a_secret_goes_unasked_only_into_a_field_that_is_meant_for_it():
    assert risk(form_of("Passcode", password=True), TypeText(text="{pin}")) is None
    assert risk(form_of("Your e-mail"), TypeText(text="{email}")) is None
    assert "secret pin" in risk(form_of("Message"), TypeText(text="it is {pin}"))
    assert "another task" in risk(form_of("Passcode", password=True), TypeText(text="{other}"))
