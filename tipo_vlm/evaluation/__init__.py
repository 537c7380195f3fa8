"""Closed-loop evaluation on the simulator, its metrics, and the report."""

from tipo_vlm.evaluation.closed_loop import Trial, run_trial
from tipo_vlm.evaluation.metrics import Metrics, measure
from tipo_vlm.evaluation.report import write_report

__all__ = ["Metrics", "Trial", "measure", "run_trial", "write_report"]
