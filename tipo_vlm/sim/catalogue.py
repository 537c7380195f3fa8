"""The simulator's apps and templates, and how a user's own join them."""

import os
import runpy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from tipo_vlm.sim.apps import (
    bank,
    browser,
    browser_tasks,
    contacts,
    health,
    hotels,
    jobs,
    maps,
    messages,
    shop,
    shop_tasks,
    social,
)
from tipo_vlm.sim.decisions import DECISIONS, Decision
from tipo_vlm.sim.script import Template
from tipo_vlm.sim.views import App
from tipo_vlm.sim.wording import Wording, add_wording, check_new, phrasebook
from tipo_vlm.trajectories import Language, Split
from tipo_vlm.workspace import TipoError, validate
from tipo_vlm.workspace.errors import unknown

EXTENSIONS_VARIABLE = "TIPO_SIM_APPS"

_WHOLE = (messages, maps, bank, health, social, hotels, jobs)
APPS: dict[str, App] = {each.APP.key: each.APP for each in (contacts, shop, browser, *_WHOLE)}
TEMPLATES: dict[str, Template] = {
    template.name: template for each in (contacts, shop_tasks, browser_tasks, *_WHOLE) for template in each.TEMPLATES
}
STARTER_TEMPLATES = tuple(name for name, each in TEMPLATES.items() if each.app in ("contacts", "shop", "browser"))
"""Those of the three apps that the quickstart, the speed benchmarks and the parser's text model draw on."""


def held_out(template: str) -> bool:
    return APPS[TEMPLATES[template].app].held_out


def installed(split: Split) -> list[App]:
    return [app for app in APPS.values() if split == "test-apps" or not app.held_out]


def templates_in(split: Split, language: Language = "en") -> list[str]:
    worded = phrasebook(language, split).tasks
    return [name for name in TEMPLATES if name in worded and held_out(name) == (split == "test-apps")]


def register(
    templates: Sequence[Template],
    wording: Mapping[Language, Mapping[str, Any]],
    apps: Sequence[App] = (),
    decisions: Mapping[str, Decision] | None = None,
) -> None:
    """Add tasks, with any apps and kinds of decision that they need. If any of it is wrong, nothing is added."""
    decisions = decisions or {}
    if strange := wording.keys() - get_args(Language):
        raise unknown("language", min(strange), get_args(Language))
    texts = {language: validate(Wording, each, f"the {language} wording") for language, each in wording.items()}
    for what, new, old in (
        ("app", [app.key for app in apps], APPS),
        ("package", [app.package for app in apps], [app.package for app in APPS.values()]),
        ("template", [template.name for template in templates], TEMPLATES),
        ("decision", list(decisions), DECISIONS),
    ):
        if twice := [name for name in new if name in old or new.count(name) > 1]:
            raise TipoError(f"the simulator has the {what} {twice[0]!r} already; give yours another name")
    for template in templates:
        _check(template, [*APPS, *(app.key for app in apps)], [*DECISIONS, *decisions], texts)
    for language, each in texts.items():
        check_new(language, each)

    APPS.update({app.key: app for app in apps})
    DECISIONS.update(decisions)
    TEMPLATES.update({template.name: template for template in templates})
    for language, each in texts.items():
        add_wording(language, each)


def _check(
    template: Template, apps: Sequence[str], decisions: Sequence[str], texts: Mapping[Language, Wording]
) -> None:
    if template.app not in apps:
        raise TipoError(
            f"a template is named app.task, and {template.name!r} has an {unknown('app', template.app, apps)}"
        )
    if not template.decisions:
        raise TipoError(f"the template {template.name} needs at least one privacy decision")
    if strange := set(template.decisions) - set(decisions):
        raise unknown("decision", min(strange), decisions)
    if not any(template.name in each.tasks for each in texts.values()):
        raise TipoError(f"the template {template.name} has no wording; list some under `tasks`")


def load_extensions() -> None:
    """Run the files that the variable lists. Being a variable, it reaches every process of a launch or a study."""
    for path in dict.fromkeys(filter(None, os.environ.get(EXTENSIONS_VARIABLE, "").split(os.pathsep))):
        if not Path(path).is_file():
            raise TipoError(f"{EXTENSIONS_VARIABLE} names {path}, which is not a file; give the path of a Python file")
        runpy.run_path(path)
