"""Policies, and the one episode loop. `vlm_policy` imports torch, and so is left to those who need it."""

from tipo_vlm.agent.loop import MAX_STEPS, Policy, Run, play
from tipo_vlm.agent.simulated import ExpertPolicy, SimRun, demonstration_stance, expert_run

__all__ = ["MAX_STEPS", "ExpertPolicy", "Policy", "Run", "SimRun", "demonstration_stance", "expert_run", "play"]
