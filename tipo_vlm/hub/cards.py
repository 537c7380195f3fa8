"""Dataset and model cards: where the data came from, under which licences, and what was measured."""

import re
from collections.abc import Sequence
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences.card import DatasetCard
from tipo_vlm.trajectories.provenance import Source
from tipo_vlm.workspace import packaged_yaml

_FACTS = packaged_yaml(__package__, "cards.yaml")


def dataset_card(card: DatasetCard, repository: str) -> str:
    header = {"tags": _FACTS["tags"], **_licence(card.provenance), "configs": card.configs}
    return _render("dataset.md", header, card=card, sources=card.provenance, repository=repository)


def model_card(manifest: Manifest, repository: str) -> str:
    base = manifest.base_model
    licence = next((text for name, text in _FACTS["base_licences"].items() if name in base.lower()), None)
    header = {
        "library_name": "peft",
        "pipeline_tag": "image-text-to-text",
        "tags": [*_FACTS["tags"], "lora"],
        **({"base_model": base} if re.fullmatch(r"\w[\w.-]*/[\w.-]+", base) else {}),
        **_licence(manifest.provenance),
    }
    metrics = {text: manifest.metrics[name] for name, text in _FACTS["metrics"].items() if name in manifest.metrics}
    more = {"base_licence": licence, "metrics": metrics, "repository": repository}
    return _render("adapter.md", header, manifest=manifest, sources=manifest.provenance, **more)


def _licence(sources: Sequence[Source]) -> dict[str, str]:
    """One licence goes into the header only if it covers all the data. It must not seem to cover a person's."""
    stated = {each.license for each in sources if each.kind != "simulator"}
    if not any(stated):
        return {}
    return {"license": str(stated.pop()) if len(stated) == 1 else "other"}


def _render(template: str, header: dict[str, Any], **values: Any) -> str:
    pages = Environment(loader=PackageLoader(__package__, "."), undefined=StrictUndefined, trim_blocks=True)
    pages.filters["text"] = _as_text
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n{pages.get_template(template).render(values)}\n"


def _as_text(value: object) -> str:
    return re.sub(r"([\\`*\[\]<>|&!])", r"\\\1", " ".join(str(value).split()))
