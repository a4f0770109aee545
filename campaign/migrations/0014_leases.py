import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0013_compressed"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="founder",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="is_heavy",
            field=models.BooleanField(
                default=False, editable=False, help_text="It is played in the lane for heavy games."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="leased_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
