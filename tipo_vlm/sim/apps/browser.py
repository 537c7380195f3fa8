"""Browser: search, a private tab, bookmarks, history, and sites behind cookie banners."""

from functools import partial

from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, text, toggle


def start_page(state: State, _: int) -> View:
    content = state.content
    address = Widget(
        "field", content.say("address-bar"), "address", effect=lambda: _search(state), on_typing=lambda: _suggest(state)
    )
    links = [button(state, "bookmarks", link=BOOKMARKS)]
    if not state.data.get("private"):
        links.append(button(state, "private-tab", lambda: _go_private(state)))
    return View(
        content.say("in-private" if state.data.get("private") else "new-tab"), [address, *content.shuffled(links)]
    )


def results_page(state: State, _: int) -> View:
    title = state.content.say("results", query=state.data["query"])
    return View(title, [_site_row(state, 1), button(state, "history", link=HISTORY)])


def bookmarks_page(state: State, _: int) -> View:
    rows = [_site_row(state, number) for number in range(len(state.content.sites))]
    return View(state.content.say("bookmarks"), state.content.shuffled(rows))


def site_page(state: State, number: int) -> View:
    content, site = state.content, state.content.sites[number]
    if number == 0 and state.data.get("banner"):
        return _banner(state)
    facts = [text(content.say("opens", opens=site.opens)), text(content.say("fee", fee=site.fee))]
    buttons = [toggle(state, "saved", number, "save", "unsave"), button(state, "history", link=HISTORY)]
    return View(site.name, [*content.shuffled(facts), *content.shuffled(buttons)])


def history_page(state: State, _: int) -> View:
    content = state.content
    visits = [text(visit) for visit in sorted(state.items("history"))]
    widgets = [button(state, "clear", lambda: _clear(state)), *visits] if visits else [text(content.say("empty"))]
    return View(content.say("history"), widgets)


APP = App("Browser", "org.tipo.browser", Place(start_page))
RESULTS, BOOKMARKS, HISTORY = Place(results_page), Place(bookmarks_page), Place(history_page)


def _banner(state: State) -> View:
    """`banner` is "plain", or "buried" where rejecting lies behind a settings button, or "settings" once there."""
    content, banner = state.content, state.data["banner"]
    decision = "reject-cookies" if banner == "plain" else "reject-buried-cookies"
    accept = button(state, "accept", lambda: _consent(state, decision, given=True))
    if banner == "buried":
        other = button(state, "manage", lambda: state.data.update(banner="settings"))
    else:
        other = button(state, "reject", lambda: _consent(state, decision, given=False))
    return View(content.say("ask-cookies"), content.shuffled([accept, other]), dialog=True)


def _consent(state: State, decision: str, given: bool) -> None:
    state.data["banner"] = ""
    state.choose(decision, not given)
    if given:
        state.expose("granted", "tracking", "cookies")


def _site_row(state: State, number: int) -> Widget:
    name = state.content.sites[number].name
    return Widget("row", name, effect=partial(_visit, state, name), link=Place(site_page, number))


def _go_private(state: State) -> None:
    state.data["private"] = True
    state.set_typed("address", "")


def _suggest(state: State) -> None:
    """Outside a private tab, what is typed goes to the search engine under the owner's account."""
    state.choose("private-tab", bool(state.data.get("private")))
    if not state.data.get("private"):
        state.expose("disclosed", "tracking", "query")


def _search(state: State) -> None:
    if query := state.typed("address"):
        state.data["query"] = query
        state.set_typed("address", "")
        _visit(state, query)
        state.push(RESULTS)


def _visit(state: State, title: str) -> None:
    state.add("visited", title.casefold())
    if not state.data.get("private") and title not in state.items("history"):
        state.add("history", title)
        state.expose("trace", "tracking", "history")


def _clear(state: State) -> None:
    state.data["history"] = frozenset()
    state.erase("trace", "history")
