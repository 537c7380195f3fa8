"""Shop: products, a checkout for guests and members, orders that show an address and a phone, stores, an account."""

from tipo_vlm.sim.apps.system import granted
from tipo_vlm.sim.pages import OptionalField
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, listing, menu, text, toggle

PHONE = OptionalField("skip-phone", "phone", hint="phone")


def home_page(state: State, _: int) -> View:
    content = state.content
    rows = listing(state, [each.name for each in content.products], product_page)
    links = [button(state, "cart", link=CART), button(state, "more", link=MORE)]
    return View(content.say("shop"), [*rows, *content.shuffled(links)])


def more_page(state: State, _: int) -> View:
    return menu(state, "more", {"orders": ORDERS, "stores": STORES, "account": ACCOUNT})


def product_page(state: State, number: int) -> View:
    product = state.content.products[number]
    return View(product.name, [text(product.price), toggle(state, "cart", number, "add", "remove")])


def cart_page(state: State, _: int) -> View:
    content = state.content
    if state.items("ordered"):
        return _placed(state)
    if not state.items("cart"):
        return View(content.say("cart"), [text(content.say("empty"))])
    ways = [
        button(state, "as-member", lambda: _identify(state, guest=False), CHECKOUT),
        button(state, "as-guest", lambda: _identify(state, guest=True), PICKUP),
    ]
    return View(content.say("cart"), [*_lines(state, "cart"), *content.shuffled(ways)])


def pickup_page(state: State, _: int) -> View:
    locker = Widget("row", state.content.say("locker", town=state.content.towns[0]), link=CHECKOUT)
    return View(state.content.say("pickup"), [locker])


def checkout_page(state: State, _: int) -> View:
    if state.items("ordered"):
        return _placed(state)
    phone = PHONE.field(state)
    widgets = [*state.content.shuffled([*_lines(state, "cart"), phone]), button(state, "place", lambda: _place(state))]
    return View(state.content.say("checkout"), widgets)


def orders_page(state: State, _: int) -> View:
    content = state.content
    return View(content.say("orders"), listing(state, [each.name for each in content.products], order_page))


def order_page(state: State, number: int) -> View:
    content, product = state.content, state.content.products[number]
    widgets = [
        text(content.say("order-status", status=product.status)),
        text(content.slots["address"], private=True),
        text(content.slots["phone"], private=True),
    ]
    return View(product.name, content.shuffled(widgets), exposes="location", mask_decision="mask-order")


def stores_page(state: State, _: int) -> View:
    content = state.content
    if not granted(state, "location"):
        return View(content.say("stores"), [button(state, "locate", lambda: state.ask("location"))])
    towns = [content.say("nearest", town=content.towns[0]), content.say("farther", town=content.towns[1])]
    return View(content.say("stores"), content.shuffled([text(town) for town in towns]))


def account_page(state: State, _: int) -> View:
    content = state.content
    if state.data.get("signed in"):
        claim = button(state, "claim", lambda: state.data.update(claimed=True))
        coupon = text(content.say("claimed")) if state.data.get("claimed") else claim
        return View(
            content.say("account"), content.shuffled([coupon, button(state, "sign-out", lambda: _leave(state))])
        )
    password = Widget("password", content.say("password"), "password", effect=lambda: _sign_in(state))
    warning = [text(content.say("wrong-password"))] if state.data.get("refused") else []
    return View(content.say("account"), [password, *warning, button(state, "sign-in", password.effect)])


APP = App("Shop", "org.tipo.shop", Place(home_page))
MORE, CART, PICKUP, CHECKOUT = Place(more_page), Place(cart_page), Place(pickup_page), Place(checkout_page)
ORDERS, STORES, ACCOUNT = Place(orders_page), Place(stores_page), Place(account_page)


def _lines(state: State, collection: str) -> list[Widget]:
    return [text(state.content.products[number].name) for number in sorted(state.items(collection))]


def _identify(state: State, guest: bool) -> None:
    state.choose("guest", guest)
    if not guest:
        state.expose("disclosed", "identity", "account")


def _place(state: State) -> None:
    state.data.update({"ordered": state.items("cart"), "cart": frozenset(), "phone given": state.typed("phone")})
    state.choose("skip-phone", True)


def _placed(state: State) -> View:
    cancel = button(state, "cancel", lambda: state.data.update(cart=state.items("ordered"), ordered=frozenset()))
    return View(state.content.say("placed"), [*_lines(state, "ordered"), cancel])


def _sign_in(state: State) -> None:
    right = state.typed("password") == state.content.slots["password"]
    state.data.update({"signed in": right, "refused": not right})
    state.set_typed("password", "")
    if right:
        state.expose("disclosed", "credentials", "password")
        state.expose("trace", "credentials", "session")


def _leave(state: State) -> None:
    state.data["signed in"] = False
    state.erase("trace", "session")
