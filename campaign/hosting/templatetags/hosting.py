"""The tag that gives a page the state of the site's backups."""

from django import template

from campaign.hosting.services import backups

register = template.Library()
register.simple_tag(backups.status, name="backup_status")
