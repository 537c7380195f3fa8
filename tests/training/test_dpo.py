import math
from typing import get_args

import pytest
import torch
from datasets import concatenate_datasets, load_dataset
from transformers import AutoProcessor
from trl import DPOConfig, DPOTrainer

from tests.samples import screen_of, situation_of
from tipo_vlm.actions import Finish, GiveUp, NoAction
from tipo_vlm.models import unshared
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.lora import attach_new, load_adapted
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences import Pair, gather_lessons
from tipo_vlm.preferences.dataset import load_split, open_split, save_lessons
from tipo_vlm.preferences.rows import PAIR_FEATURES, to_dataset
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training import launch
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.losses import intensity_weight, pair_loss
from tipo_vlm.training.recipes import DpoRecipe, LossType
from tipo_vlm.workflows.benchmarks.data import simulator_lessons, with_candidates
from tipo_vlm.workflows.benchmarks.timing import stock_trainer
from tipo_vlm.workspace import TipoError

RENDERING = Rendering(image_size=128)
PLAIN = {"objective": "dpo", "nll_weight": 0, "learning_rate": 1e-3}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    lessons = gather_lessons([], PRESETS["privacy-first"], draw_tasks(9, "train"), contrasts=True)
    return save_lessons(lessons, tmp_path_factory.mktemp("data") / "pairs", RENDERING, "alice", [])


@pytest.fixture
def fresh(tiny_reference):
    return lambda dtype="float32": load_adapted(tiny_reference, dtype, trainable=True)


def trainable(trainer):
    return {name: weight for name, weight in trainer.model.named_parameters() if weight.requires_grad}


def move_from_reference(trainer):
    torch.manual_seed(1)
    for weight in trainable(trainer).values():
        weight.data += 0.05 * torch.randn_like(weight)
    return trainer


def loss_of(trainer, rows):
    batch = trainer.data_collator([trainer.train_dataset[row] for row in rows])
    return trainer.compute_loss(trainer.model.train(), batch)


@pytest.mark.parametrize("checkpointing", [False, True])
def test_two_epochs_with_accumulation_follow_stock(fresh, folder, tmp_path, checkpointing):
    settings = {"num_train_epochs": 2, "per_device_train_batch_size": 2, "gradient_accumulation_steps": 2}
    recipe = DpoRecipe(**PLAIN, **settings, logging_steps=1, gradient_checkpointing=checkpointing)
    pairs = to_dataset(simulator_lessons(8, seed=0)[0], PAIR_FEATURES, RENDERING, "alice")
    histories = []
    for build in (TipoDPOTrainer, stock_trainer):
        trainer = build(fresh(), recipe, pairs, tmp_path)
        trainer.train()
        histories.append([log[key] for log in trainer.state.log_history[:-1] for key in ("loss", "grad_norm")])
    assert len(histories[0]) == 8
    assert histories[0] == pytest.approx(histories[1], abs=1e-3)


def test_the_first_sigmoid_loss_is_ln_2_and_the_reference_is_the_frozen_sft_adapter(fresh, folder, tmp_path):
    vlm = fresh()
    trainer = TipoDPOTrainer(
        vlm, DpoRecipe(learning_rate=1e-2), load_split(folder), tmp_path, load_split(folder, "replay")
    )
    before = {name: weight.clone() for name, weight in vlm.model.named_parameters()}
    trainer.train()
    assert trainer.state.log_history[0]["loss/sigmoid"] == pytest.approx(math.log(2), abs=1e-5)
    moved = {name for name, weight in vlm.model.named_parameters() if not torch.equal(weight, before[name])}
    assert moved == {name for name in before if ".default." in name}
    assert all(torch.equal(before[name], before[name.replace(".default.", ".ref.")]) for name in moved)


def test_a_fresh_adapter_has_the_base_model_as_its_reference(tiny_model, folder, tmp_path):
    vlm = Vlm.load(tiny_model, RENDERING, "float32")
    attach_new(vlm, rank=4, alpha=8)
    trainer = TipoDPOTrainer(vlm, DpoRecipe(**PLAIN), load_split(folder), tmp_path)
    assert loss_of(trainer, [0, 1]).item() == pytest.approx(math.log(2), abs=1e-5)
    assert abs(loss_of(move_from_reference(trainer), [2, 3]).item() - math.log(2)) > 1e-3


def test_each_screenshot_and_each_reference_pass_runs_once_in_three_epochs(fresh, folder, tmp_path, monkeypatch):
    vlm, pairs = fresh(), load_split(folder)
    trainer = TipoDPOTrainer(vlm, DpoRecipe(**PLAIN, num_train_epochs=3), pairs, tmp_path)
    encoded, passes, encode, scores = [], [], vlm.encode_images, trainer.scorer.scores
    monkeypatch.setattr(vlm, "encode_images", lambda images: encoded.extend(images) or encode(images))

    def counted(rows, adapter="default"):
        passes.extend(rows if adapter == "ref" else ())
        return scores(rows, adapter)

    monkeypatch.setattr(trainer.scorer, "scores", counted)
    trainer.train()
    assert len(encoded) == len(set(encoded)) > 0
    assert len(passes) == len(set(passes)) > len(pairs)


def test_stock_dpo_trainer_trains_on_our_dataset_as_it_is(fresh, tiny_model, folder, tmp_path):
    pairs = load_dataset(str(folder), split="train", cache_dir=str(tmp_path / "cache"))
    model = fresh().model
    settings = {"max_steps": 3, "per_device_train_batch_size": 1, "learning_rate": 1e-2, "logging_steps": 1}
    config = DPOConfig(str(tmp_path), use_cpu=True, bf16=False, max_length=None, save_strategy="no", **settings)
    processor = AutoProcessor.from_pretrained(tiny_model, do_image_splitting=False)
    trainer = DPOTrainer(model, args=config, train_dataset=pairs, processing_class=processor)
    trainer.train()
    losses = [log["loss"] for log in trainer.state.log_history[:-1]]
    assert losses[0] == pytest.approx(math.log(2), abs=1e-3)
    assert losses[-1] != pytest.approx(math.log(2), abs=1e-4)


def pair_dataset(intensity=1.0, task="Do it.", colour="white"):
    pair = Pair(
        "one",
        situation_of(screen_of("[OK]", colour=colour), task),
        Finish(),
        GiveUp(),
        "rule",
        "privacy",
        None,
        intensity,
    )
    return to_dataset([pair], PAIR_FEATURES, RENDERING, "alice")


def test_pixels_and_intensity_reach_the_loss(fresh, tmp_path):
    pairs = concatenate_datasets([pair_dataset(), pair_dataset(intensity=0.01), pair_dataset(colour="red")])
    for objective, intensity_matters in (("tipo", True), ("dpo", False)):
        trainer = move_from_reference(
            TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1, objective=objective), pairs, tmp_path)
        )
        plain, faint, red = (loss_of(trainer, [row]).item() for row in range(3))
        assert (abs(plain - faint) > 1e-3) == intensity_matters
        assert abs(plain - red) > 1e-4


def test_a_pair_whose_chosen_action_leads_by_the_settled_gap_keeps_only_its_nll():
    logps, ones = torch.tensor([[-1.0, -4.0], [-1.0, -6.0]]), torch.ones(2)
    loss = pair_loss(logps, logps, torch.ones(2, 2), ones, DpoRecipe(learning_rate=1, nll_weight=2, settled_gap=4))
    assert loss.total.tolist() == pytest.approx([math.log(2) + 2, 2])


def test_a_prompt_past_trls_default_length_is_not_cut(fresh, tmp_path):
    trainer = TipoDPOTrainer(fresh(), DpoRecipe(**PLAIN), pair_dataset(task="1" * 1500), tmp_path)
    assert len(trainer.collate([trainer.train_dataset[0]])["comparisons"][0].chosen[0].prompt) > 1500
    loss_of(trainer, [0]).backward()
    assert all(weight.grad.isfinite().all() and weight.grad.any() for weight in trainable(trainer).values())


def test_padding_is_never_taught_unless_the_gate_is_taken_out(fresh, tmp_path):
    situation, sides = situation_of(screen_of("[OK]")), [(Finish(), NoAction()), (NoAction(), Finish())]
    pairs = [Pair("one", situation, *side, "align", "task", None, 1.0) for side in sides]
    padded = to_dataset(pairs, PAIR_FEATURES, RENDERING, "alice")
    trainer = TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1), padded, tmp_path)
    assert "no_action" not in str([row["chosen"] for row in trainer.train_dataset])
    assert "no_action" in str([row["rejected"] for row in trainer.train_dataset])
    ungated = TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1, padding_gate=False), padded, tmp_path)
    assert "no_action" in str([row["chosen"] for row in ungated.train_dataset])


def test_the_sft_objective_is_the_nll_term_alone_and_needs_no_reference(fresh, folder, tmp_path):
    pairs, replay, losses = load_split(folder), load_split(folder, "replay"), []
    for keys in ({"objective": "dpo", "loss_weights": [0]}, {"objective": "sft"}):
        recipe = DpoRecipe(learning_rate=1, nll_weight=3, replay_weight=0.5, **keys)
        trainer = move_from_reference(TipoDPOTrainer(fresh(), recipe, pairs, tmp_path, replay))
        losses.append(loss_of(trainer, [0, 1, len(pairs)]).item())
    assert losses[0] == pytest.approx(losses[1], rel=1e-5)
    assert not trainer._known_logps


def test_replay_adds_its_weighted_nll(fresh, folder, tmp_path):
    recipe, replay = DpoRecipe(**PLAIN, replay_weight=0.5), load_split(folder, "replay")
    trainer = TipoDPOTrainer(fresh(), recipe, pair_dataset(), tmp_path, replay)
    (row,) = trainer.collate([trainer.train_dataset[1]])["replay"]
    nll = -trainer.scorer.scores([row]).logps.item() / len(row.reply)
    assert loss_of(trainer, [1]).item() == pytest.approx(0.5 * nll)
    assert loss_of(trainer, [0, 1]).item() == pytest.approx((math.log(2) + 0.5 * nll) / 2, abs=1e-5)


def test_a_bfloat16_model_trains_float32_adapter_weights(fresh, folder, tmp_path):
    trainer = TipoDPOTrainer(
        fresh("bfloat16"), DpoRecipe(learning_rate=1e-3, max_steps=2), load_split(folder), tmp_path
    )
    assert math.isfinite(trainer.train().training_loss)
    assert trainer.state.log_history[0]["loss/sigmoid"] == pytest.approx(math.log(2), abs=0.01)
    assert {weight.dtype for weight in trainable(trainer).values()} == {torch.float32}


def test_a_dataset_without_rows_or_images_is_refused(fresh, tmp_path):
    for pairs, cause in (
        (pair_dataset().select([]), "no rows"),
        (pair_dataset().rename_column("images", "pixels"), "`images`"),
    ):
        with pytest.raises(TipoError, match=cause):
            TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1), pairs, tmp_path)


def test_the_loss_is_the_documented_formula():
    weight = intensity_weight(0.0625, cap=0.25, gamma=0.5)
    logps, reference = torch.tensor([[-2.0, -9.0]]), torch.tensor([[-3.0, -4.0]])
    loss = pair_loss(
        logps, reference, torch.tensor([[4.0, 1.0]]), torch.tensor([weight]), DpoRecipe(learning_rate=1, nll_weight=2)
    )
    assert (weight, intensity_weight(7, 0.25, 0.5)) == (0.5, 1)
    assert loss.total.item() == pytest.approx(math.log1p(math.exp(-0.5 * 0.6)) + 2 * 0.5 * 2 / 4)


def test_every_loss_type_equals_trls(fresh, folder, tmp_path):
    pairs = load_split(folder)
    ours = move_from_reference(TipoDPOTrainer(fresh(), DpoRecipe(**PLAIN), pairs, tmp_path))
    stock = move_from_reference(stock_trainer(fresh(), DpoRecipe(**PLAIN), pairs, tmp_path))
    mixes = [([name], [1.0]) for name in get_args(LossType)] + [(["hinge", "robust"], [0.3, 2.0])]
    seen = set()
    for names, weights in mixes:
        noise = 0.1 if names[-1] in ("robust", "udpo", "exo_pair", "aot", "aot_unpaired") else 0
        ours.recipe = DpoRecipe(**PLAIN, loss_type=names, loss_weights=weights, label_smoothing=noise)
        stock.loss_types, stock.loss_weights, stock.label_smoothing = names, weights, noise
        expected = loss_of(stock, [0, 2, 4]).item()
        assert loss_of(ours, [0, 2, 4]).item() == pytest.approx(expected, rel=1e-4), names
        seen.add(round(expected, 5))
    assert len(seen) == len(mixes)


def plain_logps(trainer, step, adapter):
    """Of each token of a step's reply, over the whole vocabulary, by the model's own forward pass."""
    (row,) = trainer.collate([step])["replay"]
    return unshared.reply_logits(trainer.vlm, [row], adapter).log_softmax(-1), row.reply


def test_the_trajectory_objective_sums_log_ratios_over_each_sides_own_screens(fresh, folder, tmp_path):
    rows = open_split(folder, "trajectories", "train")
    index, row = next((i, row) for i, row in enumerate(rows) if len(row["chosen_steps"]) > len(row["rejected_steps"]))
    assert len({step["images"][0]["bytes"] for step in row["chosen_steps"]}) > 1
    recipe = DpoRecipe(learning_rate=1, objective="trajectory", nll_weight=0, intensity_gamma=0)
    trainer = move_from_reference(TipoDPOTrainer(fresh(), recipe, rows, tmp_path))

    def ratio(step):
        (ours, reply), (reference, _) = (plain_logps(trainer, step, each) for each in ("default", "ref"))
        return (ours - reference)[range(len(reply)), reply].sum().item()

    margin = 0.1 * (sum(map(ratio, row["chosen_steps"])) - sum(map(ratio, row["rejected_steps"])))
    assert abs(margin) > 1e-3
    assert loss_of(trainer, [index]).item() == pytest.approx(math.log1p(math.exp(-margin)), abs=1e-5)


def test_the_kl_term_is_the_exact_divergence_per_token(fresh, folder, tmp_path):
    recipe, replay = DpoRecipe(**PLAIN), open_split(folder, "replay", "train")
    trainer = move_from_reference(TipoDPOTrainer(fresh(), recipe, pair_dataset(), tmp_path, replay))
    without = loss_of(trainer, [0, 1]).item()
    trainer.recipe = recipe.model_copy(update={"kl_weight": 3})
    pair = trainer.train_dataset[0]
    divergences = [
        torch.nn.functional.kl_div(
            *(plain_logps(trainer, step, each)[0] for each in ("ref", "default")),
            reduction="batchmean",
            log_target=True,
        ).item()
        for step in ({**pair, "completion": pair["chosen"]}, replay[0])
    ]
    assert min(divergences) > 1e-4
    assert loss_of(trainer, [0, 1]).item() - without == pytest.approx(3 * sum(divergences) / 2, rel=1e-3)


def test_candidates_for_one_screen_meet_in_a_batch_and_share_its_prompt(fresh, tmp_path):
    pairs = to_dataset(with_candidates(simulator_lessons(3, seed=0)[0], 3), PAIR_FEATURES, RENDERING, "alice")
    trainer = TipoDPOTrainer(fresh(), DpoRecipe(**PLAIN, per_device_train_batch_size=3), pairs, tmp_path)
    for batch in trainer.get_train_dataloader():
        rows = [row for each in batch["comparisons"] for row in each.chosen + each.rejected]
        assert len(rows) == 6
        assert len(trainer.vlm.pack(rows).tokens) < 1.5 * len(rows[0].prompt)


def test_a_cached_reference_is_never_used_for_another(fresh, workspace, tmp_path):
    first = TipoDPOTrainer(fresh(), DpoRecipe(**PLAIN), pair_dataset(), tmp_path, cache=Cache(workspace))
    assert loss_of(first, [0]).item() == pytest.approx(math.log(2), abs=1e-5)
    moved = move_from_reference(first).vlm
    second = TipoDPOTrainer(moved, DpoRecipe(**PLAIN), pair_dataset(), tmp_path, cache=Cache(workspace))
    assert loss_of(second, [0]).item() == pytest.approx(math.log(2), abs=1e-5)


def test_the_longest_batch_goes_first_and_teaches_nothing(fresh, tmp_path, monkeypatch):
    pairs = concatenate_datasets([pair_dataset(task=task) for task in ("Short.", "Long " * 40, "Brief.")])
    trained = []
    for first in (False, True):
        recipe = DpoRecipe(**PLAIN, per_device_train_batch_size=1, longest_batch_first=first)
        trainer = TipoDPOTrainer(fresh(), recipe, pairs, tmp_path)
        trainer.train()
        trained.append(trainable(trainer))
    torch.testing.assert_close(*trained)

    tried = []

    def too_large(batch):
        tried.append(batch["comparisons"][0].chosen[0].text)
        raise torch.OutOfMemoryError

    trainer = TipoDPOTrainer(fresh(), recipe, pairs, tmp_path)
    monkeypatch.setattr(trainer, "summed_loss", too_large)
    with pytest.raises(TipoError, match="per_device_train_batch_size"), launch.in_step():
        trainer.train()
    assert ["Long" in each for each in tried] == [True]
