"""Gives an existing Curators group the permissions for puzzles. A new one is made with them."""

from django.db import migrations


def grant(apps, schema_editor):
    curators = apps.get_model("auth", "Group").objects.filter(name="Curators").first()
    if not curators:
        return
    # Django makes a model's permissions only after the last migration, so they may be missing.
    kinds = apps.get_model("contenttypes", "ContentType").objects
    kind, _ = kinds.get_or_create(app_label="training", model="storedpuzzle")
    for deed in "view", "change":
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=kind,
            codename=f"{deed}_storedpuzzle",
            defaults={"name": f"Can {deed} puzzle"},
        )
        curators.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = (
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("training", "0002_studies"),
    )

    operations = (migrations.RunPython(grant, migrations.RunPython.noop),)
