from django.urls import path

from mailroom.api import Invitations

urlpatterns = [path("campaigns/<slug:slug>/invitations/", Invitations.as_view())]
