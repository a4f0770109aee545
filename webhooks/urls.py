from django.urls import path

from webhooks import pages

app_name = "webhooks"

urlpatterns = [
    path("account/webhooks/", pages.webhooks, name="webhooks"),
    path("account/webhooks/<int:hook>/", pages.change, name="change"),
]
