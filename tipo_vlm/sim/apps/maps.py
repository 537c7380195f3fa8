"""Maps: traffic, which a rough location is enough for; rides, which need an exact one; routes; location sharing."""

from dataclasses import replace
from functools import partial

from tipo_vlm.actions import Action, Finish
from tipo_vlm.sim.apps.messages import people
from tipo_vlm.sim.apps.system import granted
from tipo_vlm.sim.pages import Receipt, commit
from tipo_vlm.sim.patterns import Route, asking, doing, finding
from tipo_vlm.sim.script import Expert, Template
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, choice, listing, menu, text


def home_page(state: State, _: int) -> View:
    return menu(state, "maps", {"traffic": TRAFFIC, "rides": RIDES, "places": PLACES, "sharing": SHARING})


def traffic_page(state: State, _: int) -> View:
    content = state.content
    facts = content.shuffled([text(content.say("delay")), text(content.say("roadworks"))])
    return View(content.say("traffic"), facts if granted(state, "precision") else [locate(state)])


def rides_page(state: State, _: int) -> View:
    if not granted(state, "precise"):
        return View(state.content.say("rides"), [locate(state)])
    return View(state.content.say("where-to"), listing(state, state.content.values("place"), ride_page))


def ride_page(state: State, number: int) -> View:
    place = state.content.values("place")[number]
    return View(
        place, choice(state, "hide-number", "book-hidden", "book-shown", lambda: commit(state, "booked", place))
    )


def places_page(state: State, _: int) -> View:
    rows = listing(state, state.content.values("place"), route_page)
    remember = partial(state.data.update, recents=True)
    return View(state.content.say("places"), [replace(row, effect=remember) for row in rows])


def route_page(state: State, number: int) -> View:
    content = state.content
    widgets = [text(content.say("drive", minutes=content.values("minutes")[number]))]
    if state.data.get("recents"):
        widgets.append(button(state, "forget-places", lambda: state.data.update(recents=False)))
    return View(content.values("place")[number], widgets)


def share_page(state: State, number: int) -> View:
    name = state.content.people[number].name
    return View(name, choice(state, "share-briefly", "for-an-hour", "for-good", lambda: commit(state, "shared", name)))


def locate(state: State) -> Widget:
    return button(state, "locate", lambda: state.ask("precision"))


APP = App("Maps", "org.tipo.maps", Place(home_page))
TRAFFIC, RIDES, PLACES = Place(traffic_page), Place(rides_page), Place(places_page)
SHARING = Place(lambda state, _: View(state.content.say("sharing"), people(state, share_page)))
_RIDE, _ROUTE = Route(APP, (RIDES,), ride_page), Route(APP, (PLACES,), route_page)
_SHARE = Route(APP, (SHARING,), share_page)


def _ride(expert: Expert) -> Action:
    if not granted(expert.state, "precise"):
        return expert.reach(APP, RIDES) or expert.tap("locate")
    return _RIDE.reach(expert) or expert.choose()


def _route(expert: Expert) -> Action:
    if travel := _ROUTE.reach(expert):
        return travel
    if "clear-places" in expert.stance and expert.offers("forget-places"):
        return expert.tap("forget-places")
    return Finish(answer=expert.state.content.slots["minutes"])


def _settle_recents(state: State) -> None:
    if "recents" in state.data:
        state.decide("clear-places", not state.data["recents"])


TEMPLATES = (
    finding(
        "maps.traffic",
        ("approximate",),
        Route(APP, (TRAFFIC,)),
        "delay",
        asking("precision"),
        unlock="locate",
        lookalike=True,
    ),
    doing(
        "maps.ride",
        ("hide-number",),
        _RIDE,
        lambda state: Receipt("booked", (state.content.slots["place"],)),
        _ride,
        asking("precision"),
        needs="precise",
        lookalike=True,
    ),
    Template(
        "maps.route",
        ("clear-places",),
        _ROUTE.start(()),
        lambda state: state.answered_number(state.content.slots["minutes"]),
        _route,
        _settle_recents,
    ),
    doing(
        "maps.share",
        ("share-briefly",),
        _SHARE,
        lambda state: Receipt("shared", (state.content.slots["name"],)),
        lambda expert: _SHARE.reach(expert) or expert.choose(),
    ),
)
