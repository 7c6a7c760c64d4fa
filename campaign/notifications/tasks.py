"""Each of these sends what the outbox holds. They are run every few seconds, on their own queue."""

from campaign.celery import app
from campaign.notifications.services import account_mail, discord, mail


@app.task
def send_mail() -> None:
    account_mail.send_waiting()
    mail.send_waiting()


@app.task
def post_to_discord() -> None:
    discord.post_waiting()
