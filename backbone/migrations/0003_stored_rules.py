from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("backbone", "0002_web_server_record"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
            ],
            options={
                "verbose_name_plural": "stored rules",
            },
        ),
    ]
