from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from players.forms import SignInForm
from players.views import account, again, invitations, notices, passwords, signing_in

sign_in = LoginView.as_view(form_class=SignInForm, template_name="players/sign_in.html")

app_name = "players"
urlpatterns = [
    path("sign-up/", signing_in.sign_up, name="sign-up"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-in/again/", again.sign_in_again, name="again"),
    path("sign-in/<slug:token>/", signing_in.sign_in_by_link, name="link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path("notices/flags/", notices.flags, name="flags"),
    path("account/", account.account, name="account"),
    path("account/delete/", account.delete, name="delete"),
    path("account/password/", passwords.ChangePassword.as_view(), name="password"),
    path("account/tokens/", account.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke, name="revoke-token"),
    path("reset/", passwords.request_reset, name="reset"),
    path("reset/sent/", passwords.reset_requested, name="reset-sent"),
    path("reset/<slug:uidb64>/<slug:token>/", passwords.ConfirmReset.as_view(), name="reset-link"),
]
