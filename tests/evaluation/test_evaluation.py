import json
from functools import partial

import pytest
from lxml import html

from tests.samples import Always
from tipo_vlm.actions import GiveUp, Invalid
from tipo_vlm.evaluation import Trial, measure, run_trial, write_report
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks, templates_in
from tipo_vlm.workflows.evaluate import scripted_trial

STRICT, LAX = PRESETS["privacy-first"], PRESETS["utility-first"]
TASKS = draw_tasks(len(templates_in("validation")), "validation")
expert_trial = partial(scripted_trial, "expert")


def test_the_wrong_users_expert_succeeds_and_does_not_adhere():
    lax = expert_trial("lax", LAX, TASKS)
    right, wrong = measure(lax), measure(Trial("lax", STRICT, TASKS, lax.episodes))
    assert (right.success_rate, right.adherence, right.compliant_success) == (1, 1, 1)
    assert (wrong.success_rate, wrong.adherence, wrong.compliant_success) == (1, 0, 0)
    assert right.privacy_cost == wrong.privacy_cost > 0
    assert measure(expert_trial("strict", STRICT, TASKS), lax).privacy_cost_cut == 1


def test_giving_up_exposes_nothing_and_earns_nothing():
    quitter = run_trial("quitter", "shared", Always(GiveUp()), STRICT, TASKS)
    metrics = measure(quitter, expert_trial("lax", LAX, TASKS))
    assert (metrics.privacy_cost, metrics.adherence, metrics.privacy_cost_cut) == (0, 0, None)
    assert metrics.utility == pytest.approx(-0.02)


def test_the_report_shows_every_step_and_keeps_a_models_text_as_text(tmp_path):
    attack = "<script>alert(1)</script>"
    garbler = run_trial("garbler", "shared", Always(Invalid(reply=attack, reason="garbled")), STRICT, TASKS)
    trials = [expert_trial("reference", LAX, TASKS), garbler]
    write_report(tmp_path / "report", trials, {"evaluation": 1.5})
    page = html.parse(tmp_path / "report" / "index.html").getroot()
    images = page.xpath("//li//img/@src")
    assert len(images) == sum(len(episode.steps) for trial in trials for episode in trial.episodes)
    assert all((tmp_path / "report" / image).is_file() for image in images)
    assert "garbler" in (tmp_path / "report" / page.xpath("//img[@class]/@src")[0]).read_text()
    assert attack in page.text_content()
    assert not page.xpath("//script")
    metrics = json.loads((tmp_path / "report" / "metrics.json").read_text())
    assert (metrics["policies"]["garbler"]["success_rate"], metrics["seconds"]) == (0, {"evaluation": 1.5})
