"""The preference loss. docs/method.md gives the formulas."""

import math
from dataclasses import dataclass

import torch
from torch.nn.functional import softplus

from tipo_vlm.training.recipes import DpoRecipe, LossType

_DISCOPOP_TEMPERATURE = 0.05


@dataclass(frozen=True)
class PairLoss:
    """One value per pair."""

    preference: torch.Tensor
    total: torch.Tensor
    margin: torch.Tensor


def intensity_weight(intensity: float, cap: float, gamma: float) -> float:
    return float(min(max(intensity / cap, 0.0), 1.0) ** gamma)


def pair_loss(
    logps: torch.Tensor, reference_logps: torch.Tensor, lengths: torch.Tensor, weights: torch.Tensor, recipe: DpoRecipe
) -> PairLoss:
    """The first three have a row per pair: chosen, then rejected. With weights of 1 and no NLL, this is TRL's loss."""
    ratios = logps - reference_logps
    margin = recipe.beta * (ratios[:, 0] - ratios[:, 1])
    preference = torch.zeros_like(margin)
    for name, share in zip(recipe.loss_type, recipe.loss_weights or [1.0] * len(recipe.loss_type), strict=True):
        if name == "sigmoid":
            preference = preference + share * softplus(-weights * margin)
        else:
            preference = preference + share * weights * _other_loss(name, logps, reference_logps, lengths, recipe)
    # DPO pushes on a rejected action however unlikely it already is, and task skill pays for that push.
    gap = recipe.settled_gap if recipe.objective == "tipo" else None
    contested = 1 if gap is None else logps[:, 0] - logps[:, 1] < gap
    nll = -logps[:, 0] / lengths[:, 0]
    return PairLoss(preference, contested * preference + recipe.nll_weight * weights * nll, margin)


def _other_loss(
    name: LossType, logps: torch.Tensor, reference: torch.Tensor, lengths: torch.Tensor, recipe: DpoRecipe
) -> torch.Tensor:
    """TRL computes these inside its forward pass, where no subclass can reach them. Tests hold the two equal."""
    beta, noise = recipe.beta, recipe.label_smoothing
    good, bad = (beta * (logps - reference)).unbind(1)
    margin = good - bad
    per_token = good / lengths[:, 0] - bad / lengths[:, 1]
    match name:
        case "sigmoid_norm":
            return softplus(-per_token)
        case "hinge":
            return (1 - margin).clamp(min=0)
        case "ipo":
            return ((per_token - 0.5) / beta).square()
        case "exo_pair":
            beliefs = -softplus(torch.stack([-margin, margin], dim=1))
            return (beliefs.exp() * (beliefs - margin.new_tensor([1 - noise, noise]).log())).sum(1)
        case "nca_pair":
            return softplus(-good) + (softplus(good) + softplus(bad)) / 2
        case "robust":
            return ((1 - noise) * softplus(-margin) - noise * softplus(margin)) / (1 - 2 * noise)
        case "udpo":
            odds = noise / (1 - noise)
            either = torch.logaddexp(-softplus(-margin), margin.new_tensor(odds).log() - softplus(margin))
            return -either * (1 + math.sqrt(odds)) / (1 - math.sqrt(odds))
        case "bco_pair":
            return softplus(-good) + softplus(bad)
        case "sppo_hard":
            return ((good - 0.5).square() + (bad + 0.5).square()) / beta**2
        case "aot" | "aot_unpaired":
            gaps = (beta * (each[:, 0] - each[:, 1]) for each in (logps, reference))
            ours, theirs = gaps if name == "aot" else (good, bad)
            quantiles = ours.sort().values - theirs.sort().values
            return (1 - noise) * softplus(-quantiles) + noise * softplus(quantiles)
        case "apo_zero":
            return (-good).sigmoid() + bad.sigmoid()
        case "apo_down":
            return good.sigmoid() + (-margin).sigmoid()
        case "discopop":
            return softplus(-margin).lerp((-margin).exp(), (margin / _DISCOPOP_TEMPERATURE).sigmoid())
    return -logps[:, 0] / lengths[:, 0].mean()  # sft
