"""Reading a file for the order editor, as a mail is read. Nothing is saved here."""

from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST

from mailroom.reading.letter import orders_in_file
from mailroom.reading.mime import MAX_MAIL
from rulebook.errors import BadInput
from rulebook.orders.lines import split_lines
from rulebook.orders.reading import Entry
from rulebook.text.greetings import is_courtesy


@login_required
@require_POST
def read_file(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"text": _orders(request.FILES.get("file"))})
    except BadInput as error:
        return JsonResponse({"message": f"That file was refused ({error})."}, status=400)


def _orders(file: "UploadedFile[bytes] | None") -> str:
    data = file.read(MAX_MAIL + 1) if file else b""
    if len(data) > MAX_MAIL:
        raise BadInput(["oversized: it may be at most 10 MB"])
    entries = orders_in_file(file.name or "", data).entries if file else []
    # Only the game can tell plain orders from chat, so the editor gets both.
    lines = [entry.line for entry in entries if not entry.aside and not _is_greeting(entry)]
    if not lines:
        raise BadInput(["no orders were found in it"])
    text = "\n".join(lines)
    split_lines(text)  # for its limits, before the editor's own text is replaced
    return text


def _is_greeting(entry: Entry) -> bool:
    return entry.is_chat and is_courtesy(entry.written)
