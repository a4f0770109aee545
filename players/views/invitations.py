from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from backbone.errors import Conflict
from players.models import Seat, User
from players.seats import SEAT_TAKEN, claim_seat, invited_seat
from players.summaries import summary_for


def join(request: HttpRequest, token: str) -> HttpResponse:
    player = request.user if isinstance(request.user, User) else None
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.path)
        return HttpResponseRedirect(claim_seat(token, player).url)
    seat = invited_seat(token)
    if player and seat.user_id == player.pk:
        return HttpResponseRedirect(seat.url)
    if not seat.is_open:
        raise Conflict(SEAT_TAKEN if player else f"{SEAT_TAKEN} If it is yours, sign in.")
    own_seat = player and Seat.objects.filter(group=seat.group, user=player).first()
    context = {"seat": seat, "own_seat": own_seat, "summary": summary_for(seat, player)}
    return render(request, "players/join.html", context)
