"""The context parser: how private a screen is, in which categories, and where."""

from collections.abc import Iterable, Sequence

from tipo_vlm.privacy.findings import HIGH, Context, Finding
from tipo_vlm.privacy.ocr import IN_MEMORY, Line, Ocr
from tipo_vlm.privacy.passages import Clue, Passage, apps_in, canvases, pixel_passages, tree_passages, unsaid
from tipo_vlm.privacy.rules import rule_clues
from tipo_vlm.privacy.text_model import text_model
from tipo_vlm.privacy.topics import weigh
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Node, Screen


def parse_context(
    screen: Screen, watchlist: Watchlist = NO_WATCHLIST, ocr: Ocr | None = IN_MEMORY, all_pixels: bool = False
) -> Context:
    """The pixels are read where the tree is plainly blind, as in a web page or a game; or, on request, always."""
    screen = screen.unshrunk()
    nodes = screen.visible_nodes()
    lines = ocr.lines(screen.screenshot) if ocr and screen.screenshot and (all_pixels or _blind(screen, nodes)) else ()
    return context_of(find_clues(screen, nodes, lines, watchlist))


def context_of(clues: Iterable[Clue]) -> Context:
    return Context(findings=tuple(dict.fromkeys(clue.finding for clue in clues)))


def find_clues(
    screen: Screen,
    nodes: Sequence[Node],
    lines: Sequence[Line] = (),
    watchlist: Watchlist = NO_WATCHLIST,
    with_model: bool = True,
) -> list[Clue]:
    passages, apps = list(tree_passages(nodes)), apps_in(screen)
    passages += unsaid(pixel_passages(lines), passages)
    clues = list(rule_clues(screen, nodes, passages))
    if with_model and passages:
        clues = weigh(passages, clues, " ".join([screen.package, *apps[:1], screen.activity]), text_model())
    return clues + list(_watched(screen, apps, passages, watchlist))


def _watched(screen: Screen, apps: Sequence[str], passages: Sequence[Passage], watchlist: Watchlist) -> Iterable[Clue]:
    if category := watchlist.sensitive(apps):
        yield Clue(Finding(kind="sensitive_app", category=category, level=HIGH, bounds=screen.bounds))
        yield from (Clue.of(each, "sensitive_app", category) for each in passages if each.role != "hint")
    for passage in passages if watchlist.keywords or watchlist.patterns else ():
        yield from (Clue.of(passage, span.kind, span.category) for span in watchlist.spans(passage.text))


def _blind(screen: Screen, nodes: Sequence[Node]) -> bool:
    unread = sum(area.within(screen.bounds).area for area in canvases(nodes))
    return 4 * unread > screen.bounds.area or not any(node.text or node.description or node.hint for node in nodes)
