from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0006_tallies")]

    operations = [
        migrations.RemoveConstraint(model_name="replytoken", name="one_occasion"),
        migrations.AddConstraint(
            model_name="replytoken",
            constraint=models.UniqueConstraint(
                fields=("user", "kind", "game", "number"), name="one_token_each"
            ),
        ),
    ]
