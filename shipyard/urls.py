from django.urls import include, path

from shipyard.pages import library

app_name = "shipyard"

_shipyard = [
    path("", library.library_page, name="library"),
    path("new/", library.new_design, name="new"),
    path("selection/", library.selection, name="selection"),
    path("<int:number>/", library.edit_design, name="edit"),
    path("<int:number>/copy/", library.copy, name="copy"),
    path("<int:number>/share/", library.share, name="share"),
    path("<int:number>/delete/", library.discard, name="delete"),
    path("shared/<slug:token>/", library.shared, name="shared"),
    path("shared/<slug:token>/copy/", library.copy_shared, name="copy-shared"),
]

urlpatterns = [path("shipyard/", include(_shipyard))]
