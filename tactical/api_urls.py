from django.urls import URLPattern, include, path

from tactical.api import assaults, battles, history, orders, tabletop

app_name = "tactical-api"


def _history(public: bool) -> list[URLPattern]:
    return [
        path("steps/", history.Steps.as_view(public=public)),
        path("steps/<int:step>/ships/", history.Displays.as_view(public=public)),
        path("report/", history.Report.as_view(public=public)),
        path("export/", history.Export.as_view(public=public)),
    ]


_battle = [
    path("", battles.Status.as_view(), name="status"),
    path("fleet/", battles.Fleet.as_view()),
    path("view/", battles.Table.as_view()),
    path("orders/", orders.Orders.as_view()),
    path("orders/check/", orders.OrdersCheck.as_view()),
    path("ships/<slug:ship>/choices/", orders.Choices.as_view()),
    path("tabletop/", tabletop.Tabletop.as_view()),
    path("tabletop/result/", tabletop.Result.as_view()),
    path("tabletop/confirm/", tabletop.Confirm.as_view()),
    path("tabletop/dispute/", tabletop.Dispute.as_view()),
    path("discard/", battles.Discard.as_view()),
    path("sharing/", battles.Sharing.as_view()),
    *_history(public=False),
]

_assault = [
    path("", battles.Status.as_view()),
    path("view/", assaults.Deck.as_view()),
    path("orders/", orders.Orders.as_view()),
    path("orders/check/", orders.OrdersCheck.as_view()),
    path("steps/", assaults.Turns.as_view()),
    path("report/", assaults.Reports.as_view()),
]

urlpatterns = [
    path("assaults/", assaults.Assaults.as_view()),
    path("assaults/<slug:slug>/", include(_assault)),
    path("battles/", battles.Battles.as_view(), name="battles"),
    path("battles/<slug:slug>/", include(_battle)),
    path("replays/<slug:token>/", include(_history(public=True))),
]
