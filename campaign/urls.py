from django.urls import include, path
from django.views.generic import TemplateView

from campaign.pages import (
    designs,
    diplomacy,
    disputes,
    home,
    lobby,
    map_editor,
    moderation,
    navies,
    notes,
    play,
    press,
    records,
    set_up,
    story,
)
from campaign.pages.enter_orders import enter_orders
from campaign.pages.spectators import spectators_page

app_name = "campaign"

_campaign = [
    path("", play.campaign_page, name="campaign"),
    path("status/", play.status_fragments, name="status"),
    path("turns/<int:turn>/", play.earlier_turn, name="turn"),
    path("press-on/", play.press_on, name="press-on"),
    path("diplomacy/", diplomacy.diplomacy, name="diplomacy"),
    path("diplomacy/command/", diplomacy.command, name="command"),
    path("designs/", designs.drawing_office, name="designs"),
    path("designs/new/", designs.draw_design, name="draw"),
    path("designs/sheet/", designs.one_design, name="design"),
    path("sheets.pdf", designs.fleet_pack, name="pack"),
    path("resume/", play.resume, name="resume"),
    path("desk/", moderation.dashboard, name="desk"),
    path("desk/status/", moderation.dashboard_fragments, name="desk-status"),
    path("desk/move/", moderation.move, name="move"),
    path("desk/map/", moderation.whole_map, name="desk-map"),
    path("desk/orders/", enter_orders, name="desk-orders"),
    path("desk/preview/", moderation.preview, name="preview"),
    path("desk/views/<str:tag>/", moderation.faction_view, name="desk-view"),
    path("desk/views/<str:tag>/turns/<int:turn>/", moderation.faction_view),
    path("desk/views/<str:tag>/sheets.pdf", moderation.faction_pack),
    path("desk/battles/<slug:battle>/finish/", moderation.finish_battle, name="finish-battle"),
    path("desk/battles/<slug:battle>/", disputes.open_battle, name="bench"),
    path("desk/battles/<slug:battle>/rule/", disputes.rule, name="rule"),
    path("votes/", disputes.votes, name="votes"),
    path("gazette/", press.gazette, name="gazette"),
    path("gazette/<int:turn>/", press.gazette, name="gazette"),
    path("press/<slug:piece>/remove/", press.remove_piece, name="remove-piece"),
    path("standings/", story.standings, name="standings"),
    path("ships/", records.roll, name="ships"),
    path("ships/<slug:ship>/", records.ship, name="ship"),
    path("systems/", records.systems, name="systems"),
    path("systems/<slug:hex>/", records.system, name="system"),
    path("notes/", notes.all_notes, name="notes"),
    path("spectators/", spectators_page, name="spectators"),
    path("review/", story.review, name="review"),
    path("review.html", story.download_review),
    path("log/", moderation.public_log, name="log"),
    path("leave/", moderation.leave, name="leave"),
    path("terms/", set_up.terms, name="terms"),
    path("chart/", map_editor.chart, name="chart"),
    path("chart/change/", map_editor.change_chart, name="change-chart"),
    path("chart.csv", map_editor.chart_file, name="chart-file"),
    path("join/", set_up.join, name="join"),
    path("options/", lobby.change_options, name="options"),
    path("start/", lobby.start, name="start"),
    path("delete/", lobby.delete, name="delete"),
    path("seats/", lobby.add_seat, name="add-seat"),
    path("seats/<str:tag>/", lobby.change_faction, name="faction"),
    path("navies/", navies.offer, name="offer-navy"),
    path("navies/<slug:key>/", navies.one_navy, name="navy"),
    path("teams/", lobby.set_teams, name="teams"),
    path("seats/<str:tag>/remove/", lobby.remove_seat, name="remove-seat"),
]

_spectators = [
    path("", story.front_page, name="watch"),
    path("gazette/", story.spectators_gazette),
    path("gazette/<int:turn>/", story.spectators_gazette),
    path("standings/", story.standings),
    path("review/", story.review),
    path("review.html", story.download_review),
]

urlpatterns = [
    path("watch/<slug:token>/", include(_spectators)),
    path("dice/", TemplateView.as_view(template_name="campaign/dice.html"), name="dice"),
    path("campaigns/new/", home.create_campaign, name="create"),
    path("campaigns/<slug:slug>/", include(_campaign)),
]
