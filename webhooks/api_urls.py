from django.urls import include, path

from webhooks import api

_webhooks = [
    path("", api.Webhooks.as_view()),
    path("<int:hook>/", api.OneWebhook.as_view()),
    path("<int:hook>/ping/", api.Ping.as_view()),
]

urlpatterns = [
    path("webhooks/", include(_webhooks)),
    path("campaigns/<slug:slug>/webhooks/", include(_webhooks)),
]
