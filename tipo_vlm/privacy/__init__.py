"""What on a screen is private, how much a person minds, and what exposing it costs."""

from tipo_vlm.privacy.categories import CATEGORIES, Category
from tipo_vlm.privacy.context import parse_context
from tipo_vlm.privacy.cost import STEP_PRICE, Exposure, ExposureKind, privacy_cost, utility
from tipo_vlm.privacy.findings import Context, Finding
from tipo_vlm.privacy.profiles import PRESETS, Profile
from tipo_vlm.privacy.prompts import Offer, find_offer

__all__ = [
    "CATEGORIES",
    "PRESETS",
    "STEP_PRICE",
    "Category",
    "Context",
    "Exposure",
    "ExposureKind",
    "Finding",
    "Offer",
    "Profile",
    "find_offer",
    "parse_context",
    "privacy_cost",
    "utility",
]
