"""The tables of users, API tokens, notices of changed access, and the installation itself."""

import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.db.models.functions import Upper

from accounts.lookalikes import NameKeys, fold, keys_of
from accounts.names import LONGEST_TYPED, NAME_RULE, validate_name

NAME_TAKEN = "That name is taken."
NAME_ALIKE = "That name looks too much like one that is taken."


class NameTaken(ValidationError):
    pass


class Players(UserManager["User"]):
    def named(self, typed: str) -> models.QuerySet["User"]:
        """Finds the player with this name in any case or Unicode form, but not a look-alike."""
        if len(typed) > LONGEST_TYPED or "\0" in typed:
            return self.none()
        # Guests, and rows that were made in bulk, have no keys.
        return self.filter(Q(folded_name=fold(typed)) | Q(username__in=[typed, fold(typed)]))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A player. A guest has no password, and is known only by a cookie or a token."""

    username = models.CharField(
        "username",
        max_length=150,
        unique=True,
        validators=[validate_name],
        help_text=NAME_RULE,
        error_messages={"unique": NAME_TAKEN},
    )
    is_guest = models.BooleanField(default=False)
    private_games = models.BooleanField(default=False)
    preferences = models.JSONField(default=dict, blank=True)
    unconfirmed_email = models.EmailField(blank=True, editable=False)
    # This is set when a moderator renames the account, until its player has seen the notice.
    renamed_at = models.DateTimeField(null=True, editable=False)

    # These hold an account's `NameKeys`. A guest's are null, so the unique indexes ignore them.
    folded_name = models.TextField(null=True, editable=False)  # noqa: DJ001
    written_shape = models.TextField(null=True, editable=False)  # noqa: DJ001
    folded_shape = models.TextField(null=True, editable=False)  # noqa: DJ001
    # This is 0, unless the account already looked like an older one when the keys were added.
    lookalike_number = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[Players] = Players()

    class Meta:
        verbose_name = "user"
        verbose_name_plural = "users"
        constraints = (
            models.UniqueConstraint(
                Upper("username"), name="one_name_in_any_case", violation_error_message=NAME_TAKEN
            ),
            *(
                models.UniqueConstraint(fields=[key, "lookalike_number"], name=f"one_{key}")
                for key in NameKeys._fields
            ),
        )

    def save(self, **options: Any) -> None:
        """Saves the user. Raises `NameTaken`, even if the other account was made a moment ago."""
        fields = options.get("update_fields")
        if self.is_guest or (fields is not None and "username" not in fields):
            return super().save(**options)
        if fields:
            options["update_fields"] = {*fields, *NameKeys._fields, "lookalike_number"}
        self._claim_name()
        try:
            with transaction.atomic():
                return super().save(**options)
        except IntegrityError:
            self.check_name_is_free()
            raise

    def clean(self) -> None:
        super().clean()
        try:
            self._claim_name()
        except NameTaken as error:
            raise ValidationError({"username": error}) from error

    def check_name_is_free(self) -> None:
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise NameTaken(NAME_TAKEN)
        if NameChange.objects.from_name(self.username).exclude(player_id=self.pk).exists():
            raise NameTaken(NAME_TAKEN)
        keys = keys_of(self.username)
        alike = Q(written_shape=keys.written_shape) | Q(folded_shape=keys.folded_shape)
        if User.objects.filter(alike).exclude(pk=self.pk).exists():
            raise NameTaken(NAME_ALIKE)

    def _claim_name(self) -> None:
        """Checks a changed name and stores its keys. An unchanged name is always allowed."""
        self.username = self.normalize_username(self.username)
        keys = keys_of(self.username)
        if not self.is_guest and keys != (self.folded_name, self.written_shape, self.folded_shape):
            self.check_name_is_free()
            self.folded_name, self.written_shape, self.folded_shape = keys
            self.lookalike_number = 0


class NameChanges(models.Manager["NameChange"]):
    def from_name(self, typed: str) -> models.QuerySet["NameChange"]:
        """Finds the changes that took this name, in any case, away from an account."""
        if not 0 < len(typed) <= LONGEST_TYPED or "\0" in typed:
            return self.none()
        return self.filter(folded_name=fold(typed))


class NameChange(models.Model):
    """A moderator's change to a name or title that others see."""

    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=32, help_text="The id of the row that was changed")
    before = models.CharField(max_length=150)
    after = models.CharField(max_length=150, blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    # This is whose name or nickname it was. It has no foreign key, since it outlives a guest.
    player_id = models.BigIntegerField(null=True, db_index=True)
    folded_name = models.TextField(blank=True, db_index=True, help_text="An account's old name")

    objects: ClassVar[NameChanges] = NameChanges()

    class Meta:
        verbose_name_plural = "names and titles"
        default_permissions = ()
        permissions = (("moderate_names", "Can change and remove names and titles"),)

    def __str__(self) -> str:
        return f"change of {self.kind} {self.key}"


class Token(models.Model):
    """An API token. Only its hash is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"token of {self.user}"


class AccessChange(models.Model):
    """A notice to every server process: check again the sockets that concern this player."""

    player_id = models.BigIntegerField()  # no foreign key, since it outlives a deleted player
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"access change of player {self.player_id}"


def new_installation_name() -> str:
    return secrets.token_hex(4)


class Installation(models.Model):
    """The one row that describes this site. A backup carries it to the site's next home."""

    name = models.CharField(max_length=16, default=new_installation_name, help_text="In cookies")
    checked_at = models.DateTimeField(null=True, help_text="Written by `/healthz`, as its test")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
