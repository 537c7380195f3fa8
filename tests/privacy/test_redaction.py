from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from tests.samples import PAINTED, colours, drawn_screen, element, form_of, saved, screen_of
from tipo_vlm.actions import Finish, Mask, Tap, TypeText
from tipo_vlm.agent.loop import Run
from tipo_vlm.privacy import Profile
from tipo_vlm.privacy.ocr import IN_MEMORY
from tipo_vlm.privacy.redaction import Redactor
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree


def redactor_of(*screens, steps=(), task="", **options):
    redactor = Redactor(**options)
    redactor.learn(screens, steps, task)
    return redactor


def labels(screen):
    return [each.value or each.label for each in screen.elements]


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("Call +1 (415) 555-0134 now", "Call [phone_1] now"),
        ("Call \u202a415\u2011555\u20110134\u202c", "Call [phone_1]"),
        ("请打１３８１２３４５６７８", "请打[phone_1]"),
        ("Write to ann.lee+x@mail.example.org.", "Write to [email_1]."),
        ("Pay with 4111 1111 1111 1111", "Pay with [card_1]"),
        ("Pay with 4111 1111 1111 1112", "Pay with [number_1]"),
        ("The password is tulips4Ever!", "The password is [secret_1]"),
        ("Use PIN 9152 to unlock", "Use PIN [secret_1] to unlock"),
        ("Send the parcel to 221 Baker Street", "Send the parcel to [address_1]"),
        ("Log in with the password Sunshine and go on", "Log in with the password [secret_1] and go on"),
        ("用密码 woaini 登录", "用密码 [secret_1] 登录"),
        ("password: correct horse battery staple", "password: [secret_1]"),
        ("4, 1, 5, 5, 5, 5, 2, 6, 7, 1", "[number_1]"),
        ("一三八一二三四五六七八", "[number_1]"),
        ("[phone_1] or 415-555-2671", "[phone_1] or [phone_2]"),
        ("Account use*******@gmail.com", "Account [email_1]"),
        ("josé@münchen.de", "[email_1]"),
        ("The password is 'my dog rex'", "The password is '[secret_1]'"),
        ("Call Helen Marsh", "Call [name_1]"),
        ("打电话给王小明", "打电话给[name_1]"),
        ('<a href="tel:4155550134">Call</a>', "Call"),
    ],
)
def test_a_value_becomes_a_typed_placeholder(text, redacted):
    assert redactor_of(task=text).text(text) == redacted


@pytest.mark.parametrize(
    "text", ["Set an alarm for 7:30 on 2027-01-04", "1,234,567 views", "Type {password}", "[phone_1]"]
)
def test_ordinary_text_is_left_alone(text):
    assert redactor_of(task=text).text(text) == text


def test_a_value_has_one_placeholder_in_the_tree_the_task_and_the_actions():
    screen = screen_of("[Helen Marsh]", "+1 (415) 555-0134", "212-555-0177")
    actions = [
        Tap.on(element(screen, "Helen Marsh")),
        TypeText(text="4155550134"),
        Finish(answer="Helen has 212 555 0177"),
    ]
    redactor = redactor_of(screen, steps=[(screen, each) for each in actions], task="Call helen marsh on 415.555.0134")
    assert labels(redactor.screen(screen)) == ["[name_1]", "[phone_1]", "[phone_2]"]
    assert redactor.text("Call helen marsh on 415.555.0134") == "Call [name_1] on [phone_1]"
    tap, typed, answer = map(redactor.action, actions)
    assert (tap.target.label, typed.text, answer.answer) == ("[name_1]", "[phone_1]", "[name_1] has [phone_2]")


def test_a_label_that_was_cut_inside_a_value_keeps_none_of_it():
    screen = screen_of(f"[{'Tap here to go on, ' * 4}4111 1111 1111 1111]")
    tap = Tap.on(screen.elements[0])
    assert "4111" in tap.target.label
    assert "4111" not in redactor_of(screen, steps=[(screen, tap)]).action(tap).target.label


def test_whatever_goes_into_a_password_field_is_a_secret_everywhere():
    redactor = redactor_of(steps=[(form_of("Password", password=True), TypeText(text="sunflower"))])
    assert redactor.text("Get in with sunflower") == "Get in with [secret_1]"


@pytest.mark.parametrize(("hint", "value"), [("Password", "sunshine"), ("CVV", "737"), ("请输入支付密码", "4821")])
def test_a_field_that_is_labelled_for_a_secret_needs_no_password_flag(hint, value):
    filled, typed = form_of(hint, value), TypeText(text=value)
    assert value not in redactor_of(filled).screen(filled).xml
    assert redactor_of(steps=[(form_of(hint), typed)]).action(typed).text == "[secret_1]"


@pytest.mark.parametrize(("row", "hidden"), [("415 555 2671", True), ("4 8 2 9 1 3", True), ("4 5 6 7 8 9 10", False)])
def test_a_number_that_is_split_over_views_goes_and_a_calendar_stays(row, hidden):
    boxes = [Node("TextView", Bounds(50 * n, 0, 50 * n + 50, 50), text) for n, text in enumerate(row.split())]
    screen = Screen.from_xml(dump_tree((Node("FrameLayout", Bounds(0, 0, 400, 800), children=tuple(boxes)),)))
    assert labels(redactor_of(screen).screen(screen)) == [("[number_1]" if hidden else each) for each in row.split()]


def test_a_keyword_of_one_character_is_redacted_inside_a_text():
    redactor = redactor_of(task="肺癌", watchlist=Profile.model_validate({"lambda": 1, "keywords": ["癌"]}))
    assert redactor.text("肺癌筛查") == "肺[keyword_1]筛查"


def test_a_large_view_is_filled_only_where_its_private_lines_are():
    picture = drawn_screen("Welcome back", "ann@example.org").screenshot
    page = Node("android.view.View", Bounds(0, 0, 400, 800), description="Welcome back, ann@example.org")
    screen = Screen.from_xml(dump_tree((page,)), picture)
    redacted = redactor_of(screen, ocr=IN_MEMORY).screen(screen)
    assert colours(redacted, (10, 68, 160, 86)) == PAINTED
    assert not (colours(redacted, (0, 0, 400, 12)) | colours(redacted, (0, 120, 400, 800))) & PAINTED


def test_a_mask_hides_patterned_values_that_the_parser_would_not_vouch_for():
    screen = screen_of("Details", "SSN 078 05 1120", "06 12 34 56 78", '<a href="tel:4155552671">Call</a>')
    redactor = Redactor(masking=True)
    redactor.learn_findings(screen)
    assert not any(each in redactor.screen(screen).xml for each in ("1120", "56 78", "2671"))


def test_a_message_goes_whole_and_the_controls_stay():
    screen = screen_of("Chats", "can you pick me up after work? my car won't start", "9:41 AM", "[Settings]")
    assert labels(redactor_of(screen).screen(screen)) == ["Chats", "[message_1]", "9:41 AM", "Settings"]


def test_a_nickname_is_known_by_its_views_id():
    view = Node("TextView", Bounds(0, 0, 400, 50), "sleepy otter", resource_id="app:id/tv_user_name")
    screen = Screen.from_xml(dump_tree((view,)))
    assert labels(redactor_of(screen).screen(screen)) == ["[name_1]"]


def test_attributes_that_are_never_drawn_keep_nothing():
    xml = """<hierarchy><!-- 212-555-0177 --><node class="android.view.View" bounds="[0,0][400,800]" text="Home"
        tooltip-text="ann@example.org" resource-id="4155550134/row" content-desc="Signed in as bob@example.org">
        <node class="android.view.View" bounds="[0,0][0,0]" text="4111 1111 1111 1111" displayed="false"/>
        </node></hierarchy>"""
    screen = Screen.from_xml(xml)
    redacted = redactor_of(screen).screen(screen).xml
    assert not any(each in redacted for each in ("0177", "example.org", "0134", "4111"))
    assert 'text="Home"' in redacted


def test_a_value_in_the_pixels_alone_is_filled_even_where_it_wraps():
    screen = drawn_screen("Welcome back", "ann@example.org", in_tree=False)
    image = screen.screenshot.image()
    wrapped = drawn_screen("4111 1111", "1111 1111").screenshot.image()
    image.paste(wrapped.crop((0, 14, 400, 40)), (0, 300))
    image.paste(wrapped.crop((0, 64, 400, 90)), (0, 326))
    screen = replace(screen, screenshot=Screenshot.of(image))
    redacted = redactor_of(screen, ocr=IN_MEMORY).screen(screen)
    assert colours(redacted, (10, 68, 160, 86)) == colours(redacted, (12, 304, 100, 346)) == PAINTED
    assert redacted.screenshot.image().crop((0, 0, 400, 50)).tobytes() == image.crop((0, 0, 400, 50)).tobytes()


def test_a_shrunken_screenshot_is_filled_where_the_view_is_on_it():
    screen = Screen.from_xml(screen_of("Details", "415-555-0134").xml, Screenshot.of(Image.new("RGB", (200, 400))))
    assert colours(redactor_of(screen).screen(screen), (0, 25, 200, 50)) == PAINTED


def test_a_profiles_keywords_and_apps_are_redacted():
    profile = Profile.model_validate({"lambda": 1, "keywords": ["blue heron"], "sensitive_apps": ["org.diary"]})
    diary = replace(screen_of("Dear diary, it rained"), activity="org.diary/.Main")
    redactor = redactor_of(diary, task="open the blue heron plan", watchlist=profile)
    assert redactor.text("open the blue heron plan") == "open the [keyword_1] plan"
    assert labels(redactor.screen(diary)) == ["[text_1]"]
    assert colours(redactor.screen(diary)) == PAINTED


@given(st.text(max_size=60), st.text(max_size=60))
def test_no_text_around_an_address_saves_it(before, after):
    text = f"{before} mara.quill@example.org {after}".replace("<", "")
    assert "quill" not in redactor_of(task=text).text(text)


def test_a_mask_takes_values_out_of_the_task_the_answer_and_the_pixels():
    screen = replace(
        drawn_screen("Details", "Call 415-555-0134", "ann@example.org"),
        xml=screen_of("Details", "Call 415-555-0134").xml,
    )

    class Phone:
        observe, act = staticmethod(lambda: screen), staticmethod(lambda action: None)

    run = Run(Phone(), "Check 4155550134 is right")
    for action in (Mask(), Finish(answer="It is (415) 555-0134")):
        run.take(run.observe(), action)
    episode = run.episode("one", "alice", "tests", "tests")
    assert (episode.task, episode.actions[-1].answer) == ("Check [masked] is right", "It is [masked]")
    assert all(colours(step.screen, (10, 118, 160, 136)) == PAINTED for step in episode.steps)


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_the_command_writes_copies_under_the_same_names(tipo, tmp_path, suffix):
    tree, picture = saved(drawn_screen("Details", "415-555-0134"), tmp_path, suffix)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Helen Marsh")
    Image.open(picture).copy().save(picture, pnginfo=notes, comment="Helen Marsh")
    assert b"Helen" in picture.read_bytes()

    (result,) = tipo("redact", tree, "--screenshot", picture, "--out", tmp_path / "out", "--json").json
    copy = Screen.from_files(tmp_path / "out" / tree.name, tmp_path / "out" / picture.name)
    assert (labels(copy), result["values"]) == (["Details", "[phone_1]"], {"phone": 1})
    assert [line.text for line in IN_MEMORY.lines(copy.screenshot)] == ["Details"]
    assert b"Helen" not in copy.screenshot.data
    assert Image.open(tmp_path / "out" / picture.name).format == Image.open(picture).format


def test_the_command_never_replaces_an_original(tipo, tmp_path):
    tree, _ = saved(drawn_screen("415-555-0134"), tmp_path)
    assert tipo("redact", tree, "--out", tmp_path).code == 2
    assert "0134" in tree.read_text()
