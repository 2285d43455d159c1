"""How likely a masked or causal language model finds one stretch of a text."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from kindof.errors import InputError
from kindof.models.loading import loading
from kindof.parallel import with_progress

_BATCH_TOKENS = 2048
_MOST_TOKENS = 128  # a longer text has no score


class Cloze(NamedTuple):
    """A text, and the characters of it that are to be predicted."""

    text: str
    start: int
    stop: int


class LanguageModel:
    def __init__(self, name: str, gpu: bool) -> None:
        with loading(name, gpu) as device:
            import transformers as hub

            config, self._tokeniser = (
                hub.AutoConfig.from_pretrained(name),
                hub.AutoTokenizer.from_pretrained(name),
            )
            self.is_masked = type(config) in hub.MODEL_FOR_MASKED_LM_MAPPING and not getattr(
                config, "is_decoder", False
            )
            kind: Any = hub.AutoModelForMaskedLM if self.is_masked else hub.AutoModelForCausalLM
            if config.is_encoder_decoder:
                raise InputError(f"{name}: is an encoder-decoder; a prompt needs a masked or a causal model")
            model, found = kind.from_pretrained(
                name, output_loading_info=True, dtype="auto" if gpu else "float32"
            )
            if found["missing_keys"]:
                raise InputError(
                    f"{name}: has no weights for predicting words, so its scores would be random"
                )
            self._model = model.to(device).eval()

    def log_probabilities(self, clozes: Sequence[Cloze]) -> np.ndarray:
        """Return the log probability of each stretch. For a masked model, it is the mean over its tokens.

        Clozes that show the model the same tokens, as most of one hyponym's do, share one pass.
        """
        asked: dict[tuple[int, ...], list[tuple[int, int, int]]] = defaultdict(list)
        coded = self._tokeniser([cloze.text for cloze in clozes], return_offsets_mapping=True)
        for number, (cloze, ids, spans) in enumerate(
            zip(clozes, coded["input_ids"], coded["offset_mapping"], strict=True)
        ):
            inside = [
                at for at, (start, stop) in enumerate(spans) if start < cloze.stop and stop > cloze.start
            ]
            if (
                not inside
                or len(ids) > _MOST_TOKENS
                or self._tokeniser.unk_token_id in [ids[at] for at in inside]
            ):
                continue
            shown = (
                [self._tokeniser.mask_token_id if at in inside else token for at, token in enumerate(ids)]
                if self.is_masked
                else ids[: inside[-1]]
            )
            asked[tuple(shown)] += [(number, at - (not self.is_masked), ids[at]) for at in inside]
        sums, tokens = np.zeros((2, len(clozes)))
        for batch in with_progress(self._batches(list(asked)), "prompting"):
            row, cloze, position, token = np.array(
                [(row, *each) for row, shown in enumerate(batch) for each in asked[shown]]
            ).T
            np.add.at(sums, cloze, self._predicted(batch, row, position, token))
            np.add.at(tokens, cloze, 1)
        return np.where(tokens > 0, sums / np.maximum(tokens, 1) if self.is_masked else sums, np.nan)

    @staticmethod
    def _batches(sequences: list[tuple[int, ...]]) -> list[list[tuple[int, ...]]]:
        """Return batches of one length each, which need no padding."""
        alike = [list(group) for _, group in groupby(sorted(sequences, key=len), len)]
        steps = [_BATCH_TOKENS // len(group[0]) for group in alike]
        return [
            group[at : at + step]
            for group, step in zip(alike, steps, strict=True)
            for at in range(0, len(group), step)
        ]

    def _predicted(
        self, batch: list[tuple[int, ...]], row: np.ndarray, position: np.ndarray, token: np.ndarray
    ) -> np.ndarray:
        import torch

        places, place = np.unique(row * len(batch[0]) + position, return_inverse=True)
        # The last layer is as wide as the vocabulary, so it is given only the places that are asked about.
        hook = self._model.get_output_embeddings().register_forward_pre_hook(
            lambda _, given: given[0].flatten(0, 1)[None, places]
        )
        with hook, torch.inference_mode():
            logits = self._model(torch.tensor(batch, device=self._model.device)).logits.flatten(0, 1)
            logits = logits if len(logits) == len(places) else logits[places]
            return logits.float().log_softmax(-1)[place, token].cpu().numpy()
