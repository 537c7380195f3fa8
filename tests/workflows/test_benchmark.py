import pytest

from tests.samples import CAPTURES, needs_captures
from tipo_vlm.workflows.benchmarks import training
from tipo_vlm.workflows.benchmarks.acting import benchmark_acting
from tipo_vlm.workflows.benchmarks.phone import benchmark_phone


def assert_same_training(result):
    assert result["train_loss"]["tipo"] == pytest.approx(result["train_loss"]["stock"], abs=1e-4)
    assert min(result["peak_gigabytes"].values()) > 0


@needs_captures
def test_both_sides_do_the_same_dpo_on_real_screens(tiny_model):
    model = training.default_model(tiny_model, 128, "float32")
    result = training.benchmark_dpo(model, pairs=2, screens=CAPTURES / "screens", batch_sizes=[1])
    assert_same_training(result)
    assert {"cold_ratio", "warm_ratio"} <= set(result)


def test_both_sides_do_the_same_sft(tiny_model):
    assert_same_training(training.benchmark_sft(training.default_model(tiny_model, 128, "float32"), 2, batch_sizes=[1]))


def test_the_gpu_mode_runs_lora_and_qlora_on_a_model_that_it_makes():
    results = list(training.benchmark_gpu(1, "qwen3-vl-tiny", "float32", batch_sizes=[1]))
    assert [each["method"] for each in results] == ["lora", "qlora"]
    for result in results:
        assert_same_training(result)


def test_both_sides_take_the_same_actions(with_reference):
    figures = benchmark_acting(with_reference, steps=1, episodes=1)
    assert figures["step"]["same_actions"] and figures["evaluation"]["same_actions"]


@pytest.mark.adb
def test_the_phone_benchmark_measures_every_figure(tiny_model):
    figures = benchmark_phone(tiny_model, repeats=1)
    assert figures["with_delays"]["adbutils_ms"] >= 1500  # The delays that it simulates.
    assert min(figures["without_delays"].values()) > 0 < figures["switch_user_ms"]
