from typing import Any

from django.db import migrations, models

from tactical.migrations._first_proofs import proofs


def fill_in(apps: Any, schema_editor: object) -> None:
    battles = apps.get_model("tactical", "Battle").objects
    steps = apps.get_model("tactical", "Step").objects
    for key in list(battles.values_list("pk", flat=True)):
        played = list(steps.filter(battle=key).order_by("number").values())
        for step, proof in zip(played, proofs(battles.values().get(pk=key), played), strict=True):
            steps.filter(pk=step["id"]).update(**proof)


class Migration(migrations.Migration):
    dependencies = [
        ("tactical", "0004_commands"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="digest",
            field=models.CharField(
                default="", help_text="Of this step and all before.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="engagement",
            field=models.TextField(
                editable=False, help_text="On the first step, without tactics.", null=True
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="outcome",
            field=models.TextField(editable=False, help_text="On the last step.", null=True),
        ),
        migrations.AddField(
            model_name="step",
            name="rolls",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="step",
            name="state_digest",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="step",
            name="turn",
            field=models.PositiveIntegerField(
                default=0, help_text="In which its orders were given."
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
