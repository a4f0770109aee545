from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from mailroom.pages import inbox, post_book, unsubscribe, uploads
from mailroom.pages import settings as own

app_name = "mailroom"

urlpatterns: list[URLPattern | URLResolver] = [
    path("mail/", inbox.inbox, name="inbox"),
    path("mail/settings/", own.mail_settings, name="settings"),
    path("mail/addresses/<int:address_id>/", own.change_address, name="address"),
    path("mail/notices/", own.change_preferences, name="preferences"),
    path("mail/read-file/", uploads.read_file, name="read-file"),
    path("mail/revoke/", own.revoke, name="revoke"),
    path("mail/verify/<str:token>/", own.verify, name="verify"),
    path("mail/unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("campaigns/<slug:slug>/mail/", post_book.post_book, name="post-book"),
]

# Without a secret, Anymail would take anyone's word.
if settings.ANYMAIL.get("WEBHOOK_SECRET"):
    urlpatterns.append(path("mail/webhooks/", include("anymail.urls")))
