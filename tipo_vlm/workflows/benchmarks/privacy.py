"""How well, and how quickly, the parser finds what is private and redaction removes it."""

import csv
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tipo_vlm.privacy import Context, Finding, Profile, parse_context, passages, rules, topics
from tipo_vlm.privacy.context import context_of, find_clues
from tipo_vlm.privacy.findings import HIGH
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.text_model import text_model
from tipo_vlm.screen import Node, Screen
from tipo_vlm.screen.tree import dump_tree, walk
from tipo_vlm.training.recipes import DEFAULT_DPO, DpoRecipe
from tipo_vlm.users import add_user
from tipo_vlm.workflows.benchmarks.planting import plant, survivors
from tipo_vlm.workflows.benchmarks.trials import Trial, simulator_trials
from tipo_vlm.workflows.share import push_dataset
from tipo_vlm.workspace import Workspace, read_text

type Parser = Callable[[Trial], Context]

# Presidio finds these too, and by the parser's own levels they are not high risk.
_NOT_HIGH = ("PERSON", "DATE_TIME", "NRP", "URL", "ORGANIZATION")


def labelled_captures(folder: Path) -> Iterator[Trial]:
    for row in csv.DictReader(read_text(folder / "labels.tsv").splitlines(), delimiter="\t"):
        yield Trial(Screen.from_files(folder / row["file"]), int(row["level"]), row["language"])


def benchmark_parser(trials: Path, captures: Path | None) -> Iterator[dict[str, Any]]:
    sets = {trials.name: list(simulator_trials(trials))}
    sets |= {captures.name: list(labelled_captures(captures))} if captures else {}
    parsers: dict[str, Parser] = {
        "rules": lambda each: context_of(find_clues(each.screen, each.screen.visible_nodes(), with_model=False)),
        "rules and model": lambda each: parse_context(each.screen, ocr=None),
    }
    if captures:
        yield parser_speed([each.screen for each in sets[captures.name]])
    for name, parser in (parsers | (_presidio() if find_spec("presidio_analyzer") else {})).items():
        yield from ({"parser": name, "screens": where, **score(parser, each)} for where, each in sets.items())


def score(parser: Parser, trials: Sequence[Trial]) -> dict[str, tuple[int, int]]:
    """Each figure as so many, of so many."""
    tallies: dict[str, list[bool]] = {f"level_{level}_called_high": [] for level in (2, 1, 0)}
    for trial in trials:
        context = parser(trial)
        tallies[f"level_{trial.level}_called_high"].append(context.level == HIGH)
        for name, boxes in (("private_elements_found", trial.private), ("other_elements_marked", trial.others)):
            found = (any(box.contains(*each.bounds.centre) for each in context.values) for box in boxes)
            tallies.setdefault(name, []).extend(found)
    return {name: (sum(each), len(each)) for name, each in tallies.items() if each}


def parser_speed(screens: Sequence[Screen]) -> dict[str, float]:
    """Medians over the trees, from their XML. Cold, the model is loaded and has seen none of the text."""

    def milliseconds(screen: Screen, cold: bool) -> float:
        if cold:
            text_model().forget()
            for cached in (passages.readable, find_identifiers, rules.text_matches, rules.cues_in, topics.form_of):
                cached.cache_clear()
        started = time.perf_counter()
        parse_context(replace(screen), ocr=None)
        return 1000 * (time.perf_counter() - started)

    parse_context(screens[0], ocr=None)
    times = [(milliseconds(each, True), milliseconds(each, False)) for each in screens]
    growth = [milliseconds(_repeated(each, 10), True) / milliseconds(_repeated(each, 1), True) for each in screens]
    return {
        "nodes": statistics.median(sum(1 for _ in walk(each.windows)) for each in screens),
        "cold_ms": round(statistics.median(cold for cold, _ in times), 1),
        "cached_ms": round(statistics.median(warm for _, warm in times), 1),
        "slowest_cold_ms": round(max(cold for cold, _ in times)),
        "ten_times_the_tree": round(statistics.median(growth), 1),
    }


def _repeated(screen: Screen, times: int) -> Screen:
    """Each copy has texts of its own, so that none is answered from the cache."""

    def copied(node: Node, mark: str) -> Node:
        texts = {name: getattr(node, name) + mark for name in ("text", "description") if getattr(node, name)}
        return replace(node, children=tuple(copied(each, mark) for each in node.children), **texts)

    return replace(
        screen, xml=dump_tree(tuple(copied(w, f" {chr(97 + n)}") for n in range(times) for w in screen.windows))
    )


def _presidio() -> dict[str, Parser]:
    """Its analyzer with spaCy's English and Chinese models, on each text that our parser reads."""
    import tldextract
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import NlpEngineProvider

    tldextract.tldextract.TLD_EXTRACTOR.suffix_list_urls = ()  # It would fetch a list of domains.
    models = [{"lang_code": "en", "model_name": "en_core_web_lg"}, {"lang_code": "zh", "model_name": "zh_core_web_md"}]
    engine = NlpEngineProvider(nlp_configuration={"nlp_engine_name": "spacy", "models": models}).create_engine()
    analyzer = AnalyzerEngine(nlp_engine=engine, supported_languages=["en", "zh"])

    def parser(ignored: Sequence[str]) -> Parser:
        def parse(trial: Trial) -> Context:
            language = "zh" if trial.language == "zh" else "en"
            findings = (
                Finding(kind=found.entity_type, category="identity", level=HIGH, bounds=each.bounds, is_value=True)
                for each in passages.tree_passages(trial.screen.visible_nodes())
                for found in analyzer.analyze(each.text, language)
                if found.entity_type not in ignored
            )
            return Context(findings=tuple(findings))

        return parse

    return {"Presidio": parser(()), "Presidio, high-risk types": parser(_NOT_HIGH)}


def benchmark_redaction(table: Path, font: Path, captures: Path | None, model: str) -> dict[str, Any]:
    """What `tipo push dataset` would send of episodes with planted identifiers."""
    backgrounds = sorted(path for path in captures.iterdir() if path.suffix in (".png", ".jpg")) if captures else []
    with tempfile.TemporaryDirectory() as folder:
        user = add_user(Workspace.open(folder), "planted", Profile.model_validate({"lambda": 0}))
        cases = plant(user.store, table, font, backgrounds)
        settings = {"simulator_tasks": 4, "model_name_or_path": model, "image_size": 512}
        recipe, seconds = DpoRecipe.read(DEFAULT_DPO, settings), []
        for _ in ("first", "again"):
            started = time.perf_counter()
            dataset = push_dataset(user, "benchmark/planted", recipe, dry_run=True).folder
            seconds.append(round(time.perf_counter() - started, 1))
        assert dataset
        left = list(survivors(cases, dataset))
    planted, missed = Counter(each.kind for case in cases for each in case), Counter(each.kind for each in left)
    removed = {kind: (count - missed[kind], count) for kind, count in sorted(planted.items())}
    return {**removed, "left": [(each.place, each.text) for each in left], "seconds": seconds}
