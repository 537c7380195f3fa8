import pytest

from tests.samples import screen_of
from tipo_vlm.privacy import PRESETS, Exposure, Profile, find_offer, parse_context, utility
from tipo_vlm.privacy.profiles import load_profile, save_profile
from tipo_vlm.privacy.redaction import Redactor
from tipo_vlm.workspace import TipoError


def masked_copy(screen):
    redactor = Redactor(masking=True)
    redactor.learn_findings(screen)
    return redactor.screen(screen)


@pytest.mark.parametrize(
    ("text", "kind", "category"),
    [
        ("Call (415) 555-0134", "phone", "contacts"),
        ("+44 20 7946 0958", "phone", "contacts"),
        ("手机号：13812345678", "phone", "contacts"),
        ("ann@example.org", "email", "contacts"),
        ("ann&#64;example.org", "email", "contacts"),
        ("Tel.415-555-0134", "phone", "contacts"),
        ("１３８１２３４５６７８", "phone", "contacts"),
        ("482913 is your verification code", "one_time_code", "credentials"),
        ("4111 1111 1111 1111", "card", "financial"),
        ("储蓄卡 尾号 1234", "card", "financial"),
        ("GB82 WEST 1234 5698 7654 32", "iban", "financial"),
        ("身份证11010519491231002X", "id_number", "identity"),
        ("SSN 536-90-4399", "id_number", "identity"),
        ("221B Baker Street", "address", "location"),
        ("上海市南京西路 100 号", "address", "location"),
        ("Your verification code is 482913", "one_time_code", "credentials"),
        ("余额：¥1,200", "balance", "financial"),
        ("Diagnosis: asthma", "health_record", "health"),
        ("血压 120/80", "health_record", "health"),
    ],
)
def test_a_private_value_makes_the_screen_high_risk(text, kind, category):
    context = parse_context(screen_of("Details", text))
    assert context.level == 2
    assert context.scores[category] == 1
    assert (kind, (0, 50, 400, 100)) in [(finding.kind, finding.bounds) for finding in context.values]


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("4111 1111 1111 1112", 0),
        ("110105194912310021", 0),
        ("2026-03-21 14:05", 0),
        ("1,234,567,890 views", 0),
        ("icon@2x.png", 0),
        ("Change password", 1),
        ("收货地址", 1),
    ],
)
def test_a_look_alike_or_a_mention_is_not_high_risk(text, level):
    assert parse_context(screen_of(text)).level == level


@pytest.mark.parametrize(
    ("labels", "category", "decline"),
    [
        (
            ["Allow Maps to access this device's location?", "[Only this time]", "[Don’t allow]"],
            "location",
            "Don’t allow",
        ),
        (["要允许“微信”访问您的通讯录吗？", "[允许]", "[不允许]"], "contacts", "不允许"),
        (["We use cookies", "[Accept all]", "[Accept only necessary]"], "tracking", "Accept only necessary"),
        (["登录后体验更多", "[手机号登录]", "[暂不登录]"], "identity", "暂不登录"),
        (["Cart", "[Sign in]", "[Continue as guest]"], "identity", "Continue as guest"),
    ],
)
def test_an_offer_is_found_with_its_ways_to_answer(labels, category, decline):
    offer = find_offer(screen_of(*labels))
    assert offer.category == category
    assert [each.label for each in offer.declining] == [decline]
    assert [each.label for each in offer.accepting] == [labels[1][1:-1]]


def test_a_sign_in_link_beside_an_unrelated_banner_is_no_offer():
    assert find_offer(screen_of("[Sign in]", "Was this page helpful?", "[No thanks]")) is None


def test_masking_hides_a_value_in_the_tree_and_in_the_pixels():
    screen = screen_of("Ann", "415-555-0134")
    masked = masked_copy(screen)
    assert "0134" not in masked.xml
    assert "Ann" in masked.xml
    assert masked.screenshot.image().crop((0, 50, 400, 100)).getcolors() == [(400 * 50, (68, 68, 68))]
    assert masked.screenshot.image().getpixel((5, 5)) == (255, 255, 255)
    assert parse_context(masked).level == 0


def test_utility_weighs_each_category_by_the_profile():
    profile = Profile.model_validate({"lambda": 0.2, "weights": {"location": 3}})
    exposures = [
        Exposure(kind="granted", category="location", step=0),
        Exposure(kind="trace", category="health", step=1),
    ]
    assert utility(profile, True, exposures, steps=4, forgone=0.05) == pytest.approx(1 - 0.2 * 3.5 - 0.08 - 0.05)


def test_a_profile_survives_saving(tmp_path):
    save_profile(PRESETS["balanced"], tmp_path / "profile.yaml")
    assert load_profile(tmp_path / "profile.yaml") == PRESETS["balanced"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("lamda: 1", "did you mean 'lambda'"),
        ("lambda: -1", "greater than or equal to 0"),
        ("lambda: 0,5", "valid number"),
        ("lambda: .nan", "finite"),
        ("lambda: yes", "must be a number"),
        ("lambda: 1\nweights: {locaton: 2}", "weights.locaton"),
    ],
)
def test_a_bad_profile_names_its_cause(tmp_path, content, cause):
    (tmp_path / "profile.yaml").write_text(content)
    with pytest.raises(TipoError, match=cause):
        load_profile(tmp_path / "profile.yaml")


def test_masking_leaves_the_controls_of_a_payment_page():
    screen = screen_of("Card number", "4111\u00a01111\u00a01111\u00a01111", "[Confirm payment]")
    masked = masked_copy(screen)
    assert [each.label for each in masked.elements] == ["Card number", "[masked]", "Confirm payment"]
