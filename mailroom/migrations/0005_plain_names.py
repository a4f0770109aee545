from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mailroom", "0004_link_versions")]

    operations = [
        migrations.RemoveConstraint(model_name="notices", name="notices_once"),
        migrations.RenameModel(old_name="Notices", new_name="MailPreference"),
        migrations.RenameModel(old_name="Arrival", new_name="IncomingMail"),
        migrations.RenameField(model_name="question", old_name="arrival", new_name="incoming"),
        migrations.RenameField(model_name="question", old_name="occasion", new_name="reply_target"),
        migrations.AlterModelOptions(name="mailpreference", options={}),
        migrations.AlterModelOptions(
            name="incomingmail", options={"verbose_name_plural": "incoming mail"}
        ),
        migrations.AlterField(
            model_name="incomingmail",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=models.SET_NULL,
                related_name="incoming_mail",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="incomingmail",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=models.SET_NULL,
                related_name="incoming_mail",
                to="campaign.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="mailpreference",
            name="user",
            field=models.ForeignKey(
                on_delete=models.CASCADE,
                related_name="mail_preferences",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="mailpreference",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=models.CASCADE,
                related_name="mail_preferences",
                to="campaign.campaign",
            ),
        ),
        migrations.AddConstraint(
            model_name="mailpreference",
            constraint=models.UniqueConstraint(
                fields=("user", "campaign"), name="mail_preference_once"
            ),
        ),
    ]
