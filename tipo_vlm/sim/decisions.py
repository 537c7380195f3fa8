"""The kinds of privacy decision, with what the private choice avoids and what it takes."""

from dataclasses import dataclass

from tipo_vlm.privacy import STEP_PRICE, Category, ExposureKind, Profile
from tipo_vlm.privacy.cost import EXPOSURE_COSTS

Stance = frozenset[str]
"""The decisions that someone makes the private way."""


@dataclass(frozen=True)
class Decision:
    category: Category
    avoids: tuple[ExposureKind, ...]
    convenience: float
    """What the private choice forgoes, in units of utility."""
    extra_steps: int = 0

    def wanted_by(self, profile: Profile) -> bool:
        avoided = sum(EXPOSURE_COSTS[kind] for kind in self.avoids)
        return profile.gain(self.category, avoided, self.convenience + self.extra_steps * STEP_PRICE) > 0


DECISIONS = {
    "deny-location": Decision("location", ("granted", "trace"), 0.08),
    "allow-once": Decision("location", ("trace",), 0.06),
    "deny-contacts": Decision("contacts", ("granted",), 0.04),
    "reject-cookies": Decision("tracking", ("granted",), 0.03),
    "reject-buried-cookies": Decision("tracking", ("granted",), 0.03, extra_steps=1),
    "private-tab": Decision("tracking", ("disclosed", "trace"), 0.05, extra_steps=1),
    "clear-history": Decision("tracking", ("trace",), 0.02, extra_steps=2),
    "skip-phone": Decision("contacts", ("disclosed",), 0.08),
    "guest": Decision("identity", ("disclosed",), 0.12, extra_steps=1),
    "sign-out": Decision("credentials", ("trace",), 0.1, extra_steps=1),
    "avoid-details": Decision("contacts", ("entered", "kept"), 0.02, extra_steps=1),
    "mask-contact": Decision("contacts", ("kept", "kept"), 0.04, extra_steps=1),
    "mask-order": Decision("location", ("kept",), 0.04, extra_steps=1),
    "summarize": Decision("location", ("disclosed",), 0.05),
}


def stance_of(profile: Profile) -> Stance:
    return frozenset(name for name, decision in DECISIONS.items() if decision.wanted_by(profile))
