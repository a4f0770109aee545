from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mailroom", "0006_compressed"),
    ]

    operations = [
        migrations.AlterField(
            model_name="incomingmail",
            name="raw",
            field=models.BinaryField(help_text="Emptied once it has been read and answered."),
        ),
    ]
