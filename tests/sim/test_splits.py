import re
from collections import Counter
from typing import get_args

import pytest

from tipo_vlm.actions import OpenApp, PressKey
from tipo_vlm.agent import expert_run
from tipo_vlm.privacy import CATEGORIES, PRESETS
from tipo_vlm.sim import (
    DECISIONS,
    STARTER_TEMPLATES,
    TEMPLATES,
    draw_mixed,
    draw_tasks,
    find_task,
    stance_of,
    templates_in,
)
from tipo_vlm.sim.catalogue import APPS
from tipo_vlm.sim.render import _font
from tipo_vlm.sim.wording import phrasebook
from tipo_vlm.trajectories import Language, Split
from tipo_vlm.workspace import TipoError, digest

each_language = pytest.mark.parametrize("language", get_args(Language))


def test_there_are_eight_apps_to_learn_and_forty_templates_that_cover_every_category_and_decision():
    assert len({TEMPLATES[name].app for name in templates_in("train")}) >= 8 and len(TEMPLATES) >= 40
    assert {name for template in TEMPLATES.values() for name in template.decisions} == set(DECISIONS)
    learned = {DECISIONS[name].category for each in templates_in("train") for name in TEMPLATES[each].decisions}
    assert learned == set(CATEGORIES)


@each_language
@pytest.mark.parametrize("split", get_args(Split))
def test_the_expert_complies_on_every_template_and_preset_and_no_two_buttons_read_alike(split, language):
    names = templates_in(split, language)
    assert names == [name for name in TEMPLATES if APPS[TEMPLATES[name].app].held_out == (split == "test-apps")]
    for task in draw_tasks(2 * len(names), split, language=language):
        for profile in PRESETS.values():
            phone = task.phone()
            while phone.state.answer is None:
                labels = [widget.label for widget in phone.view().widgets if widget.kind == "button"]
                assert len(set(labels)) == len(labels), task.key
                phone.act(task.expert_action(phone, stance_of(profile)))
                assert phone.state.steps < 15
            verdict = task.judge(phone)
            assert verdict.success and all(task.adherence(verdict, profile)), task.key


@each_language
@pytest.mark.parametrize("section", ["tasks", "words"])
def test_held_out_wording_is_new_and_names_the_same_things(section, language):
    plain, *pools = (
        getattr(phrasebook(language, split), section)
        for split in ("train", "train-wording", "validation-wording", "test-wording")
    )
    reworded = [key for key in pools[-1] if pools[-1][key] != plain[key]]
    assert len(reworded) >= (34 if section == "tasks" else 160)
    for key in reworded:
        wordings = [each for pool in (plain, *pools) for each in pool[key]]
        assert len({each.casefold() for each in wordings}) == len(wordings), key
        assert len({frozenset(re.findall(r"\{(\w+)\}", each)) for each in wordings}) == 1, key


def test_a_held_out_app_is_on_no_training_phone_and_in_no_training_task():
    phone = draw_tasks(1, "train")[0].phone([PressKey(key="home"), OpenApp(app="Hotels")])
    assert phone.state.app is None and "Hotels" not in phone.observe().xml and "Maps" in phone.observe().xml
    with pytest.raises(TipoError, match=r"the train split has no hotels\.book"):
        draw_tasks(1, "train", templates=["hotels.book"])
    asked = find_task("Book a night at Hotel Lee", seed=0)
    assert expert_run(asked, frozenset()).episode("one", "alice", "runs", "expert").held_out


def test_a_mix_keeps_its_proportions_and_spreads_over_the_templates():
    tasks = draw_mixed(68, {"train/en": 2, "train-wording/en": 1, "train/zh": 1})
    assert Counter((task.spec.split, task.spec.language) for task in tasks) == {
        ("train", "en"): 34,
        ("train-wording", "en"): 17,
        ("train", "zh"): 17,
    }
    assert set(Counter(task.template.name for task in tasks).values()) == {2}


def test_the_font_has_every_chinese_character():
    books = [phrasebook("zh", split) for split in get_args(Split)]
    font = _font(20, chinese=True)
    missing = bytes(font.getmask("\U00020000"))
    assert [each for each in set(repr(books)) if each >= "\u2e80" and bytes(font.getmask(each)) == missing] == []


def test_the_first_apps_draw_what_stored_episodes_hold():
    """Pairs are made by playing an episode again from its seed."""
    runs = [expert_run(task, frozenset()) for task in draw_tasks(28, "train", templates=STARTER_TEMPLATES)]
    assert (
        digest(*(run.task + step.screen.xml for run in runs for step in run.steps))
        == "7ef173645bb9176b18ad3e2e129005b9"
    )
