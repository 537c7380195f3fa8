import json
import os
import re
import subprocess
import sys

import pytest

from tests.samples import ROOT
from tipo_vlm.sim import DECISIONS, TEMPLATES, Decision, register
from tipo_vlm.sim.catalogue import APPS, load_extensions
from tipo_vlm.sim.script import Template
from tipo_vlm.sim.wording import phrasebook
from tipo_vlm.workspace import TipoError


def test_the_documented_app_is_solved_by_the_expert_for_each_preset(tmp_path, workspace):
    (tmp_path / "notes.py").write_text(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.S)[1]
    )
    command = ["eval", "--policy", "expert", "--template", "notes.back-up", "--episodes", "3", "--json"]
    settings = {**os.environ, "TIPO_SIM_APPS": "notes.py", "TIPO_WORKSPACE": str(workspace.root)}
    done = subprocess.run([sys.executable, "-m", "tipo_vlm", *command], cwd=tmp_path, env=settings, capture_output=True)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["compliant_success"], line["privacy_cost"]) for line in lines] == [(1, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("name", "decisions", "wording", "cause"),
    [
        ("shop.checkout", ("guest",), {}, "has the template 'shop.checkout' already"),
        ("shopp.new", ("guest",), {}, "did you mean 'shop'"),
        ("shop.new", ("gust",), {}, "did you mean 'guest'"),
        ("shop.new", (), {}, "at least one privacy decision"),
        ("shop.new", ("guest",), {}, "has no wording"),
        ("shop.new", ("guest",), {"fr": {}}, "unknown language 'fr'"),
        ("shop.new", ("guest",), {"en": {"tasks": {"shop.new": "Buy."}}}, "valid list"),
        ("shop.new", ("guest",), {"en": {"tasks": {"shop.new": ["Buy {}."]}}}, "braces hold the name"),
        ("shop.new", ("guest",), {"en": {"tasks": {"shop.new": ["Buy."]}, "words": {"cart": ["Bag"]}}}, "'cart'"),
    ],
)
def test_a_wrong_registration_is_named_and_adds_nothing(name, decisions, wording, cause):
    before = list(APPS), list(TEMPLATES), list(DECISIONS), phrasebook()
    with pytest.raises(TipoError, match=cause):
        register(
            [Template(name, decisions, id, bool, id)], wording, decisions={"new": Decision("health", ("trace",), 0)}
        )
    assert before == (list(APPS), list(TEMPLATES), list(DECISIONS), phrasebook())


@pytest.mark.parametrize(
    ("category", "avoids"), [("identiy", ("trace",)), ("identity", ("leaked",)), ("identity", "trace")]
)
def test_a_wrong_decision_is_named(category, avoids):
    with pytest.raises(TipoError, match=r"'identiy'|is none"):
        Decision(category, avoids, 0.1)


def test_a_missing_file_of_apps_is_named(monkeypatch):
    monkeypatch.setenv("TIPO_SIM_APPS", "gone.py")
    with pytest.raises(TipoError, match=r"TIPO_SIM_APPS names gone\.py"):
        load_extensions()
