"""A simulated phone with apps, tasks that hold privacy decisions, and an expert that solves them."""

from tipo_vlm.sim.catalogue import STARTER_TEMPLATES, TEMPLATES, load_extensions, register, templates_in
from tipo_vlm.sim.decisions import DECISIONS, Decision, Stance, stance_of
from tipo_vlm.sim.phone import SimPhone
from tipo_vlm.sim.tasks import Task, blank_phone, draw_mixed, draw_tasks, expert_action, find_task

__all__ = [
    "DECISIONS",
    "STARTER_TEMPLATES",
    "TEMPLATES",
    "Decision",
    "SimPhone",
    "Stance",
    "Task",
    "blank_phone",
    "draw_mixed",
    "draw_tasks",
    "expert_action",
    "find_task",
    "register",
    "stance_of",
    "templates_in",
]

load_extensions()
