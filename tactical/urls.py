from django.urls import path

from tactical.pages import assault, battle, before, skirmish, tabletop

app_name = "tactical"

urlpatterns = [
    path("skirmish/", skirmish.new_skirmish, name="skirmish"),
    path("skirmish/now/", skirmish.quick_skirmish, name="quick-skirmish"),
    path("assault/", assault.new_assault, name="new-assault"),
    path("assault/now/", assault.quick_assault, name="quick-assault"),
    path("assaults/<slug:slug>/", assault.deck, name="deck"),
    path("battles/<slug:slug>/", battle.battle, name="battle"),
    path("battles/<slug:slug>/table/", battle.battle, {"replay": True}, name="table"),
    path("battles/<slug:slug>/steps/<int:step>/sheets/<slug:ship>.svg", battle.sheet),
    path("battles/<slug:slug>/steps/<int:step>/terrain.svg", battle.terrain),
    path("battles/<slug:slug>/sheets.pdf", battle.pack, name="pack"),
    path("battles/<slug:slug>/answer/", before.answer, name="answer"),
    path("battles/<slug:slug>/fleet/", before.pick_fleet, name="fleet"),
    path("battles/<slug:slug>/pack.pdf", tabletop.pack, name="battle-pack"),
    path("battles/<slug:slug>/result/", tabletop.enter_result, name="result"),
    path("battles/<slug:slug>/result/answer/", tabletop.answer_result, name="answer-result"),
    path("battles/<slug:slug>/share/", battle.share, name="share"),
    path("battles/<slug:slug>/discard/", skirmish.discard_skirmish, name="discard"),
    path("replays/<slug:token>/", battle.shared_replay, name="replay"),
    path("replays/<slug:token>/steps/<int:step>/sheets/<slug:ship>.svg", battle.shared_sheet),
    path("replays/<slug:token>/steps/<int:step>/terrain.svg", battle.shared_terrain),
    path("replays/<slug:token>/report/", battle.shared_report, name="shared-report"),
]
