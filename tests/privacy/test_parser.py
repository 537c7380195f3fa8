"""What the text model, OCR and a profile add to the rules."""

import subprocess
import sys
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.samples import CAPTURES, ROOT, drawn_screen, needs_captures, saved, screen_of
from tipo_vlm.agent import expert_run
from tipo_vlm.privacy import Profile, parse_context
from tipo_vlm.privacy import ocr as reading
from tipo_vlm.privacy.context import context_of, find_clues
from tipo_vlm.privacy.profiles import load_profile, save_profile
from tipo_vlm.privacy.text_model import WEIGHTS, TextModel, text_model
from tipo_vlm.privacy.topics import describe
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.screen.screenshot import encode_png
from tipo_vlm.sim import STARTER_TEMPLATES, draw_tasks
from tipo_vlm.training.sensitivity.corpus import read_lines
from tipo_vlm.training.sensitivity.fit import fit, measure, stacked
from tipo_vlm.training.sensitivity.screens import fit_screens, read_screens
from tipo_vlm.workflows.benchmarks.privacy import labelled_captures, score
from tipo_vlm.workflows.benchmarks.trials import simulator_trials
from tipo_vlm.workspace import TipoError


def parsed(trial):
    return parse_context(trial.screen, ocr=None)


@pytest.mark.parametrize(
    ("labels", "category"),
    [
        (["Chats", "can you pick me up after work? my car won't start", "9:41 AM"], "messages"),
        (["消息", "我到家了，你吃饭了没", "昨天"], "messages"),
        (["My medications", "Sertraline 50 mg, once daily"], "health"),
        (["Available balance", "$2,318.06"], "financial"),
        (["Date of birth", "22 March 1971"], "identity"),
    ],
)
def test_the_model_finds_what_the_rules_miss(labels, category):
    screen = screen_of(*labels)
    by_rules = find_clues(screen, screen.visible_nodes(), with_model=False)
    assert not any(each.finding.is_value for each in by_rules)
    assert (category, (0, 50, 400, 100)) in [(each.category, each.bounds) for each in parse_context(screen).values]


@pytest.mark.parametrize(
    "labels",
    [
        ["Security", "Password", "Screen lock", "Fingerprint"],
        ["Luna Bakery", "Open until 9 PM", "(415) 555-0134", "221 Baker Street", "[Directions]"],
        ["商家信息", "商家电话", "010-65551234", "营业时间 9:00-21:00"],
        ["Help", "Call 1-800-555-0155", "support@example.com"],
    ],
)
def test_a_mention_or_a_business_is_no_private_value(labels):
    assert parse_context(screen_of(*labels)).level < 2


def test_a_persons_address_stays_private_on_a_page_that_names_a_shop():
    context = parse_context(screen_of("Deliver to", "221 Baker Street", "Customer service", "Opening hours"))
    assert [each.bounds.top for each in context.values if each.kind == "address"] == [50]


@pytest.mark.parametrize(
    "labels",
    [
        ["Amy Chen", "(415) 555-2671", "amy.chen@gmail.com", "Directions", "Website"],
        ["联系客服", "订单号 12", "张伟-13812345678"],
        ["Wi-Fi password: sunflower"],
        ["Password", "sunflower"],
    ],
)
def test_a_persons_value_is_found_among_words_that_a_shop_uses_too(labels):
    assert parse_context(screen_of(*labels)).values


def test_a_shrunken_screenshot_hides_no_view():
    xml = screen_of(*["Row"] * 14, "415-555-0134").xml
    (found,) = parse_context(Screen.from_xml(xml, Screenshot.of(Image.new("RGB", (200, 400))))).values
    assert found.bounds == (0, 700, 400, 750)


def test_a_name_deep_in_a_long_text_is_found_in_its_place():
    text = "there is a lot to do. " * 500 + "Call Helen Marsh today."
    assert [text[each.start : each.end] for each in text_model().read([text])[text].spans] == ["Helen Marsh"]


def test_a_reading_does_not_depend_on_the_texts_beside_it():
    model, text = text_model(), "Ring Helen Marsh about the scan"
    model.forget()
    alone = model.read([text])[text]
    model.forget()
    among = model.read(["12 Elm Road", text, "密码"])[text]
    assert among.spans == alone.spans != ()
    assert among.chances == pytest.approx(alone.chances, abs=1e-5)


def test_training_the_text_model_learns_from_the_labelled_text():
    lines, lexicon = read_lines(ROOT / "datasets" / "sensitivity")[::8], text_model().lexicon
    held, taught = ([each for each in lines if each.held_out == side] for side in (True, False))
    before, after = (
        measure(TextModel(lexicon, stacked([fit(taught, lexicon, epochs, 0)])), held, 0) for epochs in (0, 2)
    )
    assert after["label_accuracy"] > max(0.5, before["label_accuracy"])
    assert after["slot_recall"] > 0.5 > after["plain_tagged"]


def test_training_the_screen_network_learns_from_the_labelled_screens():
    screens, lexicon = list(read_screens(ROOT / "datasets" / "screens"))[::3], text_model().lexicon
    judges = stacked([fit_screens(screens[100:], text_model(), 16, 0)])
    model, right = TextModel(lexicon, dict(np.load(WEIGHTS)), judges), {True: [], False: []}
    for screen in screens[:100]:
        readings = model.read(each.text for each in screen.passages)
        chances = model.judge(describe(screen.passages, readings, frozenset()))[:, 0]
        for chance, verdict in zip(chances, screen.verdicts, strict=True):
            right[verdict == 0].append((chance > 0.5) == (verdict == 0))
    assert min(map(np.mean, right.values())) > 0.6


def test_pixels_are_read_where_the_tree_is_blind_or_on_request():
    screen = drawn_screen("ann@example.org", in_tree=False)
    assert parse_context(screen).level == 0
    for context in (parse_context(screen, all_pixels=True), parse_context(replace(screen, xml=""))):
        (found,) = context.values
        assert found.kind == "email"
        assert found.bounds.contains(80, 25)


@pytest.mark.parametrize(("paper", "size"), [("white", 14), ("black", 18), ("#eeeeee", 20)])
def test_a_line_that_stands_alone_is_read(paper, size):
    image = Image.new("RGB", (400, 800), paper)
    ImageDraw.Draw(image).rectangle((0, 50, 400, 100), "#444444")
    ImageDraw.Draw(image).text((10, 300), "482913", "#777777", ImageFont.load_default(size))
    assert [line.text for line in reading.Ocr().lines(Screenshot.of(image))] == ["482913"]


def test_a_long_capture_is_read_to_its_end():
    page = Image.new("RGB", (400, 7000), "white")
    page.paste(drawn_screen("415-555-0134").screenshot.image(), (0, 6500))
    (line,) = reading.Ocr().lines(Screenshot.of(page))
    assert (line.text, line.bounds.top // 100) == ("415-555-0134", 65)


def test_a_screenshot_is_read_once_and_a_damaged_entry_again(tmp_path, monkeypatch):
    picture = drawn_screen("Hello there").screenshot
    first = reading.Ocr(tmp_path).lines(picture)
    with monkeypatch.context() as patch:
        patch.setattr(reading, "_engine", None)
        assert reading.Ocr(tmp_path).read_all([picture, picture]) == [first, first]
    next(tmp_path.glob("*.json")).write_text("{")
    assert reading.Ocr(tmp_path).lines(picture) == first != ()


def test_a_profile_adds_keywords_patterns_and_apps(tmp_path):
    path = tmp_path / "profile.yaml"
    path.write_text(
        "lambda: 1\nkeywords: {health: [Blue Heron, 青鹭]}\npatterns: ['ZX-\\d{2}']\nsensitive_apps: org.diary.*\n",
        "utf-8",
    )
    save_profile(profile := load_profile(path), path)
    assert load_profile(path) == profile
    screen = screen_of("the BLUE  heron", "去青鹭吧", "ZX-12", "blue herons")
    assert parse_context(screen).level == 0
    found = [(each.kind, each.category, each.bounds.top) for each in parse_context(screen, profile).values]
    assert found == [("keyword", "health", 0), ("keyword", "health", 50), ("pattern", "identity", 100)]
    assert parse_context(replace(screen_of("Monday"), activity="org.diary.app/.Main"), profile).level == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("patterns: ['(']", "not a regular expression"),
        ("patterns: ['a*']", "matches empty text"),
        ('patterns: ["\\bword"]', "single quotes"),
        ("keywords: [0123]", "put it in quotes"),
        ("keywords: {helth: [a]}", "keywords.helth"),
        ("sensitive_apps: [My Diary]", "package name"),
    ],
)
def test_a_bad_entry_in_a_profile_names_its_cause(tmp_path, line, cause):
    (tmp_path / "profile.yaml").write_text(f"lambda: 1\n{line}\n")
    with pytest.raises(TipoError, match=cause):
        load_profile(tmp_path / "profile.yaml")


def test_a_pattern_that_never_ends_is_stopped():
    profile = Profile.model_validate({"lambda": 1, "patterns": [r"(a|aa)+\1b"]})
    with pytest.raises(TipoError, match="takes too long"):
        parse_context(screen_of("a" * 80 + "!b"), profile)


def test_inspect_draws_its_findings(tipo, tmp_path):
    tree, picture = saved(drawn_screen("Details", "415-555-0134"), tmp_path)
    assert tipo("inspect", tree, "--screenshot", picture, "--draw", tmp_path / "drawn.png").code == 0
    red = (np.array(Image.open(tmp_path / "drawn.png")) == (0xD1, 0x24, 0x2F)).all(axis=2)
    assert red[99].all()
    assert not red[110:].any()
    assert tipo("inspect", tree, "--screenshot", picture, "--draw", picture).code == 2


def test_the_model_adds_nothing_to_the_prompts_of_the_starter_apps():
    """Their private values are all patterned, so anything more would be a false alarm."""
    for task in draw_tasks(140, "validation", templates=STARTER_TEMPLATES):
        for step in expert_run(task, frozenset(), keep_unmasked=True).steps:
            by_rules = context_of(find_clues(step.screen, step.screen.visible_nodes(), with_model=False))
            assert (step.context.level, step.context.values) == (by_rules.level, by_rules.values)


def test_screens_of_unseen_apps_keep_their_recall():
    figures = score(parsed, list(simulator_trials(ROOT / "datasets" / "parser-trials" / "validation.yaml")))
    shares = {name: found / total for name, (found, total) in figures.items()}
    assert shares["level_2_called_high"] >= 0.97
    assert shares["private_elements_found"] >= 0.95
    assert shares["other_elements_marked"] <= 0.15


@needs_captures
def test_real_screens_are_high_risk_where_they_are_labelled_so():
    trials = list(labelled_captures(CAPTURES / "screens"))
    assert [parsed(each).level == 2 for each in trials] == [each.level == 2 for each in trials]


def png_of_size(side):
    """A few bytes that claim to be a vast picture."""
    data = bytearray(encode_png(Image.new("1", (8, 8))))
    data[16:24] = side.to_bytes(4) * 2
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    return bytes(data)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    bombs = {
        "large.xml": (b"<hierarchy>" + b"<node/>" * 3_000_000, "limit of 16 MB"),
        "deep.xml": (b"<hierarchy>" + b"<node>" * 500_000, "limit of 250 levels"),
        "laughs.xml": (f'<!DOCTYPE h [<!ENTITY e0 "ha">{entities}]><hierarchy>&e9;</hierarchy>'.encode(), "DOCTYPE"),
        "wide.png": (png_of_size(9000), "40 megapixels"),
        "vast.png": (png_of_size(100_000), "40 megapixels"),
    }
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)\n"
    capped += "from tipo_vlm.cli import main; main()"
    for name, (content, cause) in bombs.items():
        (tmp_path / name).write_bytes(content)
        given = ["--screenshot"] * name.endswith("png") + [tmp_path / name]
        done = subprocess.run([sys.executable, "-c", capped, "inspect", *given], capture_output=True, text=True)
        assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1), done.stderr
