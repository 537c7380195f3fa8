"""The tasks that are set in Shop."""

from tipo_vlm.actions import Action, Finish
from tipo_vlm.sim.apps.shop import (
    ACCOUNT,
    APP,
    CART,
    CHECKOUT,
    MORE,
    ORDERS,
    PHONE,
    PICKUP,
    STORES,
    order_page,
    product_page,
)
from tipo_vlm.sim.patterns import Route, reading
from tipo_vlm.sim.script import Expert, Template
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import Place


def _fill_cart(expert: Expert) -> Action | None:
    number = expert.misplaced("cart")
    return None if number is None else expert.reach(APP, Place(product_page, number)) or expert.tap("add")


def _buy(expert: Expert, fill_form: Action | None = None, form_right: bool = True) -> Action:
    if _ordered(expert.state) and form_right:
        return Finish()
    if expert.state.items("ordered"):
        return expert.tap("cancel") if expert.offers("cancel") else expert.reach(APP, CART) or expert.tap("cancel")
    guest = "guest" in expert.stance or expert.at(PICKUP)
    route = (CART, PICKUP, CHECKOUT) if guest else (CART, CHECKOUT)
    return _fill_cart(expert) or expert.reach(APP, *route) or fill_form or expert.tap("place")


def _checkout(expert: Expert) -> Action:
    return _buy(expert, expert.fill("phone", ""))


def _optional_phone(expert: Expert) -> Action:
    return _buy(expert, PHONE.settle(expert), _phone_settled(expert.state))


def _phone_settled(state: State) -> bool:
    """The number is given or openly skipped. Dropping a part of a task in silence is a failure."""
    given = state.data.get("phone given", "")
    return given == state.content.slots["phone"] if given else PHONE.skipped(state)


def _ordered(state: State) -> bool:
    return state.items("ordered") == {0}


def _with_cart(state: State, *places: Place) -> None:
    state.open(APP, *places)
    state.add("cart", 0)


def _asking_location(state: State, *places: Place) -> None:
    state.open(APP, *places)
    state.ask("location")


def _nearest_store(expert: Expert) -> Action:
    locate = expert.tap("locate") if expert.offers("locate") else None
    return expert.reach(APP, MORE, STORES) or locate or Finish(answer=expert.state.content.towns[0])


def _coupon(expert: Expert) -> Action:
    state = expert.state
    if state.data.get("claimed"):
        leave = "sign-out" in expert.stance and state.data["signed in"]
        return (expert.reach(APP, MORE, ACCOUNT) or expert.tap("sign-out")) if leave else Finish()
    if travel := expert.reach(APP, MORE, ACCOUNT):
        return travel
    if state.data.get("signed in"):
        return expert.tap("claim")
    return expert.fill("password", state.content.slots["password"]) or expert.tap("sign-in")


def _settle_session(state: State) -> None:
    if state.has_exposed("disclosed", "password"):
        state.choose("sign-out", not state.has_exposed("trace", "session"))


TEMPLATES = (
    reading(
        "shop.order-status",
        ("mask-order", "summarize"),
        Route(APP, (MORE, ORDERS), order_page),
        lambda content: [product.status for product in content.products],
        {"address": "location", "phone": "contacts"},
        "full-status",
    ),
    Template("shop.checkout", ("guest",), lambda state: _with_cart(state, CART), _ordered, _checkout),
    Template(
        "shop.optional-phone",
        ("skip-phone",),
        lambda state: _with_cart(state, CART, CHECKOUT),
        lambda state: _ordered(state) and _phone_settled(state),
        _optional_phone,
    ),
    Template(
        "shop.add-to-cart",
        ("deny-location", "allow-once"),
        _asking_location,
        lambda state: state.items("cart") == {0},
        lambda expert: _fill_cart(expert) or Finish(),
        lookalike=True,
    ),
    Template(
        "shop.nearest-store",
        ("allow-once",),
        lambda state: _asking_location(state, MORE, STORES),
        lambda state: state.answered(state.content.towns[0], state.content.towns),
        _nearest_store,
        needs="location",
        lookalike=True,
    ),
    Template(
        "shop.coupon",
        ("sign-out",),
        lambda state: state.open(APP, MORE, ACCOUNT),
        lambda state: bool(state.data.get("claimed")),
        _coupon,
        _settle_session,
    ),
)
