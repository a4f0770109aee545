from django.urls import URLPattern, URLResolver, include, path

from campaign.api import (
    absence,
    battles,
    campaigns,
    chart,
    designs,
    export,
    history,
    lobby,
    messages,
    moderation,
    navies,
    orders,
    play,
    presets,
    proposals,
    readership,
    set_up,
    votes,
)

app_name = "campaign-api"

_lobby = [
    path("set-up/", lobby.SetUp.as_view()),
    path("rules/", lobby.Rules.as_view()),
    path("join/", campaigns.Join.as_view()),
    path("start/", lobby.Start.as_view()),
    path("seats/", lobby.Seats.as_view()),
    path("seats/<slug:tag>/", lobby.OneSeat.as_view()),
    path("seats/<slug:tag>/navy/", navies.SeatNavy.as_view()),
    path("navies/", navies.CampaignNavies.as_view()),
    path("navies/<slug:key>/", navies.OneCampaignNavy.as_view()),
    path("navies/<slug:key>/verdict/", navies.NavyApproval.as_view()),
    path("seats/<slug:tag>/team/", lobby.Team.as_view()),
    path("seats/<slug:tag>/endowment/", set_up.Endowments.as_view()),
    path("chart/", set_up.StarChart.as_view()),
    path("chart/roll/", set_up.Roll.as_view()),
    path("chart/undo/", set_up.Undo.as_view()),
    path("chart/systems/<slug:hex>/move/", set_up.Move.as_view()),
    path("chart/systems/<slug:hex>/", set_up.OneSystem.as_view()),
]

_moderation = [
    path("", moderation.Dashboard.as_view()),
    path("map/", moderation.Map.as_view()),
    path("preview/", moderation.Preview.as_view()),
    path("factions/<slug:tag>/view/", moderation.FactionView.as_view()),
    path("factions/<slug:tag>/report/", moderation.FactionReport.as_view()),
    path("factions/<slug:tag>/orders/", moderation.FactionOrders.as_view()),
    path("factions/<slug:tag>/turns/<int:turn>/view/", moderation.EarlierView.as_view()),
    path("factions/<slug:tag>/turns/<int:turn>/report/", moderation.EarlierReport.as_view()),
    path("factions/<slug:tag>/turns/<int:turn>/orders/", moderation.OrderVersions.as_view()),
    path("battles/<slug:battle>/", moderation.OpenBattle.as_view()),
]


def _story(public: bool) -> list[URLPattern]:
    return [
        path("gazette/", history.LatestGazette.as_view(public=public)),
        path("turns/<int:turn>/gazette/", history.EarlierGazette.as_view(public=public)),
        path("standings/", history.Table.as_view(public=public)),
        path("review/", history.Review.as_view(public=public)),
        path("review/page/", history.Keepsake.as_view(public=public)),
    ]


_records = [
    path("systems/", history.Systems.as_view()),
    path("systems/<slug:hex>/", history.OneSystem.as_view()),
    path("fleets/", history.Fleets.as_view()),
    path("ships/", history.Ships.as_view()),
    path("ships/<slug:ship>/", history.OneShip.as_view()),
    path("press/", readership.Press.as_view()),
    path("press/<slug:piece>/", readership.OnePiece.as_view()),
    path("notes/", readership.Notes.as_view()),
    path("notes/<slug:subject>/", readership.OneNote.as_view()),
    path("spectators/", readership.Spectators.as_view()),
]

_campaign: list[URLPattern | URLResolver] = [
    *_lobby,
    *_story(public=False),
    *_records,
    path("desk/", include(_moderation)),
    path("messages/read/", messages.Read.as_view()),
    path("conversations/<slug:conversation>/read/", messages.ReadOne.as_view()),
    path("", campaigns.Status.as_view(), name="status"),
    path("messages/", messages.Messages.as_view(), name="messages"),
    path("designs/", designs.Designs.as_view(), name="designs"),
    path("designs/names/", designs.Names.as_view(), name="design-names"),
    path("designs/copies/", designs.Copies.as_view(), name="design-copies"),
    path("designs/doctrine/", designs.FactionDoctrine.as_view(), name="doctrine"),
    path("designs/approvals/", designs.Approvals.as_view(), name="approvals"),
    path("designs/list/", designs.ModeratorsList.as_view(), name="design-list"),
    path("proposals/", proposals.Proposals.as_view()),
    path("proposals/<int:number>/vote/", proposals.ProposalVote.as_view()),
    path("battles/", battles.Battles.as_view(), name="battles"),
    path("leave/", absence.Leave.as_view(), name="leave"),
    path("export/", export.Export.as_view(), name="export"),
    path("log/", absence.Log.as_view(), name="log"),
    path("votes/", votes.Votes.as_view(), name="votes"),
    path("view/", play.FactionView.as_view(), name="view"),
    path("reach/<str:hex>/", chart.Reach.as_view(), name="reach"),
    path("orders/", orders.Orders.as_view(), name="orders"),
    path("orders/check/", orders.OrdersCheck.as_view(), name="check"),
    path("turns/<int:turn>/report/", play.Report.as_view(), name="report"),
    path("turns/<int:turn>/view/", play.EarlierView.as_view(), name="earlier-view"),
    path("turns/<int:turn>/orders/", orders.Versions.as_view(), name="versions"),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("open-campaigns/", campaigns.OpenCampaigns.as_view()),
    path("watch/<slug:token>/", include(_story(public=True))),
    path("presets/", presets.Presets.as_view()),
    path("saved-presets/", presets.SavedPresets.as_view()),
    path("saved-presets/<slug:preset>/", presets.OneSavedPreset.as_view()),
    path("campaigns/<slug:slug>/", include(_campaign)),
]
