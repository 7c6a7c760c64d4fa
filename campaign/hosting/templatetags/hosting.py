from django import template

from campaign.hosting import backups

register = template.Library()
register.simple_tag(backups.status, name="backup_status")
