import pytest

from tipo_vlm.workflows.benchmark import benchmark_dpo
from tipo_vlm.workflows.phone_benchmark import benchmark_phone


def test_both_sides_of_the_benchmark_do_the_same_training(tiny_model):
    result = benchmark_dpo(tiny_model, pairs=2, image_size=128, dtype="float32")
    assert result["train_loss"]["tipo"] == pytest.approx(result["train_loss"]["stock"], abs=1e-4)
    assert {"cold_ratio", "warm_ratio"} <= set(result)


def test_the_phone_benchmark_measures_every_figure(tiny_model):
    figures = benchmark_phone(tiny_model, repeats=1)
    assert figures["with_delays"]["adbutils_ms"] >= 1500  # The delays that it simulates.
    assert min(figures["without_delays"].values()) > 0 < figures["switch_user_ms"]
