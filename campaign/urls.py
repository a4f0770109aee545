from django.urls import path
from django.views.generic import TemplateView

app_name = "campaign"

urlpatterns = [
    path(
        "campaigns/<slug:slug>/", TemplateView.as_view(template_name="base.html"), name="campaign"
    ),
]
