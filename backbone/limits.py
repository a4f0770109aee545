"""Size limits, in the words that refusals use."""

from django.conf import settings

KB = 1024
MB = 1024 * KB


def size_in_words(size: int) -> str:
    return f"{size / MB:g} MB" if size >= MB else f"{size / KB:g} KB"


def body_too_large(limit: int = 0) -> str:
    limit = limit or settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return f"The request is over the limit of {size_in_words(limit)}."
