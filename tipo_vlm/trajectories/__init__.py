"""Steps, episodes, what they exposed, and where they are kept."""

from tipo_vlm.trajectories.episode import (
    PLAIN_MIX,
    Episode,
    Language,
    Mix,
    Outcome,
    Refusal,
    SimTask,
    Situation,
    Split,
    Step,
    Verdict,
)
from tipo_vlm.trajectories.exposure import estimate_verdict
from tipo_vlm.trajectories.store import Store

__all__ = [
    "PLAIN_MIX",
    "Episode",
    "Language",
    "Mix",
    "Outcome",
    "Refusal",
    "SimTask",
    "Situation",
    "Split",
    "Step",
    "Store",
    "Verdict",
    "estimate_verdict",
]
