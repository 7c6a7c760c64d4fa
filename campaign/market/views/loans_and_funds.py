"""The pages for loans, and for chipping in towards a shared purchase."""

from functools import partial

from django.db.models import Prefetch
from django.forms import HiddenInput
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view, member_view, needs_money
from campaign.crews.models import Activity, Member
from campaign.market import hooks
from campaign.market.forms import spending
from campaign.market.models import Loan
from campaign.market.models.loans import with_progress
from campaign.market.services import funds, loans
from campaign.market.services.purses import purse_of
from campaign.market.services.shop import Shop
from campaign.market.views.checkout import who_is_shopping
from campaign.players.request import Request


@member_view
@needs_money
def overview(request: Request, me: Member) -> HttpResponse:
    """List the campaign's loans and collections."""
    shop = Shop(me.campaign)
    collections = []
    buyers = Prefetch("buyer", me.campaign.characters.kept().with_sheets())
    for fund in me.campaign.funds.prefetch_related("pledges__payer", "item", buyers):
        price = funds.price_today(shop, fund)
        quote = None if price is None else shop.describe(fund.goods)
        collections.append((fund, quote, price, funds.amount_needed(fund, price or 0)))
    rows = me.campaign.loans.filter(called_in=False).prefetch_related("items__holder")
    owing = sorted(with_progress(rows), key=lambda loan: not loan.remaining)
    return render(request, "market/loans.html", {"loans": owing, "funds": collections})


@member_view
def pay_loan(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask who pays towards a loan, and offer as much of the next payment as that purse holds."""
    loan = get_object_or_404(me.campaign.loans, pk=pk)
    characters, payer = who_is_shopping(request, me)
    wanted = loan.owed or min(loan.instalment, loan.remaining)
    purses = {each: purse_of(me.campaign, each) for each in [*characters, None]}
    if not purses[payer].balance and "for" not in request.GET:
        payer = None
    balance = purses[payer].balance
    initial = {"payer": payer, "amount": min(wanted, balance) or None}
    form = bind_form(request, spending.PaymentForm, me=me, initial=initial)
    form.fields["payer"].widget = HiddenInput()
    back = _page_of(loan)
    if form.is_valid():
        with showing_refusals(form):
            return success_redirect(request, loans.pay(loan=loan, by=me, **form.cleaned_data), back)
    context = {"loan": loan, "form": form, "purses": purses, "payer": payer, "back": back}
    return render(request, "market/pay_loan.html", context | {"short": max(0, loan.owed - balance)})


def _page_of(loan: Loan) -> str:
    """Return where to go after changing a loan: its ship's page if it has one, or else its own."""
    item = loan.items.first()
    if item and hooks.deeds.covers(item):
        return f"{hooks.deeds.address_of(item)}#loan"
    return loan.get_absolute_url()


@gm_view
def correct_loan(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM change what is still owed on a loan, and how it is paid."""
    loan = get_object_or_404(me.campaign.loans, pk=pk)
    initial = {name: getattr(loan, name) for name in ("remaining", "instalment", "owed")}
    form = bind_form(
        request, spending.LoanCorrectionForm, initial=initial | {"paid_seen": loan.paid}
    )

    def act(paid_seen: int | None, **sent: object) -> Activity:
        return loans.correct(loan=loan, paid_seen=paid_seen, by=me, **form.loan_terms)

    lead = "No money moves, and the payments already made stay in the ledger."
    return form_view(
        request, form, act, f"Correct the loan on {loan}", "Save", _page_of(loan), lead
    )


@require_POST
@gm_view
def repossess(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM take back what a loan bought, and end the loan."""
    loan = get_object_or_404(me.campaign.loans, pk=pk)
    return success_redirect(request, loans.repossess(loan=loan, by=me), "loans", me.campaign_id)


@member_view
def pledge(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask how much the visitor will chip in to a collection."""
    fund = get_object_or_404(me.campaign.funds, pk=pk)
    payer = who_is_shopping(request, me)[1]
    price = funds.price_today(Shop(me.campaign), fund)
    short = funds.still_needed(fund, price or 0, besides=payer)
    most = min(short, purse_of(me.campaign, payer).balance)
    initial = {"payer": payer, "amount": most or None, "at_most": price}
    form = bind_form(request, spending.PledgeForm, me=me, initial=initial)
    closing = ""
    if me.campaign.rules.evaporates:
        closing = ", or until shore leave closes with enough pledged"
    missing = f"The others’ pledges leave {me.campaign.money(short)} to find. " if short else ""
    costs = f"It costs {me.campaign.money(price)}. " if price else ""
    lead = (
        f"{costs}{missing}The money stays in your purse until someone presses Buy{closing}. "
        "This replaces your last pledge, and 0 withdraws it."
    )
    act = partial(funds.pledge, fund=fund, by=me)
    return form_view(request, form, act, f"Chip in for {fund}", "Chip in", fund, lead)


@require_POST
@member_view
def complete_fund(request: Request, me: Member, pk: int) -> HttpResponse:
    """Buy what a collection is for, with its pledges."""
    fund = get_object_or_404(me.campaign.funds, pk=pk)
    item = funds.complete(
        fund=fund, by=me, **cleaned_or_refuse(spending.PriceShownForm(request.GET))
    )
    said = f"{item} is {'ready' if fund.item_id else 'yours'}."
    return success_redirect(
        request, said, _page_of(item.loan) if item.loan else hooks.deeds.address_of(item)
    )


@require_POST
@member_view
def cancel_fund(request: Request, me: Member, pk: int) -> HttpResponse:
    fund = get_object_or_404(me.campaign.funds, pk=pk)
    return success_redirect(request, funds.cancel(fund=fund, by=me), "loans", me.campaign_id)
