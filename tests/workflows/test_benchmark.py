import pytest

from tipo_vlm.workflows.benchmark import benchmark_dpo


def test_both_sides_of_the_benchmark_do_the_same_training(tiny_model):
    result = benchmark_dpo(tiny_model, pairs=2, image_size=128, dtype="float32")
    assert result["train_loss"]["tipo"] == pytest.approx(result["train_loss"]["stock"], abs=1e-4)
    assert {"cold_ratio", "warm_ratio"} <= set(result)
