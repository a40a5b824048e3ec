"""People, their devices and their accounts. The worker touches these only to link a tournament's results to them."""

import secrets
from typing import cast

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language

from lobby.core import given_names
from lobby.protocol.settings import Avatar


def unused_id() -> int:
    """Random, because journals and tokens outlive the rows that they name, and a restore sets a counter back."""
    return secrets.randbits(63)


class Person(models.Model):
    """Someone who has played or saved something. With no `Account` they are a guest."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    name = models.TextField(blank=True)
    avatar = models.CharField(max_length=16)
    made_at = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=16, blank=True, help_text="A keyed digest of where they were made.")
    earlier_record = models.TextField(blank=True, help_text="Games that only their browser had a record of.")

    class Meta:
        indexes = [models.Index(fields=["address", "made_at"], name="people_by_address")]

    def __str__(self) -> str:
        return self.name or self.animal_name

    @property
    def animal_name(self) -> str:
        """In the language of the page that is being served."""
        return given_names.animal(cast(Avatar, self.avatar), get_language() or "")


class Device(models.Model):
    """A browser. It has a row once someone uses it, and until then only its cookie."""

    id = models.CharField(primary_key=True, max_length=64)
    label = models.CharField(max_length=32, blank=True, help_text="Its browser and system.")
    seen_on = models.DateField(db_index=True)

    def __str__(self) -> str:
        return self.label


class Hold(models.Model):
    """One device's hold on one guest. An ended one has neither, and stays so that its tokens stay refused."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="holds")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="holds")
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "person"], name="one_hold_on_a_person")]

    def __str__(self) -> str:
        return f"a hold on {self.person}"


class Player(models.Model):
    """A player id, which is who a person is in one room or tournament.

    One from an earlier release's token has a device in place of a person, until someone there continues as it.
    """

    id = models.CharField(primary_key=True, max_length=64)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="players")
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="players")
    code = models.CharField(max_length=5, null=True, help_text="Its room's.")  # noqa: DJ001 (Nulls aren't unique.)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "code"], name="one_player_in_a_room")]

    def __str__(self) -> str:
        return self.id


class Pairing(models.Model):
    """A guest's offer of themselves to another device."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="The SHA-256 of its link's secret.")
    hold = models.OneToOneField(Hold, models.CASCADE)
    until = models.DateTimeField(db_index=True)
    device = models.ForeignKey(Device, models.CASCADE, null=True, help_text="The one that spent the link.")
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"a link until {self.until}"


class Account(models.Model):
    """A person's name and password. Staff have none."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    person = models.OneToOneField(Person, models.CASCADE, related_name="account")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    name = models.TextField()

    def __str__(self) -> str:
        return self.name

    @property
    def player(self) -> str:
        """The player id that earlier releases gave the account in every room."""
        return f"account-{self.id}"


class Login(models.Model):
    """One browser's login to an account. A socket's token names it, so sockets never need the session's cookie."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    account = models.ForeignKey(Account, models.CASCADE, related_name="logins")
    session = models.OneToOneField(Session, models.CASCADE)
    device = models.ForeignKey(Device, models.SET_NULL, null=True)
    password_mark = models.CharField(max_length=64, help_text="Stops matching when the password is changed.")

    def __str__(self) -> str:
        return f"a login of {self.account}"


class ApiKey(models.Model):
    id = models.BigIntegerField(primary_key=True, default=unused_id)
    account = models.ForeignKey(Account, models.CASCADE, related_name="keys")
    label = models.TextField()
    digest = models.CharField(max_length=64, unique=True, help_text="The key's SHA-256.")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["made_at"]
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.label


class SignUp(models.Model):
    """One sign-up. It counts towards its address's limit, even if the account is deleted."""

    address = models.CharField(max_length=16, db_index=True, help_text="A keyed digest.")
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"a sign-up at {self.at}"
