from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tactical", "0009_compressed"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="is_heavy",
            field=models.BooleanField(
                default=False, editable=False, help_text="It is played in the lane for heavy games."
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="leased_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
