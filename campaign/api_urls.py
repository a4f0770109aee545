from django.urls import include, path

from campaign.api import absence, campaigns, chart, designs, messages, play, votes

app_name = "campaign-api"

_campaign = [
    path("", campaigns.Status.as_view(), name="status"),
    path("messages/", messages.Messages.as_view(), name="messages"),
    path("designs/", designs.Designs.as_view(), name="designs"),
    path("designs/doctrine/", designs.FactionDoctrine.as_view(), name="doctrine"),
    path("designs/approvals/", designs.Approvals.as_view(), name="approvals"),
    path("designs/list/", designs.ModeratorsList.as_view(), name="design-list"),
    path("leave/", absence.Leave.as_view(), name="leave"),
    path("log/", absence.Log.as_view(), name="log"),
    path("votes/", votes.Votes.as_view(), name="votes"),
    path("view/", play.FactionView.as_view(), name="view"),
    path("reach/<str:hex>/", chart.Reach.as_view(), name="reach"),
    path("orders/", play.Orders.as_view(), name="orders"),
    path("orders/check/", play.OrdersCheck.as_view(), name="check"),
    path("turns/<int:turn>/report/", play.Report.as_view(), name="report"),
    path("turns/<int:turn>/view/", play.EarlierView.as_view(), name="earlier-view"),
    path("turns/<int:turn>/orders/", play.Versions.as_view(), name="versions"),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("campaigns/<slug:slug>/", include(_campaign)),
]
