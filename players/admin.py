from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group
from django.http import HttpRequest
from knox.admin import models as knox  # Importing it from there registers it first.

from backbone.admin import DiscreetAdmin
from players.accounts import tell_of_new_address
from players.deletion import delete_account
from players.forms import SignInForm
from players.models import EmailAddress, User
from players.time_zones import time_zones

# Neither is used: a moderator is a campaign's own, and tokens are managed by their owners.
admin.site.unregister([Group, knox.AuthToken])
admin.site.site_header = admin.site.site_title = "Admiralty"


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    pass


admin.site.login_form = AdminSignInForm


class Addresses(admin.TabularInline):  # type: ignore[type-arg]
    model = EmailAddress
    extra = 0


@admin.register(User)
class UserAdmin(DiscreetAdmin, auth.UserAdmin):  # type: ignore[type-arg]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "time_zone"]}),
        ("Standing", {"fields": ["is_active", "is_staff", "is_superuser", "last_login"]}),
    ]
    list_display = ["username", "email", "is_active", "is_staff", "last_login"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "email"]
    filter_horizontal = []
    inlines = [Addresses]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "time_zone":
            return forms.ChoiceField(choices=time_zones)
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change and "email" in form.changed_data:
            tell_of_new_address(obj, form.initial["email"], obj.email)
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "email" in form.changed_data and form.instance.email:
            form.instance.addresses.get_or_create(address=form.instance.email.lower())

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)
