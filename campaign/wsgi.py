"""The application that a web server runs. Loading it starts the site's heartbeat."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
application = get_wsgi_application()

from campaign.hosting.services import outages  # noqa: E402 (it needs Django set up)

outages.start_heartbeat()
