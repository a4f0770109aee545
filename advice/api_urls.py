from django.urls import path

from advice import api

urlpatterns = [
    path("campaigns/<slug:slug>/orders/suggest/", api.Suggest.as_view(kind="campaign")),
    path("battles/<slug:slug>/orders/suggest/", api.Suggest.as_view(kind="battle")),
    path("assaults/<slug:slug>/orders/suggest/", api.Suggest.as_view(kind="battle")),
    path("campaigns/<slug:slug>/odds/", api.CampaignOddsRequests.as_view()),
    path("campaigns/<slug:slug>/odds/<int:study>/", api.OneOddsRequest.as_view(kind="campaign")),
    path("battles/<slug:slug>/odds/", api.BattleOddsRequests.as_view()),
    path("battles/<slug:slug>/odds/<int:study>/", api.OneOddsRequest.as_view(kind="battle")),
]
