"""The `token` command, which prints a new API token."""

from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.models import User
from accounts.names import validate_name
from accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="make the account if need be")

    def handle(self, *args: Any, name: str, create: bool, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("setup")
        try:
            self.stdout.write(issue_token(_account(name, create), "Command line"))
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error


def _account(name: str, create: bool) -> User:
    if account := User.objects.named(name).filter(is_guest=False).first():
        if not account.is_active:
            raise CommandError(f"The account {account} is deactivated.")
        return account
    if not create:
        raise CommandError(f"No account is named {name}. Add --create to make it.")
    validate_name(name)
    return User.objects.create_user(name)
