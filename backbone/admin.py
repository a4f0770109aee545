from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class DiscreetAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Asking before a deletion, Django lists all that goes with it: letters, messages, battles."""

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        chosen = [str(obj) for obj in objs]
        return chosen, {self.opts.verbose_name_plural: len(chosen)}, set(), []
