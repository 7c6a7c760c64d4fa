"""Rumours and clocks in an export."""

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.plot.models import Clock, Comment, Consequence, Deck, Headline, Rumour, Thread, Vote
from rules.encounters.people import Person
from rules.plot.arcs import ARCS, Words
from rules.plot.grammar import faults_in
from rules.plot.tables import TABLES


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section("rumours", Rumour, "id text is_true world is_heard", is_new=True),
        Section(
            "decks",
            Deck,
            "id key lines last_seed",
            is_new=True,
            field_checks={"key": checks.one_of(TABLES), "lines": checks.of_type(list[str])},
            row_checker=checks.each_row(_check_deck),
        ),
        Section("job_votes", Vote, "id member job", is_new=True),
        Section("job_comments", Comment, "id job author text at", is_new=True),
        Section(
            "clocks",
            Clock,
            "id name segments filled per_shore_leave ticked_after is_secret note character",
            is_new=True,
        ),
        Section(
            "threads",
            Thread,
            "id kind cause mark names is_secret character contact job loan clock world "
            "newcomer person stage moved_after is_over rests_until",
            is_new=True,
            field_checks={
                "kind": checks.one_of(ARCS),
                "names": checks.of_type(dict[str, str]),
                "newcomer": checks.stored_as(Person),
            },
        ),
        Section(
            "consequences",
            Consequence,
            "id thread stage version own_words state proposed_after world job fight scene "
            "is_planned",
            is_new=True,
            field_checks={"own_words": checks.of_type(dict[str, str])},
            row_checker=checks.each_row(_check_consequence),
            prefetch=("thread",),
        ),
        Section("headlines", Headline, "id text world after_session", is_new=True),
    )


def _check_deck(deck: Deck) -> None:
    checks.require(all(line.strip() for line in deck.lines), "It has an empty line.")
    fault = next(faults_in(TABLES[deck.key], deck.lines), "")
    checks.require(not fault, fault)


def _check_consequence(consequence: Consequence) -> None:
    is_a_stage = consequence.stage < len(consequence.thread.arc.stages)
    checks.require(is_a_stage, "Its thread has no such stage.")
    checks.require({*consequence.own_words} <= {*Words._fields}, "It has words of an unknown kind.")
