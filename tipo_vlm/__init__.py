"""Teach a phone agent each person's privacy preferences."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Hugging Face libraries and ONNX Runtime read these once, on import.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from tipo_vlm.agent.guarded import Rules
    from tipo_vlm.workflows.run import Agent
    from tipo_vlm.workspace import TipoError

__all__ = ["Agent", "Rules", "TipoError"]
_HOMES = {"Agent": "workflows.run", "Rules": "agent.guarded", "TipoError": "workspace"}


def __getattr__(name: str) -> Any:
    """Imported on demand, so that every command starts quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
