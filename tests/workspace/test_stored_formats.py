"""The samples in datasets/ were written by a released version. They must open for ever, and are never rewritten."""

import shutil

import pytest

from tests.samples import ROOT
from tipo_vlm.evaluation.offline import Marks
from tipo_vlm.evaluation.report import Results
from tipo_vlm.hub.pushes import pushes_of
from tipo_vlm.models.manifest import LEARNED, Learned, Manifest
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.dataset import load_split
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.training.checkpoints import Checkpoint
from tipo_vlm.training.guard import Checks
from tipo_vlm.users import get_user, references
from tipo_vlm.workflows.stages import Stages
from tipo_vlm.workflows.study import Findings
from tipo_vlm.workflows.study.lab import Played
from tipo_vlm.workspace import Workspace


@pytest.fixture
def stored(tmp_path):
    return Workspace(shutil.copytree(ROOT / "datasets" / "format-1", tmp_path / "stored"))


def test_a_profile_and_an_episode_of_format_1_open(stored):
    alice = get_user(stored, "alice")
    (episode,) = alice.store.episodes()
    assert (alice.profile.lambda_, alice.profile.weight("location")) == (0.5, 2)
    assert [action.type for action in episode.actions] == ["tap", "mask", "summarize"]
    assert episode.steps[-1].refusal.action.type == "finish"
    assert all(step.screen.elements and step.screen.screenshot.image().width for step in episode.steps)


def test_a_status_and_a_checkpoints_records_of_format_1_open(stored):
    assert get_user(stored, "alice").status.state == "training"
    (folder,) = stored.home("alice").glob("runs/*/checkpoint")
    assert Checkpoint.load(folder / "tipo.json").step == 100
    assert [each.right for each in Checks.load(folder / "guard.json").checks] == [51, 66]


def test_a_label_of_format_1_opens_and_teaches(stored):
    alice = get_user(stored, "alice")
    (pair,) = gather_lessons([], alice.profile, labels=Labels(alice)).pairs
    assert (pair.source, pair.category, pair.intensity) == ("human", "location", 0.25)
    assert pair.situation.screen.screenshot.image().width


def test_a_dataset_of_format_1_opens(stored):
    (folder,) = (stored.home("alice") / "pairs").glob("alice-*")
    assert load_split(folder)[0]["images"][0].size == (128, 128)


def test_an_adapters_manifest_of_format_1_opens(stored):
    assert Manifest.of(references(stored).path()).rendering.image_size == 128


def test_results_and_quickstart_progress_of_format_1_open(stored):
    assert Results.load(stored.report / "metrics.json").policies["reference"].episodes > 0
    (folder,) = (stored.root / "quickstart").glob("*/")
    assert Stages(stored, folder).output("sft") == references(stored).path()


def test_an_origin_a_push_and_provenance_of_format_1_open(stored):
    alice = get_user(stored, "alice")
    assert alice.store.origin("open").license == "cc-by-4.0"
    assert [each.url for each in pushes_of(alice.home)] == ["https://hub.example/org/name"]
    assert [each.exposed for each in Manifest.of(alice.adapters.path("v1")).provenance] == [False]


def test_the_records_of_evaluations_and_studies_of_format_1_open(stored):
    alice, studies = get_user(stored, "alice"), stored.home("shared") / "studies"
    assert len(Learned.load(alice.adapters.path("v1") / LEARNED).episodes) == 1
    assert [Marks.load(each).right["adherence"] for each in alice.home.glob("evaluations/*/*.json")] == [1]
    assert [len(Played.load(each).attempts) for each in studies.glob("trials/*.json")] == [2]
    assert Findings.load(studies / "report" / "results.json").comparison[0].users["balanced"].episodes == 2
