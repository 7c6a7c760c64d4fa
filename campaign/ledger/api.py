from django.db.models import Q, QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body
from campaign.crews.access import CampaignList
from campaign.ledger.models import Account, Transfer


class AccountSerializer(serializers.ModelSerializer[Account]):
    class Meta:
        model = Account
        fields = ["id", "name"]


class TransferSerializer(serializers.ModelSerializer[Transfer]):
    payer = AccountSerializer(source="source")
    payee = AccountSerializer(source="destination")
    currency = serializers.CharField(source="source.currency")
    amount = serializers.SerializerMethodField()
    by = serializers.CharField(allow_null=True)

    class Meta:
        model = Transfer
        fields = ["id", "at", "payer", "payee", "currency", "amount", "kind", "reason", "by"]

    def get_amount(self, transfer: Transfer) -> str | int:
        return transfer.campaign.rules.currencies[transfer.source.currency].as_json(transfer.amount)


class TransferFilter(Body):
    account = serializers.IntegerField(min_value=1, max_value=2**62, required=False)


class Transfers(CampaignList):
    serializer_class = TransferSerializer

    @extend_schema(parameters=[TransferFilter])
    def get(self, request: Request, id: int) -> Response:
        """The ledger, newest first, or one account's statement."""
        return self.list(request)

    def get_queryset(self) -> QuerySet[Transfer]:
        wanted = TransferFilter(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        transfers = self.subject.transfers.select_related("source", "destination", "by")
        if account := wanted.validated_data.get("account"):
            return transfers.filter(Q(source=account) | Q(destination=account))
        return transfers


urlpatterns = [path("campaigns/<int:id>/transfers/", Transfers.as_view())]
