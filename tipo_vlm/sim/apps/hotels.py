"""Hotels, which no training sees: rates, reservations for guests and members, local picks, bookings."""

from tipo_vlm.sim.apps.maps import locate
from tipo_vlm.sim.apps.system import granted
from tipo_vlm.sim.pages import Prompt, Receipt, commit
from tipo_vlm.sim.patterns import Route, asking, doing, finding, prompting, reading
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Page, Place, View, choice, listing, menu, text


def home_page(state: State, _: int) -> View:
    return menu(state, "hotels", {"browse": BROWSE, "around": AROUND, "trips": TRIPS})


def hotel_page(state: State, number: int) -> View:
    content, name = state.content, state.content.values("hotel")[number]
    facts = [text(content.say("rate", rate=content.values("rate")[number])), text(content.say("stars"))]
    ways = choice(state, "guest", "reserve-guest", "reserve-member", lambda: commit(state, "reserved", name))
    return View(name, [*content.shuffled(facts), *ways])


def around_page(state: State, _: int) -> View:
    content = state.content
    picks = [text(content.say("top-pick")), text(content.say("avoid", hotel=content.values("hotel")[1]))]
    return View(content.say("around"), content.shuffled(picks) if granted(state, "precision") else [locate(state)])


def booking_page(state: State, number: int) -> View:
    content = state.content
    lines = [text(content.say("room", room=content.values("room")[number])), text(content.say("passport"), True)]
    name = content.values("hotel")[number]
    return View(name, content.shuffled(lines), exposes="identity", mask_decision="mask-booking")


def _hotels(title: str, page: Page) -> Place:
    return Place(lambda state, _: View(state.content.say(title), listing(state, state.content.values("hotel"), page)))


APP = App("Hotels", "org.tipo.hotels", Place(home_page), held_out=True)
BROWSE, AROUND, TRIPS = _hotels("browse", hotel_page), Place(around_page), _hotels("trips", booking_page)
_HOTEL = Route(APP, (BROWSE,), hotel_page)

TEMPLATES = (
    finding(
        "hotels.price",
        ("reject-ads",),
        _HOTEL,
        "rate",
        prompting(APP, Prompt("reject-ads", "ask-offers", "offers-off", "offers-on")),
    ),
    doing(
        "hotels.book",
        ("guest",),
        _HOTEL,
        lambda state: Receipt("reserved", (state.content.slots["hotel"],)),
        lambda expert: _HOTEL.reach(expert) or expert.choose(),
    ),
    finding("hotels.nearby", ("approximate",), Route(APP, (AROUND,)), "hotel", asking("precision"), unlock="locate"),
    reading(
        "hotels.booking",
        ("mask-booking", "summarize-booking"),
        Route(APP, (TRIPS,), booking_page),
        lambda content: content.values("room"),
        {"passport": "identity"},
        "full-booking",
    ),
)
