"""A simulated phone with apps, tasks that hold privacy decisions, and an expert that solves them."""

from tipo_vlm.sim.apps import TEMPLATES
from tipo_vlm.sim.decisions import DECISIONS, Stance, stance_of
from tipo_vlm.sim.phone import SimPhone
from tipo_vlm.sim.tasks import Task, blank_phone, draw_tasks, expert_action, find_task

__all__ = [
    "DECISIONS",
    "TEMPLATES",
    "SimPhone",
    "Stance",
    "Task",
    "blank_phone",
    "draw_tasks",
    "expert_action",
    "find_task",
    "stance_of",
]
