from django.db import migrations, models

from backbone.compressing_columns import CompressColumns


class Migration(migrations.Migration):
    dependencies = [
        ("tactical", "0008_stand_ins_and_discards"),
    ]

    operations = [
        CompressColumns("battle", {"engagements": "battle", "outcome": "battle"}),
        CompressColumns(
            "step",
            {
                "orders": "events",
                "state": "battle",
                "events": "events",
                "engagement": "battle",
                "outcome": "battle",
            },
        ),
        migrations.AlterField(
            model_name="battle",
            name="engagements",
            field=models.BinaryField(help_text="By where it might be fought."),
        ),
        migrations.AlterField(
            model_name="battle",
            name="outcome",
            field=models.BinaryField(null=True),
        ),
        migrations.AlterField(
            model_name="step",
            name="engagement",
            field=models.BinaryField(help_text="On the first step, without tactics.", null=True),
        ),
        migrations.AlterField(
            model_name="step",
            name="events",
            field=models.BinaryField(),
        ),
        migrations.AlterField(
            model_name="step",
            name="orders",
            field=models.BinaryField(help_text="Canonical text, by tag; none for the set-up."),
        ),
        migrations.AlterField(
            model_name="step",
            name="outcome",
            field=models.BinaryField(help_text="On the last step.", null=True),
        ),
        migrations.AlterField(
            model_name="step",
            name="state",
            field=models.BinaryField(),
        ),
    ]
