"""The account's pages. They are synchronous, because Django's auth and django-axes are."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from lobby.models import Account, Contestant, Person
from lobby.people import api_keys, logins, registration, results, visitors
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web.accounts import forms
from lobby.web.people import merging
from lobby.web.people import views as people

GAMES_PER_PAGE = 20


def account_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if login := logins.of(request):
            return view(request, login.account, **arguments)
        return redirect(f"{reverse('log_in')}?{urlencode({'next': request.get_full_path()})}")

    return guarded


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.CONFIG.sign_up:
        return render(request, "accounts/sign_up.html", status=HTTPStatus.FORBIDDEN)
    form = forms.SignUpForm(request)
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["new_password"]
        try:
            account = registration.sign_up(name, password, visitors.address_of(request), *_ticked(request)[:1])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return _log_in_and_redirect(request, account)
    status = HTTPStatus.TOO_MANY_REQUESTS if form.has_error(NON_FIELD_ERRORS, "too_many") else HTTPStatus.OK
    return render(
        request, "accounts/sign_up.html", {"form": form, "guests": _guests(request, first_ticked=True)}, status=status
    )


@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    form = forms.LogInForm(request)
    if form.is_valid() and form.account:
        try:
            merging.merge(_ticked(request), form.account.person)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return _log_in_and_redirect(request, form.account)
    context = {"form": form, "sign_up": settings.CONFIG.sign_up, "guests": _guests(request)}
    return render(request, "accounts/log_in.html", context)


def log_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    auth.logout(request)
    return _after_revoking(request, gettext("You are logged out."), "log_in")


@account_required
def overview(request: HttpRequest, account: Account) -> HttpResponse:
    context = {"record": results.own(account.person), **_games(request, results.games_of(account.person))}
    return render(request, "accounts/overview.html", context)


@account_required
def agents(request: HttpRequest, account: Account) -> HttpResponse:
    form, secret = forms.KeyForm(request), None
    if form.is_valid():
        try:
            secret = api_keys.create(account, form.cleaned_data["label"])
        except ValidationError as error:
            form.add_error("label", error)
        else:
            form = forms.KeyForm(request, blank=True)
    context = {
        "form": form,
        "secret": secret,  # In this response alone: a message or a redirect would have to store it.
        "site": settings.GOFISH_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"),
        "keys": account.keys.all(),
        "records": results.of_agents(account).items(),
        **_games(request, account.results.filter(program=True)),
    }
    return render(request, "accounts/agents.html", context)


@account_required
def revoke_key(request: HttpRequest, account: Account) -> HttpResponse:
    key = next((key for key in account.keys.all() if str(key.id) == request.POST.get("key")), None)
    if key is None:
        return redirect("agents")
    key.delete()
    return _after_revoking(request, gettext("The key is revoked."), "agents")


@account_required
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(request, account)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    account.user.set_password(form.cleaned_data["new_password"])
    account.user.save(update_fields=["password"])
    logins.log_in(request, account)
    return _after_revoking(request, gettext("Your password is changed. Other devices are logged out."), "account")


@account_required
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ConfirmPasswordForm(request, account)
    if not (form.is_valid() and people.delete(request, account.person)):
        return render(request, "accounts/delete.html", {"form": form})
    auth.logout(request)
    return _after_revoking(request, gettext("Your account is deleted."), "log_in")


def _ticked(request: HttpRequest) -> list[Person]:
    return [guest for guest in visitors.of(request).guests if str(guest.id) in request.POST.getlist("guest")]


def _guests(request: HttpRequest, *, first_ticked: bool = False) -> list[dict[str, object]]:
    """Those who use this device, for a form's boxes. `?as=` names the one whose page led here."""
    guests = visitors.of(request).guests
    ticked = _ticked(request)
    if first_ticked and request.method != "POST":
        ticked = [each for each in guests if str(each.id) == request.GET.get("as")]
    return [
        {"id": str(each.id), "name": each, "has": merging.belongings(each), "ticked": each in ticked} for each in guests
    ]


def _log_in_and_redirect(request: HttpRequest, account: Account) -> HttpResponse:
    logins.log_in(request, account)
    async_to_sync(REVOCATION_CHECKER.enforce)()
    wanted = request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if ours else "home")


def _after_revoking(request: HttpRequest, message: str, page: str) -> HttpResponse:
    messages.success(request, message)
    if not async_to_sync(REVOCATION_CHECKER.enforce)():
        messages.warning(request, gettext("The game server isn't answering, so a seat may stay taken for a while."))
    return redirect(page)


def _games(request: HttpRequest, games: QuerySet[Contestant]) -> dict[str, object]:
    page = Paginator(results.newest_first(games), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "games": [(result, _opponents(result)) for result in page]}


def _opponents(result: Contestant) -> str:
    return format_html_join(", ", '<bdi translate="no">{}</bdi>', ((each.name,) for each in result.rivals))
