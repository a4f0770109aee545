from django.db import migrations, models

from backbone.compressing_columns import CompressColumns


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_handovers"),
    ]

    operations = [
        CompressColumns(
            "step",
            {
                "input": "campaign",
                "state": "campaign",
                "original_input": "campaign",
                "original_state": "campaign",
            },
        ),
        CompressColumns("report", {"view": "campaign", "events": "events"}),
        migrations.AlterField(
            model_name="report",
            name="events",
            field=models.BinaryField(),
        ),
        migrations.AlterField(
            model_name="report",
            name="view",
            field=models.BinaryField(),
        ),
        migrations.AlterField(
            model_name="step",
            name="input",
            field=models.BinaryField(),
        ),
        migrations.AlterField(
            model_name="step",
            name="original_input",
            field=models.BinaryField(
                blank=True,
                default=b"",
                help_text="The text that the digest covers, if an upgrade has changed it since.",
            ),
        ),
        migrations.AlterField(
            model_name="step",
            name="original_state",
            field=models.BinaryField(
                blank=True,
                default=b"",
                help_text="The text that the digest covers, if an upgrade has changed it since.",
            ),
        ),
        migrations.AlterField(
            model_name="step",
            name="state",
            field=models.BinaryField(),
        ),
    ]
