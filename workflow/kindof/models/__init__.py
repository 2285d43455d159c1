"""Pretrained models from the Hugging Face hub or a folder, which need the `models` extra."""

NEEDS_EXTRA = 'language models and sentence encoders need their extra: pip install ".[models]"'
