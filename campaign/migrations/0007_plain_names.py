from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_commands"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="clash", name="clash_once"),
        migrations.RenameModel(old_name="Clash", new_name="CampaignBattle"),
        migrations.RenameModel(old_name="Deed", new_name="LogEntry"),
        migrations.AlterModelOptions(name="campaignbattle", options={}),
        migrations.AlterModelOptions(
            name="logentry", options={"verbose_name_plural": "log entries"}
        ),
        migrations.AlterField(
            model_name="campaignbattle",
            name="battle",
            field=models.OneToOneField(
                on_delete=models.PROTECT, related_name="campaign_battle", to="tactical.battle"
            ),
        ),
        migrations.AlterField(
            model_name="campaignbattle",
            name="campaign",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="battles", to="campaign.campaign"
            ),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="campaign",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="log_entries", to="campaign.campaign"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaignbattle",
            constraint=models.UniqueConstraint(
                fields=("campaign", "key", "undone"), name="campaign_battle_once"
            ),
        ),
    ]
