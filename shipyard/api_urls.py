from django.urls import path

from shipyard import api, fleet_lists_api, navies_api

app_name = "shipyard-api"

urlpatterns = [
    path("designs/", api.Library.as_view(), name="library"),
    path("navies/", api.Navies.as_view()),
    path("designs/shared/<slug:token>/", api.SharedDesign.as_view()),
    path("designs/price/", api.Pricer.as_view(), name="price"),
    path("designs/<int:number>/", api.OneDesign.as_view(), name="design"),
    path("designs/<int:number>/sharing/", api.DesignSharing.as_view(), name="sharing"),
    path("library/navies/", navies_api.OwnNavies.as_view()),
    path("library/navies/review/", navies_api.Reviewer.as_view()),
    path("library/navies/shared/<slug:token>/", navies_api.SharedNavy.as_view()),
    path("library/navies/<int:navy_id>/", navies_api.OneNavy.as_view()),
    path("library/navies/<int:navy_id>/sharing/", navies_api.NavySharing.as_view()),
    path("library/fleet-lists/", fleet_lists_api.FleetLists.as_view()),
    path("library/fleet-lists/<int:fleet_list>/", fleet_lists_api.OneFleetList.as_view()),
    path("library/fleet-lists/<int:fleet_list>/copies/", fleet_lists_api.FleetListCopies.as_view()),
    path("library/fleet-lists/<int:fleet_list>/pack/", fleet_lists_api.FleetListPack.as_view()),
]
