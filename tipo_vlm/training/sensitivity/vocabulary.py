"""Distil a multilingual sentence encoder into one vector for each word, so that the parser needs no transformer."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module

import numpy as np
import torch
from faker.config import AVAILABLE_LOCALES
from transformers import AutoModel, AutoTokenizer

from tipo_vlm.privacy.text_model.lexicon import GIVEN_NAME, HAN, SURNAME, UNIT, Lexicon
from tipo_vlm.workspace.progress import progress

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The encoder's own tokenizer breaks most English words into pieces. This one's vocabulary lists them whole.
ENGLISH_WORDS = "google-bert/bert-base-uncased"
_DIMENSIONS = 80
_OTHER_WORDS = 5000
_BATCH = 512


def build_lexicon(texts: Iterable[str]) -> Lexicon:
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    pieces = sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1])  # The commonest come first.
    chinese = [piece.lstrip("▁") for piece, _ in pieces if re.fullmatch(f"▁?[{HAN}]{{1,4}}", piece)]
    others = [piece[1:].lower() for piece, _ in pieces if re.fullmatch(rf"▁[^\W\d_{HAN}]{{2,}}", piece)][:_OTHER_WORDS]
    english = [word for word in AutoTokenizer.from_pretrained(ENGLISH_WORDS).get_vocab() if UNIT.fullmatch(word)]
    ours = [unit for text in texts for unit in _units(text.lower())]
    words = ["", *sorted(word for word in {*chinese, *others, *english, *ours} if not word.isdecimal())]
    vectors = _embed(words, tokenizer)
    given, surnames = (set(map(str.lower, each)) for each in listed_names())
    roles = [GIVEN_NAME * (word in given) | SURNAME * (word in surnames) for word in words]
    return Lexicon(words, vectors, np.array(roles, np.uint8))


@cache
def listed_names() -> tuple[list[str], list[str]]:
    """Faker's given names and surnames in Latin letters, and the characters of its Chinese ones."""
    found: dict[str, set[str]] = {"first": set(), "last": set()}
    for locale in AVAILABLE_LOCALES:
        with suppress(ModuleNotFoundError):
            people = import_module(f"faker.providers.person.{locale}").Provider
            for part, names in found.items():
                listed = (getattr(people, f"{part}_{each}", ()) for each in ("names", "romanized_names"))
                for name in (name for each in listed if not isinstance(each, property) for name in each):
                    if re.fullmatch("[A-Za-zÀ-ž]{2,}", name):
                        names.add(name)
                    elif locale in ("zh_CN", "zh_TW"):
                        names.update(name)
    return sorted(found["first"]), sorted(found["last"])


def _units(text: str) -> Iterator[str]:
    for match in UNIT.finditer(text):
        yield from match[0] if match.lastgroup == "han" else [match[0]]


@torch.inference_mode()
def _embed(words: list[str], tokenizer: AutoTokenizer) -> np.ndarray:
    """Each word's sentence embedding, on the principal components of them all."""
    encoder = AutoModel.from_pretrained(ENCODER)
    order = np.argsort([len(each) for each in tokenizer(words)["input_ids"]], kind="stable")
    embeddings = torch.zeros(len(words), encoder.config.hidden_size)
    with progress("embed", len(words), "word") as bar:
        for rows in np.array_split(order, len(words) // _BATCH):
            batch = tokenizer([words[row] for row in rows], padding=True, return_tensors="pt")
            present = batch["attention_mask"][..., None]
            embeddings[rows.tolist()] = (encoder(**batch).last_hidden_state * present).sum(1) / present.sum(1)
            bar.update(len(rows))
    centred = torch.nn.functional.normalize(embeddings, dim=1)
    centred -= centred.mean(0)
    reduced = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -_DIMENSIONS:]
    reduced /= reduced.std(0).sqrt()  # Half way to white, so that the fine directions count too.
    reduced[0] = 0
    return np.asarray((32 * reduced / reduced.std()).round().clamp(-127, 127).to(torch.int8).numpy())
