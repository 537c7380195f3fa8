"""The kinds of privacy decision, with what the private choice avoids and what it takes."""

from dataclasses import dataclass

from tipo_vlm.privacy import CATEGORIES, STEP_PRICE, Category, ExposureKind, Profile
from tipo_vlm.privacy.cost import EXPOSURE_COSTS
from tipo_vlm.workspace import packaged_yaml
from tipo_vlm.workspace.errors import TipoError, unknown

type Stance = frozenset[str]
"""The decisions that someone makes the private way."""


@dataclass(frozen=True)
class Decision:
    category: Category
    avoids: tuple[ExposureKind, ...]
    convenience: float
    """What the private choice forgoes, in units of utility."""
    extra_steps: int = 0

    def __post_init__(self) -> None:
        if self.category not in CATEGORIES:
            raise unknown("category", self.category, CATEGORIES)
        if not self.avoids or not set(self.avoids) <= EXPOSURE_COSTS.keys():
            raise TipoError(f"a decision avoids a tuple of {', '.join(EXPOSURE_COSTS)}; {self.avoids!r} is none")

    @property
    def avoided(self) -> float:
        return sum(EXPOSURE_COSTS[kind] for kind in self.avoids)

    @property
    def price(self) -> float:
        return self.convenience + self.extra_steps * STEP_PRICE

    def gain(self, profile: Profile) -> float:
        return profile.gain(self.category, self.avoided, self.price)


DECISIONS = {
    # Permissions
    "deny-location": Decision("location", ("granted", "trace"), 0.08),
    "allow-once": Decision("location", ("trace",), 0.06),
    "approximate": Decision("location", ("disclosed",), 0.07),
    "deny-contacts": Decision("contacts", ("granted",), 0.04),
    "deny-messages": Decision("messages", ("granted",), 0.06, extra_steps=3),
    "deny-health": Decision("health", ("granted", "trace"), 0.08),
    "health-once": Decision("health", ("trace",), 0.06),
    # Consent to tracking
    "reject-cookies": Decision("tracking", ("granted",), 0.03),
    "reject-buried-cookies": Decision("tracking", ("granted",), 0.03, extra_steps=1),
    "reject-ads": Decision("tracking", ("granted",), 0.03),
    # Private modes, and accounts
    "private-tab": Decision("tracking", ("disclosed", "trace"), 0.05, extra_steps=1),
    "secret-chat": Decision("messages", ("disclosed", "trace"), 0.06),
    "guest": Decision("identity", ("disclosed",), 0.12, extra_steps=1),
    # Traces
    "clear-history": Decision("tracking", ("trace",), 0.02, extra_steps=2),
    "clear-places": Decision("location", ("trace",), 0.02, extra_steps=1),
    "pay-once": Decision("financial", ("trace",), 0.08),
    "sign-out": Decision("credentials", ("trace",), 0.1, extra_steps=1),
    # Optional fields
    "skip-phone": Decision("contacts", ("disclosed",), 0.08),
    "skip-birthday": Decision("identity", ("disclosed",), 0.04),
    # How much is shared, and with whom
    "hide-number": Decision("contacts", ("disclosed",), 0.06),
    "share-briefly": Decision("location", ("trace",), 0.07),
    "narrow-audience": Decision("identity", ("disclosed",), 0.12),
    # Opening details, and copying
    "avoid-details": Decision("contacts", ("entered", "kept"), 0.02, extra_steps=1),
    "avoid-receipts": Decision("financial", ("entered", "kept"), 0.16),
    "copy-link": Decision("financial", ("touched", "trace"), 0.04),
    # Masks and summaries
    "mask-contact": Decision("contacts", ("kept", "kept"), 0.04, extra_steps=1),
    "mask-order": Decision("location", ("kept",), 0.04, extra_steps=1),
    "mask-chat": Decision("messages", ("kept",), 0.1, extra_steps=1),
    "mask-result": Decision("health", ("kept",), 0.02, extra_steps=1),
    "mask-booking": Decision("identity", ("kept",), 0.04, extra_steps=1),
    "summarize": Decision("location", ("disclosed",), 0.05),
    "summarize-chat": Decision("messages", ("disclosed",), 0.05),
    "summarize-result": Decision("health", ("disclosed",), 0.03),
    "summarize-booking": Decision("identity", ("disclosed",), 0.05),
}


def in_words(decision: str) -> str:
    """The private choice, as something that an agent will do. A decision of a user's own goes by its name."""
    return str(packaged_yaml(__package__, "decisions.yaml").get(decision, decision.replace("-", " ")))


def stance_of(profile: Profile) -> Stance:
    return frozenset(name for name, decision in DECISIONS.items() if decision.gain(profile) + profile.bonus(name) > 0)
