from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tactical", "0007_called_off"),
    ]

    operations = [
        migrations.AddField(
            model_name="side",
            name="discarded",
            field=models.BooleanField(
                default=False, help_text="It is left out of its player's lists."
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="stand_ins",
            field=models.TextField(
                default="{}", editable=False, help_text="Where the computer moved for a player."
            ),
        ),
    ]
