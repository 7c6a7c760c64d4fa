from django.urls import path

from campaign.ledger import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/statements/<int:pk>/", views.statement, name="statement"),
    path(
        "campaigns/<int:campaign_id>/statements/<int:pk>/csv/",
        views.statement_csv,
        name="statement-csv",
    ),
]
