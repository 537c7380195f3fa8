"""The preference loss. docs/method.md gives the formulas."""

from dataclasses import dataclass

import torch
from torch.nn.functional import softplus


@dataclass(frozen=True)
class PairLoss:
    """One value per pair."""

    sigmoid: torch.Tensor
    total: torch.Tensor
    margin: torch.Tensor


def intensity_weight(intensity: float, cap: float, gamma: float) -> float:
    return float(min(max(intensity / cap, 0.0), 1.0) ** gamma)


def pair_loss(
    logps: torch.Tensor,
    reference_logps: torch.Tensor,
    chosen_lengths: torch.Tensor,
    weights: torch.Tensor,
    beta: float,
    nll_weight: float,
    settled_gap: float | None = None,
) -> PairLoss:
    """Log-probabilities have a row per pair: chosen, then rejected. With weights of 1 and no NLL, this is DPO."""
    ratios = logps - reference_logps
    margin = beta * (ratios[:, 0] - ratios[:, 1])
    sigmoid = softplus(-weights * margin)
    # DPO pushes on a rejected action however unlikely it already is, and task skill pays for that push.
    contested = 1 if settled_gap is None else logps[:, 0] - logps[:, 1] < settled_gap
    return PairLoss(sigmoid, contested * sigmoid - nll_weight * weights * logps[:, 0] / chosen_lengths, margin)
