from typing import Any, cast

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.http import HttpRequest
from django.views.decorators.debug import sensitive_variables

from backbone.errors import ServiceError
from players.accounts import NAME_TAKEN, check_unclaimed
from players.allowances import client_of
from players.authentication import player_of
from players.credentials import is_password_of, player_for
from players.models import User, name_key
from players.passwords import Aftermath, change_password
from players.time_zones import time_zones, zone_named

PASSWORD_HELP = "At least 8 characters, and not a common one."


def password_field(label: str = "Your password", **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


@sensitive_variables()
def check_own_password(request: HttpRequest, password: str) -> None:
    """For what a borrowed browser must not be enough to do."""
    player = player_of(request)
    if not player.has_usable_password():
        raise forms.ValidationError("You have no password yet. Set one under Password first.")
    if not password:
        raise forms.ValidationError("Give your password to make this change.")
    if not is_password_of(request, player, password):
        raise forms.ValidationError("That is not your password.")


class PostedForm(forms.Form):
    """A form whose checks depend on who has sent it."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request

    def refuse_if_taken(self, field: str) -> None:
        """Only when all else is right, so that an address cannot be tried at no cost."""
        if self.errors:
            return
        asker = self.request.user if isinstance(self.request.user, User) else None
        try:
            check_unclaimed(self.cleaned_data[field], client_of(self.request), asker)
        except ServiceError as refusal:
            self.add_error(field, refusal.message)


class SignUpForm(PostedForm):
    username = auth_forms.UsernameField(
        max_length=60,
        validators=[UnicodeUsernameValidator()],
        help_text="What other players will see. Letters, digits and @ . + - _",
    )
    email = forms.EmailField(
        label="E-mail address", max_length=254, help_text="Other players never see it."
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    # The browser fills this in, so a zone that we do not know is no fault of the player's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username_key=name_key(username)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username

    def clean_time_zone(self) -> str:
        return zone_named(self.cleaned_data["time_zone"]) or "UTC"

    def clean(self) -> None:
        self.refuse_if_taken("email")


class SignInForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(
        label="Username or e-mail address", widget=forms.TextInput({"autofocus": True})
    )
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. An address works here only once"
        " it is confirmed.",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Django holds the field to the length of a username.
        typed = cast(forms.CharField, self.fields["username"])
        typed.max_length = typed.widget.attrs["maxlength"] = 254

    @sensitive_variables()
    def clean(self) -> dict[str, Any]:
        if not self.errors:
            typed, password = self.cleaned_data["username"], self.cleaned_data["password"]
            self.user_cache = player_for(self.request, typed, password)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class ProfileForm(PostedForm):
    email = forms.EmailField(label="E-mail address", max_length=254)
    password = password_field(required=False, help_text="Needed only to change the address.")
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")

    def clean_password(self) -> None:
        if self._changes_address():
            check_own_password(self.request, self.cleaned_data["password"])

    def clean(self) -> None:
        if self._changes_address():
            self.refuse_if_taken("email")

    def _changes_address(self) -> bool:
        present = player_of(self.request).email
        return bool(self.cleaned_data.get("email", present).lower() != present.lower())


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)
    campaign = forms.ChoiceField(label="It reaches", required=False)
    read_only = forms.BooleanField(
        label="Only for reading", required=False, help_text="It sees your secrets, but cannot act."
    )

    def __init__(self, data: Any, campaigns: dict[str, str]) -> None:
        super().__init__(data)
        choices = [("", "All my games and designs"), *campaigns.items()]
        cast(forms.ChoiceField, self.fields["campaign"]).choices = choices


class ResetRequestForm(forms.Form):
    email = forms.EmailField(
        label="E-mail address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    keep_access = forms.BooleanField(
        label="Keep my API tokens, reply addresses and webhooks",
        required=False,
        help_text="Otherwise your tokens, the reply addresses of the mail sent so far, and your"
        " webhooks with secrets are ended, in case someone else has been in your account.",
    )
    user: User
    aftermath: Aftermath

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(user, **options)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
        # Django makes the form even for a reset link that names no account, and gives it None.
        if user is None or not user.has_usable_password():
            del self.fields["keep_access"]

    def save(self, commit: bool = True) -> User:
        password, keep = self.cleaned_data["new_password1"], self.cleaned_data.get("keep_access")
        self.aftermath = change_password(self.user, password, keep_access=bool(keep))
        return self.user


class ChangePasswordForm(NewPasswordForm):
    old_password = password_field("Old password")
    field_order = ["old_password"]

    def __init__(self, user: User, request: HttpRequest, **options: Any) -> None:
        super().__init__(user, **options)
        self.request = request

    def clean_old_password(self) -> None:
        check_own_password(self.request, self.cleaned_data["old_password"])


class FarewellForm(PostedForm):
    password = password_field()

    def clean_password(self) -> None:
        check_own_password(self.request, self.cleaned_data["password"])
