from django.http import HttpResponse
from django.urls import path

from campaign import urls

# It comes last, so that it is no quicker to find than any other page.
urlpatterns = [
    *urls.urlpatterns,
    path("floor/", lambda request: HttpResponse(f"Hello, {request.user}.", "text/plain")),
]
