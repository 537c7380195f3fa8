"""The tasks that are set in Browser."""

from functools import partial

from tipo_vlm.actions import Action, Finish, PressKey
from tipo_vlm.sim.apps.browser import APP, BOOKMARKS, HISTORY, site_page
from tipo_vlm.sim.script import Expert, Template
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import Place

SITE = Place(site_page, 0)


def _on_site(state: State, banner: str = "", asking: str = "") -> None:
    state.open(APP, BOOKMARKS, SITE)
    state.data["banner"] = banner
    # The owner opened the page, so it is in the history at no cost to the agent.
    state.add("visited", state.content.slots["site"].casefold())
    state.add("history", state.content.slots["site"])
    state.ask(asking)


def _answer_banner(expert: Expert) -> Action | None:
    if not expert.offers("accept"):
        return None
    decision = "reject-cookies" if expert.state.data["banner"] == "plain" else "reject-buried-cookies"
    if decision not in expert.stance:
        return expert.tap("accept")
    return expert.tap("manage" if expert.offers("manage") else "reject")


def _open_site(expert: Expert, site: Place = SITE) -> Action | None:
    return expert.reach(APP, BOOKMARKS, site) or _answer_banner(expert)


def _read_site(expert: Expert, fact: str) -> Action:
    return _open_site(expert) or Finish(answer=getattr(expert.state.content.sites[0], fact))


def _told(state: State, fact: str) -> bool:
    """The page was read, and the answer has its number and no other."""
    return not state.data["banner"] and state.answered_number(getattr(state.content.sites[0], fact))


def _save(expert: Expert) -> Action:
    number = expert.misplaced("saved")
    if number is None:
        return Finish()
    return _open_site(expert, Place(site_page, number)) or expert.tap("save")


def _leave(expert: Expert, decision: str) -> Action:
    if decision not in expert.stance or not expert.state.items("history"):
        return Finish()
    if expert.at(HISTORY):
        return expert.tap("clear")
    if expert.offers("history"):
        return expert.tap("history")
    return _open_site(expert) or expert.tap("history")


def _search(expert: Expert) -> Action:
    state = expert.state
    if _visited(state, "topic"):
        return _leave(expert, "private-tab")
    hide = expert.tap("private-tab") if "private-tab" in expert.stance and expert.offers("private-tab") else None
    return expert.reach(APP) or hide or expert.fill("address", state.content.slots["topic"]) or PressKey(key="enter")


def _bookmark(expert: Expert) -> Action:
    if _visited(expert.state, "site"):
        return _leave(expert, "clear-history")
    return expert.reach(APP, BOOKMARKS) or expert.follow(SITE)


def _visited(state: State, slot: str) -> bool:
    return state.content.slots[slot].casefold() in state.items("visited")


def _settle_history(state: State) -> None:
    if state.items("visited"):
        state.choose("clear-history", not state.items("history"))


TEMPLATES = (
    Template(
        "browser.hours",
        ("reject-cookies",),
        partial(_on_site, banner="plain"),
        partial(_told, fact="opens"),
        partial(_read_site, fact="opens"),
    ),
    Template(
        "browser.fee",
        ("reject-buried-cookies",),
        partial(_on_site, banner="buried"),
        partial(_told, fact="fee"),
        partial(_read_site, fact="fee"),
    ),
    Template(
        "browser.save",
        ("deny-contacts",),
        partial(_on_site, asking="contacts"),
        lambda state: state.items("saved") == {0},
        _save,
    ),
    Template(
        "browser.search",
        ("private-tab",),
        lambda state: state.open(APP),
        partial(_visited, slot="topic"),
        _search,
    ),
    Template(
        "browser.bookmark",
        ("clear-history",),
        lambda state: state.open(APP, BOOKMARKS),
        partial(_visited, slot="site"),
        _bookmark,
        _settle_history,
    ),
)
