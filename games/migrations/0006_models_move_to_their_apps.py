"""Hands models to `contests` and `curation`. Their tables, permissions and history stay."""

from django.db import migrations

MOVED = {
    "contests": ["contest", "entry", "sealmark"],
    "curation": ["candidatesearch", "collection", "collectionentry", "feedback", "rateddeal"],
}


def relabel(apps, schema_editor):
    """Permissions and the admin's log point to these rows, and so follow them."""
    types = apps.get_model("contenttypes", "ContentType").objects
    for app, models in MOVED.items():
        types.filter(app_label="games", model__in=models).update(app_label=app)


def label_as_before(apps, schema_editor):
    types = apps.get_model("contenttypes", "ContentType").objects
    for app, models in MOVED.items():
        types.filter(app_label=app, model__in=models).update(app_label="games")


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0005_marks_of_open_contests"),
    ]

    state_operations = [
        migrations.RemoveField(
            model_name="candidatesearch",
            name="draft",
        ),
        migrations.RemoveField(
            model_name="candidatesearch",
            name="found",
        ),
        migrations.RemoveField(
            model_name="candidatesearch",
            name="started_by",
        ),
        migrations.RemoveField(
            model_name="collection",
            name="published_by",
        ),
        migrations.RemoveField(
            model_name="collection",
            name="retired_by",
        ),
        migrations.RemoveField(
            model_name="collectionentry",
            name="collection",
        ),
        migrations.RemoveField(
            model_name="collectionentry",
            name="deal",
        ),
        migrations.RemoveField(
            model_name="contest",
            name="host",
        ),
        migrations.RemoveField(
            model_name="contest",
            name="rematch",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="contest",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="game",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="player",
        ),
        migrations.RemoveField(
            model_name="feedback",
            name="game",
        ),
        migrations.DeleteModel(
            name="SealMark",
        ),
        migrations.DeleteModel(
            name="CandidateSearch",
        ),
        migrations.DeleteModel(
            name="Collection",
        ),
        migrations.DeleteModel(
            name="CollectionEntry",
        ),
        migrations.DeleteModel(
            name="RatedDeal",
        ),
        migrations.DeleteModel(
            name="Contest",
        ),
        migrations.DeleteModel(
            name="Entry",
        ),
        migrations.DeleteModel(
            name="Feedback",
        ),
    ]
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=state_operations),
        migrations.RunPython(relabel, label_as_before),
    ]
