import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("market", "0005_what_an_item_replaced"),
    ]

    operations = [
        migrations.AddField(
            model_name="fund",
            name="deposit",
            field=models.PositiveBigIntegerField(help_text="Or else the least allowed.", null=True),
        ),
        migrations.AddField(
            model_name="fund",
            name="item",
            field=models.ForeignKey(
                help_text="If it is for an upgrade.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="funds",
                to="market.item",
            ),
        ),
        migrations.AlterField(
            model_name="loan",
            name="due_at_start",
            field=models.BigIntegerField(help_text="Below zero if the GM has put payments off."),
        ),
    ]
