from django.urls import path

from players.api import Me

urlpatterns = [path("me/", Me.as_view(), name="api-me")]
