from django.urls import path

from players.api import Invitation, Me
from players.notices_api import Notices, Seen

urlpatterns = [
    path("me/", Me.as_view(), name="api-me"),
    path("notices/", Notices.as_view()),
    path("notices/unseen/", Notices.as_view(unseen=True)),
    path("notices/seen/", Seen.as_view(), name="api-notices-seen"),
    path("invitations/<slug:token>/", Invitation.as_view()),
]
