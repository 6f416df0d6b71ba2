"""The data sets of wrong_labels.py. Each gives features and targets."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import pandas as pd
from baseline import Array
from embeddings import fashion
from huggingface_hub import hf_hub_download
from plotnine.data import diamonds
from sklearn.datasets import make_classification
from tokenizers import Tokenizer

FORTUNES = Path("/usr/share/games/fortunes")
ENCODER = "Xenova/all-MiniLM-L6-v2"
MEASURES = ["carat", "depth", "table", "x", "y", "z"]


def fashion_images() -> tuple[Array, Array]:
    x, y = fashion("train")
    return x[:3000], y[:3000].astype(int)


def embedded(texts: list[str]) -> Array:
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"), options)
    means = []
    for text in texts:
        tokens = tokenizer.encode(text)
        ids = np.array([tokens.ids[: sum(tokens.attention_mask)]])  # Without its padding.
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        means.append(model.run(None, given)[0][0].mean(0))
    vectors: Array = means / np.linalg.norm(means, axis=1, keepdims=True)
    return vectors


def fortune_embeddings() -> tuple[Array, Array]:
    """80 short sayings of each of Debian's collections that has so many. That is their class."""
    saved = Path(__file__).parents[1] / "build/embeddings/fortunes.npy"
    if not saved.exists():
        texts: list[str] = []
        for path in sorted(FORTUNES.glob("*.u8")):
            short = [s for s in path.read_text(errors="replace").split("\n%\n") if len(s) <= 200]
            if len(short) >= 80:
                texts += [short[i] for i in np.random.default_rng(1).permutation(len(short))[:80]]
        np.save(saved, embedded(texts))
    x = np.load(saved)
    return x, np.arange(len(x)) // 80


def some_diamonds(rows: int, seed: int = 0) -> Any:
    return diamonds.sample(rows, random_state=seed)


def diamond_cuts() -> tuple[Array, Array]:
    table = some_diamonds(2000)
    return table[MEASURES].to_numpy(), table["cut"].cat.codes.to_numpy().astype(int)


def diamond_prices() -> tuple[Array, Array]:
    table = some_diamonds(2000)
    grades = [table[name].cat.codes for name in ("cut", "color", "clarity")]
    return np.column_stack([table[MEASURES], *grades]), np.log(table["price"].to_numpy())


def poor_cuts(rows: int, seed: int) -> tuple[Array, Array]:
    """Whether a diamond's cut is only fair or good, as 12% are."""
    table = some_diamonds(rows, seed)
    return table[MEASURES].to_numpy(), table["cut"].isin(["Fair", "Good"]).to_numpy().astype(int)


def churners(rows: int, seed: int) -> tuple[Array, Array]:
    """Synthetic, with 14% in the rare class, and no wrong label."""
    x, y = make_classification(
        rows, 8, n_informative=5, n_redundant=0, weights=[0.86], flip_y=0, random_state=seed
    )
    return x, y


def numbers_in(path: str) -> tuple[Array, Array]:
    """A CSV file of numbers, with the target last."""
    table = pd.read_csv(path).to_numpy(float)
    return table[:, :-1], table[:, -1]
