"""Teach a phone agent each person's privacy preferences."""

import os

# Hugging Face libraries read this once, on import.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
