"""Django's password views, in our pages."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy

from players.forms import PASSWORD_HELP, ResetRequestForm


class NewPassword(SuccessMessageMixin):  # type: ignore[type-arg]
    success_message = "Your password is changed."

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)  # type: ignore[misc]
        form.fields["new_password1"].help_text = PASSWORD_HELP
        form.fields["new_password2"].help_text = ""
        return form


class ChangePassword(NewPassword, views.PasswordChangeView):
    template_name = "players/change_password.html"
    success_url = reverse_lazy("players:account")


class RequestReset(views.PasswordResetView):
    form_class = ResetRequestForm
    template_name = "players/reset.html"
    subject_template_name = "players/reset_subject.txt"
    email_template_name = "players/reset_mail.txt"
    success_url = reverse_lazy("players:reset-sent")


class ResetRequested(views.PasswordResetDoneView):
    template_name = "players/reset_sent.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail_is_set_up=settings.MAIL_IS_SET_UP, **kwargs)


class ConfirmReset(NewPassword, views.PasswordResetConfirmView):
    template_name = "players/reset_link.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = "/"
