from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("advice", "0001_initial")]

    operations = [
        migrations.RenameModel(old_name="Study", new_name="OddsRequest"),
        migrations.AlterField(
            model_name="oddsrequest",
            name="player",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="odds_requests", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
