from django.urls import path

from manual import pages

app_name = "manual"

urlpatterns = [
    path("manual/", pages.contents, name="contents"),
    path("manual/on/<slug:topic>/", pages.look_up, name="on"),
    path("manual/img/<slug:picture>.png", pages.picture),
    path("manual/examples/play.py", pages.example),
    path("manual/<path:page>/", pages.page, name="page"),
]
