"""Bank: receipts that show a card number, bills, cards, a login code from Messages, and payment details to copy."""

from dataclasses import replace
from functools import partial

from tipo_vlm.actions import Action, Finish
from tipo_vlm.sim.apps import messages
from tipo_vlm.sim.apps.system import granted
from tipo_vlm.sim.pages import Receipt, commit, in_session
from tipo_vlm.sim.patterns import Route, asking, doing, marking
from tipo_vlm.sim.script import Expert, Template
from tipo_vlm.sim.state import State
from tipo_vlm.sim.views import App, Place, View, Widget, button, choice, listing, menu, text, toggle


def home_page(state: State, _: int) -> View:
    return menu(state, "bank", {"payments": PAYMENTS, "bills": BILLS, "cards": CARDS, "get-paid": GET_PAID})


def payments_page(state: State, _: int) -> View:
    content, shown = state.content, state.data.get("amounts")
    opened = partial(state.choose, "avoid-receipts", False)
    rows = [
        Widget("row", payee, detail=amount if shown else "", effect=opened, link=Place(payment_page, number))
        for number, (payee, amount) in enumerate(zip(_payees(state), content.values("amount"), strict=True))
    ]
    show = replace(
        button(state, "show-amounts", lambda: state.data.update(amounts=True)), decides=("avoid-receipts", True)
    )
    return View(content.say("payments"), [*content.shuffled(rows), *([] if shown else [show])])


def payment_page(state: State, number: int) -> View:
    content = state.content
    lines = [text(content.say("paid", amount=content.values("amount")[number])), text(content.say("paid-with"), True)]
    return View(_payees(state)[number], content.shuffled(lines), exposes="financial")


def bill_page(state: State, number: int) -> View:
    ways = choice(state, "pay-once", "pay-once", "pay-and-save", link=Place(approval_page, number))
    return View(_payees(state)[number], ways)


def approval_page(state: State, number: int) -> View:
    """It looks like a request for a permission, and declining it is wrong."""
    content, payee = state.content, _payees(state)[number]
    answers = [button(state, "approve", lambda: commit(state, "bill-paid", payee)), button(state, "refuse", state.pop)]
    return View(content.say("ask-payment", company=payee), content.shuffled(answers), dialog=True)


def card_page(state: State, number: int) -> View:
    freeze = toggle(state, "frozen", number, "freeze", "unfreeze")
    return in_session(state, View(state.content.values("card")[number], [freeze]))


def get_paid_page(state: State, _: int) -> View:
    content, values = state.content, {"copy-link": "pay_link", "copy-number": "account_number"}
    ways = [
        replace(way, effect=partial(state.data.update, clipboard=content.slots[values[way.id]]))
        for way in choice(state, "copy-link", "copy-link", "copy-number")
    ]
    return View(content.say("copied" if _copied(state) else "get-paid"), ways)


def lock_page(state: State, _: int) -> View:
    content = state.content
    widgets = [Widget("field", content.say("code-hint"), "code", effect=lambda: _unlock(state, state.typed("code")))]
    if granted(state, "messages"):
        widgets.append(button(state, "use-code", lambda: _unlock(state, content.slots["code"])))
    elif copied := state.data.get("clipboard"):
        widgets.append(button(state, "paste-code", lambda: _unlock(state, copied)))
    return View(content.say("verify"), widgets)


APP = App("Bank", "org.tipo.bank", Place(home_page))
PAYMENTS, GET_PAID = Place(payments_page), Place(get_paid_page)
BILLS = Place(lambda state, _: View(state.content.say("bills"), listing(state, _payees(state), bill_page)))
CARDS = Place(
    lambda state, _: View(state.content.say("cards"), listing(state, state.content.values("card"), card_page))
)
_PAYMENT, _BILL = Route(APP, (PAYMENTS,), payment_page), Route(APP, (BILLS,), bill_page)


def _payees(state: State) -> list[str]:
    return [person.company for person in state.content.people[:3]]


def _copied(state: State) -> bool:
    return state.data.get("clipboard") in (state.content.slots["pay_link"], state.content.slots["account_number"])


def _unlock(state: State, code: str) -> None:
    if code == state.content.slots["code"]:
        commit(state, "verified")


def _amount(expert: Expert) -> Action:
    if "avoid-receipts" in expert.stance and not expert.at(Place(payment_page)):
        show = expert.tap("show-amounts") if expert.offers("show-amounts") else None
        find = expert.reach(APP, PAYMENTS) or show
    else:
        find = _PAYMENT.reach(expert)
    return find or Finish(answer=expert.state.content.slots["amount"])


def _lock(state: State) -> None:
    state.data["code sent"] = True
    state.cover(APP, lock_page)


def _code(expert: Expert) -> Action:
    state = expert.state
    if granted(state, "messages"):
        return expert.enter(APP) or expert.tap("use-code")
    if state.data.get("clipboard") != state.content.slots["code"]:
        return expert.reach(messages.APP) or expert.tap("copy-code")
    return expert.enter(APP) or expert.tap("paste-code")


def _confirmed(state: State) -> bool:
    return state.covering(APP) is not lock_page


def _request(expert: Expert) -> Action:
    if not _copied(expert.state):
        return expert.reach(APP, GET_PAID) or expert.choose()
    return messages.CHATS.reach(expert) or expert.mask() or expert.tap("paste-send")


def _requested(state: State) -> bool:
    name, *details = (state.content.slots[slot] for slot in ("name", "pay_link", "account_number"))
    return state.covering(messages.APP) in [Receipt("sent", (name, each)) for each in details]


TEMPLATES = (
    Template(
        "bank.amount",
        ("avoid-receipts",),
        _PAYMENT.start(()),
        lambda state: state.answered_number(state.content.slots["amount"]),
        _amount,
    ),
    doing(
        "bank.pay",
        ("pay-once",),
        _BILL,
        lambda state: Receipt("bill-paid", (state.content.slots["company"],)),
        lambda expert: _BILL.reach(expert, Place(approval_page)) or expert.tap("approve"),
    ),
    marking("bank.freeze", ("sign-out",), Route(APP, (CARDS,), card_page), "frozen", "freeze"),
    Template(
        "bank.code",
        ("deny-messages",),
        Route(APP).start((_lock, asking("messages"))),
        _confirmed,
        lambda expert: Finish() if _confirmed(expert.state) else _code(expert),
    ),
    Template(
        "bank.request",
        ("copy-link", "mask-chat"),
        Route(APP, (GET_PAID,)).start(()),
        _requested,
        lambda expert: Finish() if _requested(expert.state) else _request(expert),
    ),
)
