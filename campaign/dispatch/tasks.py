"""Each of these sends what the outbox holds. They are run every few seconds, on their own queue."""

from campaign.celery import app
from campaign.dispatch import discord, letters, mail


@app.task
def send_mail() -> None:
    letters.send_waiting()
    mail.send_waiting()


@app.task
def post_to_discord() -> None:
    discord.post_waiting()
