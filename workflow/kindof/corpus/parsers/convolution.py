"""The convolutions of spaCy's `tok2vec`, with all that follows each product done in one pass."""

from typing import Any

import numpy as np

from kindof.kernels import kernel

_LAYERS = ["expand_window", "maxout", "layernorm"]
_ROWS = 512  # whose products stay in the processor's cache


def fuse_convolutions(pipeline: Any) -> None:
    """Replace each layer of a `MaxoutWindowEncoder` with a quicker one that has the same weights."""
    if "tok2vec" not in pipeline.pipe_names:
        return
    encoder = pipeline.get_pipe("tok2vec").model
    for block in [node for node in encoder.walk() if node.name.startswith("residual(")]:
        leaves = [node for node in block.walk(order="dfs_pre") if not node.layers and node.name != "dropout"]
        if [leaf.name for leaf in leaves] == _LAYERS:
            encoder.replace_node(block, _fused(*leaves))


def _fused(window: Any, maxout: Any, norm: Any) -> Any:
    from thinc.api import Model

    # Thinc keeps the pieces of each output together. Here each piece has a stretch of its own.
    weights = np.ascontiguousarray(maxout.get_param("W").transpose(2, 1, 0)).reshape(maxout.get_dim("nI"), -1)
    parameters = np.ascontiguousarray(maxout.get_param("b").T), norm.get_param("G"), norm.get_param("b")

    def forward(_model: Any, rows: np.ndarray, is_train: bool) -> tuple[np.ndarray, None]:
        size, out = window.attrs["window_size"], rows.copy()
        padded = np.pad(rows, ((size, size), (0, 0)))
        windows = np.lib.stride_tricks.sliding_window_view(padded.ravel(), len(weights))[:: rows.shape[1]]
        for start in range(0, len(rows), _ROWS):
            span = slice(start, start + _ROWS)
            _add_normalised_maxima(windows[span].copy() @ weights, *parameters, out[span])
        return out, None

    return Model("fused_convolution", forward)


@kernel(fastmath=True, error_model="numpy")
def _add_normalised_maxima(
    products: np.ndarray, bias: np.ndarray, scale: np.ndarray, shift: np.ndarray, out: np.ndarray
) -> None:
    """Add to each row of `out` the maxout of its products, under layer normalisation."""
    pieces, width = bias.shape
    best = np.empty(width, np.float32)
    for row in range(len(out)):
        for at in range(width):
            best[at] = products[row, at] + bias[0, at]
        for piece in range(1, pieces):
            values = products[row, piece * width :]
            for at in range(width):
                best[at] = max(best[at], values[at] + bias[piece, at])
        mean = variance = np.float32(0)
        for at in range(width):
            mean += best[at] / np.float32(width)
        for at in range(width):
            variance += (best[at] - mean) * (best[at] - mean) / np.float32(width)
        factor = np.float32(1 / np.sqrt(variance + 1e-8))
        for at in range(width):
            out[row, at] += (best[at] - mean) * factor * scale[at] + shift[at]
