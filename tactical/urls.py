from django.urls import path
from django.views.generic import TemplateView

app_name = "tactical"

urlpatterns = [
    path("battles/<slug:slug>/", TemplateView.as_view(template_name="base.html"), name="battle"),
    path("replays/<slug:token>/", TemplateView.as_view(template_name="base.html"), name="replay"),
]
