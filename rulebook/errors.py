"""The error that the rulebook raises for anything a person wrote wrongly."""

from collections.abc import Iterable


class BadInput(ValueError):
    """Every problem found in one input. Each names its place and its cause."""

    def __init__(self, problems: str | Iterable[str]) -> None:
        self.problems: list[str] = [problems] if isinstance(problems, str) else list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)
