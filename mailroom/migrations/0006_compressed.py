from django.db import migrations, models

from backbone.compressing_columns import CompressColumns


class Migration(migrations.Migration):
    dependencies = [
        ("mailroom", "0005_plain_names"),
    ]

    operations = [
        CompressColumns("letter", {"text": "letter", "html": "letter", "picture": "picture"}),
        migrations.AlterField(
            model_name="letter",
            name="html",
            field=models.BinaryField(blank=True),
        ),
        migrations.AlterField(
            model_name="letter",
            name="picture",
            field=models.BinaryField(blank=True, help_text="SVG, sent as an inline PNG."),
        ),
        migrations.AlterField(
            model_name="letter",
            name="text",
            field=models.BinaryField(blank=True),
        ),
    ]
