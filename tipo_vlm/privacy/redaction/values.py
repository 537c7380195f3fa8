"""Everything in a text that may identify someone. Where the parser wants proof, this wants only a suspicion."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from tipo_vlm.privacy.categories import Span
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.passages import PLACEHOLDER
from tipo_vlm.privacy.text_model import Reading
from tipo_vlm.privacy.watchlist import Watchlist
from tipo_vlm.workspace import packaged_yaml

_FILE = packaged_yaml(__package__, "values.yaml")
_FIGURES, _NUMBER = re.compile(_FILE["figures"], re.X), re.compile(_FILE["number"], re.X)
_PATTERNS = [(rule["kind"], re.compile(rule["pattern"], re.X)) for rule in _FILE["patterns"]]
_SECRET_WORDS = re.compile(_FILE["secret_words"], re.X | re.I | re.A)
_TOKEN = re.compile(r"[!-~]+")
STANDS_FOR_A_VALUE = re.compile(rf"{PLACEHOLDER.pattern}|\{{\w{{1,40}}\}}")
# Letters and digits that take turns, a long run of both, or a sign in the middle.
_UNSPOKEN = re.compile(
    r"(?:[A-Za-z]\d{1,6}[_-]?[A-Za-z]{0,6}[_-]?){3}|(?<![^\W_])(?=[A-Za-z]{0,40}\d)[^\W_]{16}|\w[!#$^&*+~]+\w"
)
_EDGES = ".,;:\"'()[]<> 、。"
_FEWEST_DIGITS = 6
# One character is no name, nor is a keyboard's row of them; and a "Road" is no address.
_PLAUSIBLE = {
    "name": re.compile(r"^(?![A-Z]{2,4}$).*?[^\W\d_]{2}"),
    "address": re.compile(
        r"^(?=.{5})(?!.*\b(?:Jan|Feb|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
        r"(?:[uir]?ary|ruary|il|[ey]|ust|t?ember|ober)? \d)(?:.*?[\d,]|[^!-~]{5}|\S+ \S+ )"
    ),
    "secret": re.compile(r"\S{3}"),
}
# An address runs on over a comma and a word or two that the model was unsure of.
_GAP = {"address": 4, "name": 1}


def find_values(text: str, reading: Reading | None, watchlist: Watchlist) -> list[Span]:
    """In order, and apart. Spans that overlap become one, of the kind that was surest."""
    tagged = [_whole_words(text, span) for span in reading.spans] if reading else []
    found = [*watchlist.spans(text), *find_identifiers(text), *_patterned(text), *_secrets(text), *_numbers(text)]
    holes = [match.span() for match in STANDS_FOR_A_VALUE.finditer(text)]
    return merged(piece for span in (*found, *_bridged(text, tagged)) for piece in outside(text, span, holes))


def merged(spans: Iterable[Span]) -> list[Span]:
    """Of spans that overlap, the longest gives its kind; of equals, the first."""
    groups: list[tuple[int, int, Span]] = []
    for span in sorted(spans, key=lambda each: each.start):
        if groups and span.start < groups[-1][1]:
            start, end, best = groups[-1]
            groups[-1] = start, max(end, span.end), max(best, span, key=lambda each: each.end - each.start)
        else:
            groups.append((span.start, span.end, span))
    return [best._replace(start=start, end=end) for start, end, best in groups]


def outside(text: str, span: Span, holes: Sequence[tuple[int, int]]) -> Iterator[Span]:
    """What is left of a span around the holes, which are in order, less the punctuation at its edges."""
    start, first = span.start, bisect_right(holes, span.start, key=itemgetter(1))
    for low, high in (*holes[first : bisect_left(holes, span.end, key=itemgetter(0))], (span.end, span.end)):
        piece = text[start:low]
        bare = piece.strip(_EDGES.replace("(", "") if ")" in piece else _EDGES)
        if any(map(str.isalnum, bare)):
            yield span._replace(start=start + piece.index(bare), end=start + piece.index(bare) + len(bare))
        start = max(start, high)


def _patterned(text: str) -> Iterator[Span]:
    for kind, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            start, end = match.span("value" if "value" in pattern.groupindex else 0)
            yield Span(start, end, kind, "identity")


def _numbers(text: str) -> Iterator[Span]:
    for match in _NUMBER.finditer(_FIGURES.sub(lambda figure: "\0" * len(figure[0]), text)):
        if sum(map(str.isdigit, match[0])) >= _FEWEST_DIGITS:
            yield Span(match.start(), match.end(), "number", "identity")


def _secrets(text: str) -> Iterator[Span]:
    """Tokens that are neither words nor figures: any, near a word such as "password"; elsewhere, long ones."""
    announced = _SECRET_WORDS.search(text)
    for match in _TOKEN.finditer(text):
        token = match[0].strip(_EDGES + "?!")
        digits, letters = any(map(str.isdigit, token)), any(map(str.isalpha, token))
        odd = re.search(r"\w[!#$%^&*+=_~?]+\w|[a-z][A-Z].*[a-z][A-Z]|\w-\w+-\w", token)
        if announced and len(token) >= 3 and (digits or odd) and not re.fullmatch(r"\d\d?:\d\d|\$[\d,.]+", token):
            # A label may be joined to its value, as in `PIN:1234`.
            label = re.match(r"\W?[A-Za-z]{2,12}[:=]", match[0])
            yield Span(match.start() + (label.end() if label else 0), match.end(), "secret", "credentials")
        elif digits and letters and len(token) >= 8 and _UNSPOKEN.search(token):
            yield Span(match.start(), match.end(), "secret", "credentials")


def _whole_words(text: str, span: Span) -> Span:
    """The model tags parts of "O'Neil-Smith" or of a password. A word is hidden whole or not at all."""
    inner = r"[!-~]" if span.kind == "secret" else r"(?!'s\b)[A-Za-zÀ-ž\d'’-]"
    start, end = span.start, span.end
    while start and re.match(inner, text[start]) and re.match(inner, text[start - 1]):
        start -= 1
    while end < len(text) and re.match(inner, text[end - 1]) and re.match(inner, text[end : end + 3]):
        end += 1
    if span.kind == "name" and (core := re.fullmatch(r"(?:[a-z]+ )*([A-Z].*?)(?: [a-z]+)*", text[start:end])):
        start, end = start + core.start(1), start + core.end(1)
    # What follows a lone given name, with a capital, is the surname.
    surname = re.match(r" [A-ZÀ-Þ][a-zß-ž]{2,}\b", text[end : end + 40]) if span.kind == "name" else None
    return span._replace(start=start, end=end + surname.end() if surname and text[start:end].isalpha() else end)


def _bridged(text: str, spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else None
        kind = "address" if last and "address" in (last.kind, span.kind) else span.kind
        gap = text[last.end : span.start] if last else ""
        if last and (
            not gap or (last.kind == span.kind and len(gap) <= _GAP.get(kind, 0) and (kind != "name" or gap == " "))
        ):
            joined[-1] = last._replace(end=max(last.end, span.end), kind=kind)
        else:
            joined.append(span)
    return [each for each in joined if _PLAUSIBLE[each.kind].search(text[each.start : each.end])]
