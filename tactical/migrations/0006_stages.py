from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tactical", "0005_stored_proofs"),
    ]

    operations = [
        migrations.AlterField(
            model_name="battle",
            name="stage",
            field=models.CharField(
                blank=True,
                choices=[
                    ("deploy", "Deploy"),
                    ("orders", "Orders"),
                    ("fire", "Fire"),
                    ("assault", "Assault"),
                    ("prizes", "Prizes"),
                    ("result", "Result"),
                    ("confirm", "Confirm"),
                    ("dispute", "Dispute"),
                    ("vote", "Vote"),
                ],
                help_text="What the next step needs.",
                max_length=10,
            ),
        ),
    ]
