"""What one person adds to the parser: their own keywords, patterns and sensitive apps."""

import unicodedata
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Annotated

import regex
from pydantic import AfterValidator, BeforeValidator, Field

from tipo_vlm.privacy.categories import Category, Span
from tipo_vlm.workspace import Frozen, TipoError
from tipo_vlm.workspace.records import unless_default

_PATIENCE_SECONDS = 1.0
_UNSTATED: Category = "identity"


def _by_category(value: object) -> object:
    """Entries may stand alone, in a list, or under their categories."""
    listed = value if isinstance(value, dict) else {_UNSTATED: value} if value is not None else {}
    return {name: each if isinstance(each, list | tuple) else [each] for name, each in listed.items() if each != None}  # noqa: E711


def _entry(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError("must be text; put it in quotes")
    return value.strip()


def _pattern(value: str) -> str:
    if any(int(count) > 1000 for count in regex.findall(r"\{(\d+)", value)):
        raise ValueError("repeats something more than the limit of 1000 times")
    try:
        matches_nothing = regex.fullmatch(value, "", timeout=_PATIENCE_SECONDS)
    except (regex.error, RecursionError) as error:
        raise ValueError(f"is not a regular expression: {error}") from error
    if matches_nothing or "\b" in value:
        raise ValueError("matches empty text, or holds a backspace; write it in 'single quotes', with + for a repeat")
    return value


def _package(value: str) -> str:
    if not regex.fullmatch(r"[\w*]+(\.[\w*]+)+", value):
        raise ValueError("must be a package name, such as com.example.diary")
    return value


_Entry = Annotated[str, BeforeValidator(_entry), Field(min_length=1, max_length=500)]
_BY_CATEGORY = BeforeValidator(_by_category)


class Watchlist(Frozen):
    keywords: Annotated[dict[Category, tuple[_Entry, ...]], _BY_CATEGORY] = unless_default({})
    """Words that are private wherever they stand, in any case."""
    patterns: Annotated[dict[Category, tuple[Annotated[_Entry, AfterValidator(_pattern)], ...]], _BY_CATEGORY] = (
        unless_default({})
    )
    sensitive_apps: Annotated[dict[Category, tuple[Annotated[_Entry, AfterValidator(_package)], ...]], _BY_CATEGORY] = (
        unless_default({})
    )
    """Packages in which everything is private. `*` stands for any characters."""

    def spans(self, text: str) -> Iterator[Span]:
        searches = [("keyword", category, _any_of(words)) for category, words in self.keywords.items() if words]
        searches += [("pattern", category, each) for category, patterns in self.patterns.items() for each in patterns]
        for kind, category, pattern in searches:
            try:
                matches = list(_compiled(pattern).finditer(text, timeout=_PATIENCE_SECONDS))
            except TimeoutError:
                raise TipoError(
                    f"the profile's pattern {pattern[:60]!r} takes too long to match; simplify it"
                ) from None
            yield from (Span(match.start(), match.end(), kind, category) for match in matches if match[0])

    def sensitive(self, packages: Sequence[str]) -> Category | None:
        """The category of the first sensitive app among these."""
        listed = ((category, name) for category, names in self.sensitive_apps.items() for name in names)
        return next(
            (
                category
                for category, name in listed
                for package in packages
                if fnmatchcase(package.lower(), name.lower())
            ),
            None,
        )


@lru_cache(maxsize=256)
def _any_of(words: tuple[str, ...]) -> str:
    """OCR may lose the space between two words. Chinese has no word boundaries to look for."""
    plain = (unicodedata.normalize("NFKC", word) for word in sorted(words, key=len, reverse=True))
    spelt = (r"\s*".join(regex.escape(part) for part in word.split()) for word in plain)
    edge = r"(?:(?<!\p{Latin})|(?!\p{Latin}))"
    return rf"(?i){edge}(?:{'|'.join(spelt)}){edge}"


_compiled = lru_cache(maxsize=1024)(regex.compile)

NO_WATCHLIST = Watchlist()
