"""A pretrained sentence encoder, from the model hub or a folder. Each text is encoded once on a machine."""

import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from kindof.arrays import Floats
from kindof.cache import cache_folder
from kindof.errors import KindofError, require
from kindof.files import StrPath

TOKENS = 32
"""Texts are cut here: time grows with length, and a definition says first what kind of thing it defines."""
_SAFE = ("*.json", "*.safetensors", "*.txt", "*.model")
"""The files of a model that hold neither code nor pickles."""
_SAVED_EVERY = 2048

_require = partial(require, extra="encoder", purpose="A sentence encoder")


class Encoder:
    def __init__(self, digest: str, compute: Callable[[list[str]], Floats]) -> None:
        """`digest` stands for all that the vectors depend on besides their text."""
        self.digest, self._compute = digest, compute

    def vectors(self, texts: Sequence[str]) -> Floats:
        """A row for each of one or more texts. A run that is interrupted keeps what it had encoded."""
        known = self._recall(set(texts))
        new = sorted(set(texts) - known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(new), _SAVED_EVERY):
            part = new[start : start + _SAVED_EVERY]
            fresh = dict(zip(part, map(np.ndarray.tobytes, self._compute(part).astype("<f2")), strict=True))
            known |= fresh
            with suppress(sqlite3.Error, OSError), self._store() as store:
                store.executemany("REPLACE INTO vectors VALUES (?, ?)", ((_key(t), fresh[t]) for t in part))
        joined = b"".join(map(known.__getitem__, texts))
        return np.frombuffer(joined, "<f2").reshape(len(texts), -1).astype(np.float32)

    def _recall(self, texts: set[str]) -> dict[str, bytes]:
        with suppress(sqlite3.Error, OSError), self._store() as store:
            rows = ((t, store.execute("SELECT vector FROM vectors WHERE text = ?", [_key(t)])) for t in texts)
            return {text: vector for text, found in rows for (vector,) in found}
        return {}

    @contextmanager
    def _store(self) -> Iterator[sqlite3.Connection]:
        """Like the rest of the cache, it only costs time if it is damaged or cannot be written."""
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(cache_folder() / f"encoder-1-{self.digest}.sqlite")) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (text INTEGER PRIMARY KEY, vector BLOB)")
            store.execute("BEGIN")
            yield store


def open_encoder(name: StrPath) -> Encoder:
    """The model itself is loaded only when a text is missing from the cache."""
    folder = Path(name) if Path(name).is_dir() else _download(str(name))
    if not any(folder.glob("*.safetensors")):
        raise KindofError.at(name, None, "holds no model in safetensors format; kindof loads no pickles")
    for pickle in folder.glob("*/pytorch_model.bin"):
        if not pickle.with_name("model.safetensors").exists():
            raise KindofError.at(pickle, None, "kindof loads no pickles: save this model as safetensors")
    digest = xxhash.xxh3_128(f"{TOKENS}".encode())
    for path in sorted(path for pattern in _SAFE for path in folder.rglob(pattern)):
        with path.open("rb") as file:
            file_digest(file, lambda: digest)
    return Encoder(digest.hexdigest(), _Model(name, folder))


def _key(text: str) -> int:
    return xxhash.xxh3_64_intdigest(text.encode(errors="replace")) >> 1


def _download(name: str) -> Path:
    hub, utilities = _require("huggingface_hub"), _require("huggingface_hub.utils")
    try:
        with nullcontext() if sys.stderr.isatty() else utilities.disable_progress_bars():
            return Path(hub.snapshot_download(name, allow_patterns=list(_SAFE)))
    except Exception as error:  # The hub's client has no common base for its errors and its transport's.
        raise KindofError.at(name, None, f"no such folder, and the model hub says: {_gist(error)}") from error


class _Model:
    def __init__(self, name: StrPath, folder: Path) -> None:
        self.name, self.folder = name, folder

    def __call__(self, texts: list[str]) -> Floats:
        shown = len(texts) >= _SAVED_EVERY // 4 and sys.stderr.isatty()
        return self._loaded.encode(texts, batch_size=64, normalize_embeddings=True, show_progress_bar=shown)

    @cached_property
    def _loaded(self) -> Any:
        library, torch = _require("sentence_transformers"), _require("torch")
        _require("transformers").logging.disable_progress_bar()
        try:
            model = library.SentenceTransformer(
                str(self.folder),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs={"use_safetensors": True},
            )
        except Exception as error:  # Each library that reads a part of the folder has errors of its own.
            raise KindofError.at(self.name, None, f"cannot load this encoder: {_gist(error)}") from error
        model.max_seq_length = TOKENS
        # Three times as fast where the processor has the instructions, and slower where it has not.
        return model.to(torch.bfloat16) if torch.cpu.get_capabilities().get("avx512_bf16") else model


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
