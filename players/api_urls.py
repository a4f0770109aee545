from django.urls import path

from players.api import Invitation, Me

urlpatterns = [
    path("me/", Me.as_view(), name="api-me"),
    path("invitations/<slug:token>/", Invitation.as_view()),
]
