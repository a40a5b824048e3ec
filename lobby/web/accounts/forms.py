"""The account pages' forms. Every check of a password goes through `authenticate`, so django-axes limits it."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lobby.models import Account
from lobby.people import registration
from lobby.protocol.text import LONGEST_TYPED, NICKNAME_LENGTH, characters, clean

LONGEST_PASSWORD = 1000
LABEL_LENGTH = 40


class CleanTextField(forms.CharField):
    """One line of visible characters, as a nickname is."""

    def __init__(self, label: Any, longest: int, **attributes: str) -> None:
        widget = forms.TextInput({"dir": "auto", "spellcheck": "false", **attributes})
        super().__init__(label=label, widget=widget)
        self._longest = longest

    def to_python(self, value: Any) -> str:
        line = clean(str(value or "")[:LONGEST_TYPED])
        if len(characters(line)) > self._longest:
            raise forms.ValidationError(gettext("That is too long. The most is %d letters.") % self._longest)
        return line


class NameField(CleanTextField):
    def __init__(self) -> None:
        super().__init__(_("Your name"), NICKNAME_LENGTH.characters, autocomplete="username", autocapitalize="words")

    def validate(self, value: str) -> None:
        super().validate(value)
        # Some letters are many code points.
        if len(registration.username(value)) > registration.LONGEST_USERNAME or not NICKNAME_LENGTH.allows(value):
            raise forms.ValidationError(gettext("That name is too long."))


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=LONGEST_PASSWORD, widget=widget, **options)


class AccountForm(forms.Form):
    def __init__(self, request: HttpRequest, account: Account | None = None, *, blank: bool = False) -> None:
        super().__init__(request.POST if request.method == "POST" and not blank else None, label_suffix="")
        self.request, self.account = request, account


class NewPasswordForm(AccountForm):
    """Typed twice, because there is no email address to send a reset to."""

    new_password = _password(_("New password"), "new-password", help_text=_("At least 8 characters."))
    new_password_again = _password(_("The same password again"), "new-password")

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        name = self.cleaned_data.get("username", "")
        user = self.account.user if self.account else User(username=registration.username(name))
        password_validation.validate_password(password, user if name or self.account else None)
        return password

    def clean_new_password_again(self) -> None:
        again = self.cleaned_data["new_password_again"]
        if again != self.cleaned_data.get("new_password", again):
            raise forms.ValidationError(gettext("The two passwords are not the same."))


class SignUpForm(NewPasswordForm):
    username = NameField()
    field_order = ["username"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username=registration.username(name)).exists():
            raise forms.ValidationError(registration.NAME_TAKEN)
        return name


class LogInForm(AccountForm):
    username = NameField()
    password = _password(_("Password"), "current-password")

    def clean(self) -> None:
        if not self.errors:
            username, password = registration.username(self.cleaned_data["username"]), self.cleaned_data["password"]
            self.account = getattr(authenticate(self.request, username=username, password=password), "account", None)
            if self.account is None:
                raise forms.ValidationError(gettext("That name and password don't match an account."))


class ConfirmPasswordForm(AccountForm):
    """Asks for the password again, since anyone may have sat down at a computer that was left logged in."""

    account: Account
    password = _password(_("Your password"), "current-password")

    def clean_password(self) -> None:
        if not authenticate(self.request, username=self.account.user.username, password=self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That isn't your password."))


class ChangePasswordForm(ConfirmPasswordForm, NewPasswordForm):
    field_order = ["password"]


class KeyForm(AccountForm):
    label = CleanTextField(_("What is the key for?"), LABEL_LENGTH, autocomplete="off")
