"""This site's entry in `AUTH_PASSWORD_VALIDATORS`. Django calls it for our pages, admin and `changepassword` alike."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from lobby.people import login_throttle, registration


class PasswordRules:
    def validate(self, password: str, user: User | None = None) -> None:
        if not password.strip():
            raise ValidationError(gettext("A password can't be only spaces."))
        if user is None:
            return
        names = (user.username, user.username.removeprefix(registration.USERNAME_PREFIX))
        if registration.username(password) in map(registration.username, names):
            raise ValidationError(self.get_help_text())

    def get_help_text(self) -> str:
        return gettext("A password can't be the same as the name.")

    def password_changed(self, password: str, user: User) -> None:
        """Whoever forgot the old password has probably locked themselves out by guessing at it."""
        login_throttle.unlock(user.username)
