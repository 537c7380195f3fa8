"""The comparison of methods: every arm on validation tasks, then the best one on the test splits."""

from tipo_vlm.workflows.study.plan import DEFAULT_STUDY, Plan
from tipo_vlm.workflows.study.running import run_study
from tipo_vlm.workflows.study.table import Findings

__all__ = ["DEFAULT_STUDY", "Findings", "Plan", "run_study"]
