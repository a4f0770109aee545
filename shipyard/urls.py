from django.urls import include, path

from shipyard.pages import fleet_lists, library, navies, navy_editing, navy_review

app_name = "shipyard"

_shipyard = [
    path("", library.library_page, name="library"),
    path("new/", library.new_design, name="new"),
    path("selection/", library.selection, name="selection"),
    path("<int:number>/", library.edit_design, name="edit"),
    path("<int:number>/copy/", library.copy, name="copy"),
    path("<int:number>/share/", library.share, name="share"),
    path("<int:number>/delete/", library.discard, name="delete"),
    path("lists/new/", fleet_lists.new_list, name="new-list"),
    path("lists/<int:fleet_list>/", fleet_lists.edit_list, name="list"),
    path("lists/<int:fleet_list>/pack.pdf", fleet_lists.pack, name="list-pack"),
    path("lists/<int:fleet_list>/copy/", fleet_lists.copy, name="copy-list"),
    path("lists/<int:fleet_list>/delete/", fleet_lists.discard, name="delete-list"),
    path("shared/<slug:token>/", library.shared, name="shared"),
    path("shared/<slug:token>/copy/", library.copy_shared, name="copy-shared"),
    path("navies/import/", navy_review.import_navy, name="import-navy"),
    path("navies/new/", navy_review.new_navy, name="new-navy"),
    path("navies/<int:navy_id>/", navies.navy_page, name="navy"),
    path("navies/<int:navy_id>/edit/", navy_editing.edit_navy, name="edit-navy"),
    path("navies/<int:navy_id>/designer/", navy_editing.navy_designer, name="navy-designer"),
    path("navies/<int:navy_id>/designs/copy/", navies.copy_designs, name="copy-navy-designs"),
    path("navies/<int:navy_id>/copy/", navies.copy, name="copy-navy"),
    path("navies/<int:navy_id>/share/", navies.share, name="share-navy"),
    path("navies/<int:navy_id>/delete/", navies.discard, name="delete-navy"),
    path("navies/shared/<slug:token>/", navies.shared, name="shared-navy"),
    path("navies/shared/<slug:token>/copy/", navies.copy_shared, name="copy-shared-navy"),
]

urlpatterns = [path("shipyard/", include(_shipyard))]
