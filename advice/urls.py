from django.urls import path

from advice import coach, pages

app_name = "advice"

urlpatterns = [
    path("campaigns/<slug:slug>/odds/", pages.campaign_odds, name="campaign-odds"),
    path("battles/<slug:slug>/odds/", pages.battle_odds, name="battle-odds"),
    path("first-game/battle/", coach.first_battle, name="first-battle"),
    path("first-game/campaign/", coach.first_campaign, name="first-campaign"),
    path("first-game/<slug:slug>/", coach.lesson, name="lesson"),
]
