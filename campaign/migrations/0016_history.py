import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.models.readership


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0015_navies"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="draw_is_open",
            field=models.BooleanField(
                default=False, help_text="Nobody is yet told that it stands."
            ),
        ),
        migrations.CreateModel(
            name="Press",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "undone",
                    models.PositiveIntegerField(default=0, help_text="By which reopening, if any."),
                ),
                (
                    "slug",
                    models.CharField(
                        default=campaign.models.readership.new_press_slug, max_length=12
                    ),
                ),
                (
                    "edition",
                    models.PositiveIntegerField(help_text="The turn whose gazette prints it."),
                ),
                ("signed", models.BooleanField(default=True)),
                ("text", models.TextField()),
                ("taken_down", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.faction",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="press",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "press",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Spectating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(blank=True, db_index=True, max_length=32)),
                ("agreed", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "spectating",
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("step", models.PositiveIntegerField()),
                ("figures", models.TextField(editable=False)),
                ("news", models.BinaryField()),
                ("rumours", models.BinaryField()),
                ("memory", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editions",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["turn"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "turn"), name="edition_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Fleet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.PositiveIntegerField(help_text="The step that made it so.")),
                (
                    "until",
                    models.PositiveIntegerField(
                        help_text="The step that changed it, if any has.", null=True
                    ),
                ),
                ("tag", models.CharField(max_length=4)),
                ("name", models.TextField()),
                ("hex", models.CharField(max_length=4)),
                (
                    "came_from",
                    models.CharField(blank=True, help_text="If it has just jumped.", max_length=4),
                ),
                ("route", models.TextField(editable=False)),
                ("points", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        fields=["campaign", "until"], name="campaign_fl_campaig_5255fb_idx"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("turn", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("fact", models.TextField(editable=False)),
                ("hex", models.CharField(blank=True, max_length=4)),
                ("tag", models.CharField(blank=True, max_length=4)),
                (
                    "witnesses",
                    models.TextField(help_text="Tags, with a space on each side of each."),
                ),
                ("is_news", models.BooleanField()),
                ("ship", models.TextField(editable=False, null=True)),
                ("number", models.CharField(blank=True, max_length=16)),
                ("first_number", models.CharField(blank=True, max_length=16)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "history entries",
                "indexes": [
                    models.Index(
                        fields=["campaign", "step"], name="campaign_hi_campaig_69cf8b_idx"
                    ),
                    models.Index(
                        fields=["campaign", "first_number", "hex"],
                        name="campaign_hi_campaig_b4328d_idx",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "subject",
                    models.CharField(help_text="A system's hex, or a rival's tag.", max_length=4),
                ),
                ("text", models.TextField()),
                ("turn", models.PositiveIntegerField(help_text="When it was last changed.")),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="campaign.faction",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("faction", "subject"), name="one_note_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.PositiveIntegerField(help_text="The step that made it so.")),
                (
                    "until",
                    models.PositiveIntegerField(
                        help_text="The step that changed it, if any has.", null=True
                    ),
                ),
                ("number", models.CharField(max_length=16)),
                ("first_number", models.CharField(max_length=16)),
                ("tag", models.CharField(max_length=4)),
                ("name", models.TextField()),
                ("design", models.TextField()),
                ("ship_class", models.CharField(max_length=4)),
                ("points", models.PositiveIntegerField()),
                ("joined", models.PositiveIntegerField()),
                ("fleet", models.TextField(blank=True)),
                ("battles", models.PositiveIntegerField()),
                ("damage", models.PositiveIntegerField()),
                ("kills", models.PositiveIntegerField()),
                ("honours", models.TextField(editable=False)),
                ("fate", models.CharField(max_length=10)),
                ("left", models.PositiveIntegerField(null=True)),
                ("left_at", models.CharField(blank=True, max_length=4)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["campaign", "until", "fate"], name="campaign_sh_campaig_781688_idx"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="System",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.PositiveIntegerField(help_text="The step that made it so.")),
                (
                    "until",
                    models.PositiveIntegerField(
                        help_text="The step that changed it, if any has.", null=True
                    ),
                ),
                ("hex", models.CharField(max_length=4)),
                ("name", models.CharField(max_length=60)),
                ("bodies", models.TextField(editable=False)),
                ("owner", models.CharField(blank=True, max_length=4)),
                ("yard", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        fields=["campaign", "until"], name="campaign_sy_campaig_06b896_idx"
                    )
                ],
            },
        ),
    ]
