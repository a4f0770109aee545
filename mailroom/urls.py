from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from mailroom import pages, uploads

app_name = "mailroom"

urlpatterns: list[URLPattern | URLResolver] = [
    path("mail/", pages.inbox, name="inbox"),
    path("mail/settings/", pages.mail_settings, name="settings"),
    path("mail/addresses/<int:address_id>/", pages.change_address, name="address"),
    path("mail/notices/", pages.change_notices, name="notices"),
    path("mail/read-file/", uploads.read_file, name="read-file"),
    path("mail/revoke/", pages.revoke, name="revoke"),
    path("mail/verify/<str:token>/", pages.verify, name="verify"),
    path("mail/unsubscribe/<str:token>/", pages.unsubscribe, name="unsubscribe"),
    path("campaigns/<slug:slug>/mail/", pages.post_book, name="post-book"),
]

# Without a secret, Anymail would take anyone's word.
if settings.ANYMAIL.get("WEBHOOK_SECRET"):
    urlpatterns.append(path("mail/webhooks/", include("anymail.urls")))
