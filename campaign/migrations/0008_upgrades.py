from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="rules",
            field=models.PositiveIntegerField(
                default=1, help_text="The version that it has told of."
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="original_input",
            field=models.TextField(
                blank=True,
                default="",
                help_text="The text that the digest covers, if an upgrade has changed it since.",
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="original_state",
            field=models.TextField(
                blank=True,
                default="",
                help_text="The text that the digest covers, if an upgrade has changed it since.",
            ),
        ),
    ]
