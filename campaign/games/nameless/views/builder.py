"""The builder's page. Every button but Save edits the draft, and the page is drawn again."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign.characters.selectors import earned
from campaign.characters.views import get_controlled_character
from campaign.core.forms import name_field, refusals, valid
from campaign.core.pages import done
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.nameless.builder import BASICS, CharacterBuilder
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.nameless.creatures import POINTS_OF, QUALITIES_OF, SHIFTED, Creature
from rules.nameless.endowments import COMPANION, SHAPE_CHANGE
from rules.nameless.ratings import PERSON, QUALITIES, SHAPE, Rated
from rules.nameless.replaying_picks import can_be_an_object
from rules.nameless.samples import SAMPLES
from rules.nameless.traits import Hose, Trait

CHANGED = "That has changed in another tab, so nothing was done. Here it is as it stands."


def quality_field(key: str) -> forms.IntegerField:
    return forms.IntegerField(label=QUALITIES[key].name, min_value=1, max_value=999, initial=1)


class BasicsForm(forms.Form):
    name = forms.CharField(max_length=80, required=False)
    state = forms.ChoiceField(
        label="Made of",
        choices=[
            ("solid", "Something solid"),
            ("liquid", "A liquid"),
            ("gas", "A gas: 5 DP less, and you can fly"),
        ],
        help_text="A liquid or a gas can slip under doors, and cannot pick anything up.",
    )
    hobby = forms.CharField(
        label="A Hobby at 3",
        max_length=80,
        required=False,
        help_text="Optional. It replaces the DP that your Intellect would add.",
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields |= {key: quality_field(key) for key in PERSON}

    @property
    def qualities(self) -> list[tuple[Rated, forms.BoundField]]:
        return [(QUALITIES[key], self[key]) for key in PERSON]


class PickForm(forms.Form):
    """Asks only what this entry leaves open."""

    def __init__(self, entry: Rated | Trait, bench: CharacterBuilder, **kwargs: Any) -> None:
        super().__init__(prefix="pick", **kwargs)
        self.entry, fields = entry, self.fields
        is_gm = bench.me.is_gm
        can_remove = bench.me.is_gm and not bench.creating
        subject = bench.subject
        self.held = subject.holdings_of(entry.key) if isinstance(subject, Creature) else []
        trait = entry if isinstance(entry, Trait) else None
        if trait and trait.kinds:
            fields["subject"] = forms.ChoiceField(
                label=entry.asks, choices=[k[:2] for k in trait.kinds]
            )
        elif entry.asks:
            fields["subject"] = forms.CharField(label=entry.asks, max_length=80)
        if trait and len(trait.tiers) > 1:
            held = [each.tier.key for each in self.held if not entry.asks]
            tiers = [(key, f"{name} ({points} DP)") for key, name, points in trait.tiers]
            fields["tier"] = forms.ChoiceField(
                label="Type" if entry.key in (COMPANION, "vehicle") else "Tier",
                choices=tiers,
                initial=held and held[0],
            )
        if can_remove or not (trait and trait.most == 1):
            hint = (
                "0 changes only the tier." * ("tier" in fields) + " Negative removes." * can_remove
            )
            fields["points"] = forms.IntegerField(
                min_value=-100 * can_remove, max_value=100, initial=1, help_text=hint
            )
        if can_be_an_object(entry):
            fields["object"] = name_field("Half price if it needs an Object")
        for key in {COMPANION: [each.key for each in QUALITIES], SHAPE_CHANGE: SHAPE}.get(
            entry.key, ()
        ):
            fields[key] = quality_field(key)
        if is_gm:
            fields["free"] = forms.BooleanField(
                label="The GM's gift: no DP either way", required=False
            )

    @property
    def hint(self) -> str:
        return {
            COMPANION: "Share 11 points over a person's Qualities, or 9 over an animal's.",
            SHAPE_CHANGE: "Share 11 points over the new shape's Qualities.",
        }.get(self.entry.key, "")

    def clean(self) -> None:
        sent = self.cleaned_data
        given = {key: sent.pop(key) for key in list(sent) if key in QUALITIES}
        if sent.get("points", 1) < 0 and not (
            isinstance(self.entry, Hose) or getattr(self.entry, "bonus", False)
        ):
            sent["free"] = True  # Nothing else can be sold back, so it is simply taken away.
        is_new = not any(each.is_for(self.entry.key, sent.get("subject")) for each in self.held)
        if self.errors or not (given and is_new):
            return
        kind = SHIFTED if self.entry.key == SHAPE_CHANGE else sent["tier"]
        sent["qualities"] = {key: given[key] for key in QUALITIES_OF[kind]}
        if (total := sum(sent["qualities"].values())) != POINTS_OF[kind]:
            names = ", ".join(map(str.title, QUALITIES_OF[kind]))
            raise forms.ValidationError(
                f"Share {POINTS_OF[kind]} points over {names}. That is {total}."
            )


@member_view
def builder(
    request: Request, me: Member, pk: int | None = None, creating: bool | None = None
) -> HttpResponse:
    """Left to itself, it edits the creation of a newcomer, and develops anyone else."""
    character = None if pk is None else get_controlled_character(me, pk)
    if character and not (character.has_played or earned(character)):
        creating = True  # Until then, DP go further as part of its creation.
    elif creating is None:
        creating = not (character and character.has_played and not character.sheet.open_choices)
    bench = CharacterBuilder(request.session, me, character, creating)
    sent = request.POST
    refused = []
    opened = None
    basics = BasicsForm(data=sent) if "state" in sent and creating else None
    try:
        if "start-over" in sent:
            bench.clear()
            return redirect(request.path)
        if basics:
            typed = {**valid(basics)}
            bench.change(qualities={key: typed.pop(key) for key in PERSON}, **typed)
        _require_up_to_date(bench, sent)
        if "once" in sent:
            character, said = bench.save()
            bench.clear()
            return done(request, said, character)
        opened = _press(bench, sent)
    except (Invalid, Conflict) as why:
        refused = [str(why)]
    if "sample" in sent or not basics:
        basics = BasicsForm(initial=bench.draft | bench.draft.get("qualities", {}))
    context = {"bench": bench, "sheet": bench.sheet, "character": character, "refused": refused}
    context |= {
        "basics": basics,
        "opened": opened,
        "samples": SAMPLES,
        "is_basics": bench.tab == BASICS,
    }
    return render(request, "games/nameless/builder.html", context)


def _require_up_to_date(bench: CharacterBuilder, sent: QueryDict) -> None:
    """Refuse a press that would act on picks, or on a subject, that its page did not show."""
    has_other_picks = sent.get("shown-picks", bench.fingerprint) != bench.fingerprint
    if has_other_picks and sent.keys() & {"once", "drop", "repay", "sample"}:
        raise Conflict(CHANGED)
    has_other_subject = sent.get("shown-subject", bench.subject.name) != bench.subject.name
    if has_other_subject and sent.keys() & {"add", "confirm", "repay"}:
        raise Conflict(CHANGED)


def _press(bench: CharacterBuilder, sent: QueryDict) -> PickForm | None:
    """Do what the button says. Returns the form of the entry that is left open."""
    if "tab" in sent:
        bench.change(tab=sent["tab"][:20])
    elif "on" in sent:
        bench.change(on=sent["on"][:80])
    elif "add" in sent:
        bench.add({"key": sent["add"]})
    elif "drop" in sent:
        bench.drop(_index(sent["drop"], len(bench.picks)))
    elif "repay" in sent:
        bench.add(bench.debts[_index(sent["repay"], len(bench.debts))][1])
    elif "sample" in sent:
        name, _, build = SAMPLES[_index(sent["sample"], len(SAMPLES))]
        bench.change(name=name, **build)
    elif entry := bench.content.picks.get(sent.get("open", "")):
        return PickForm(entry, bench)
    elif entry := bench.content.picks.get(sent.get("confirm", "")):
        form = PickForm(entry, bench, data=sent)
        if not form.is_valid():
            return form
        with refusals(form):
            bench.add({"key": entry.key, **form.cleaned_data})
            return None
        return form
    return None


def _index(typed: object, length: int) -> int:
    if typed not in [str(at) for at in range(length)]:
        raise Invalid(CHANGED)
    return int(str(typed))
