"""A view that serves two routes: one for those who are signed in, and one for a secret link."""

from rest_framework.permissions import AllowAny, BasePermission
from rest_framework.views import APIView


class ShareableView(APIView):
    public = False  # The link's route sets it, and the view then checks the link's token.

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny()] if self.public else list(super().get_permissions())  # type: ignore[arg-type]
