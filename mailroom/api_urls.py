from django.urls import path

from mailroom.api import Invitations, PostBook

urlpatterns = [
    path("campaigns/<slug:slug>/invitations/", Invitations.as_view()),
    path("campaigns/<slug:slug>/mail/", PostBook.as_view()),
]
