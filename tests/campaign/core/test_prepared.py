"""A prepared query gives the rows that the same queryset would."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.db.models import F

from campaign.characters.models import Character
from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import Campaign, Member
from tests.table import ROPE, Table


@prepared
def crew_of(campaign):
    return campaign.characters.all()


@prepared
def named(name, among):
    return Character.objects.filter(name=name, pk__in=among).values_list("pk", flat=True)


@prepared
def controlled_by(member):
    return member.campaign.characters.controlled_by(member)


def test_each_call_gets_its_own_rows(table, django_assert_num_queries):
    other = Table(prefix="other-")
    assert crew_of(table.campaign) == [table.ace, table.bolt]
    with django_assert_num_queries(1):
        found = crew_of(other.campaign)
        assert found == [other.ace, other.bolt]
        assert found[0].campaign is other.campaign


def test_text_and_lists_of_any_length_are_parameters(table):
    ace, bolt = table.ace, table.bolt
    assert named(ace.name, [ace.pk, bolt.pk]) == [ace.pk]
    assert named(bolt.name, [ace.pk, bolt.pk]) == [bolt.pk]
    assert named(bolt.name, [ace.pk]) == []
    assert named(bolt.name, []) == []
    assert named("%s' OR 'a'='a", [ace.pk]) == []
    assert named(ace.name, [10**30]) == []


def test_a_time_is_a_parameter_to_the_microsecond_in_any_zone(table):
    made_by = prepared(lambda time: Campaign.objects.filter(created_at__lte=time))
    made = table.campaign.created_at.astimezone(ZoneInfo("Asia/Tokyo"))
    assert made_by(made) == [table.campaign]
    assert made_by(made - timedelta(microseconds=1)) == []


def test_postgres_keeps_the_plan_of_a_prepared_query_and_of_no_other(table):
    query = prepared(lambda name: Member.objects.filter(name=name).values(kept_plan=F("role")))
    assert [len(query(name)) for name in (table.ann.name, "Nobody")] == [1, 0]
    assert len(Member.objects.values(kept_plan=F("role"))) == 3
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT generic_plans + custom_plans FROM pg_prepared_statements"
                " WHERE statement LIKE '%kept_plan%'"
            )
            assert cursor.fetchall() == [(2,)]


def test_a_player_never_gets_the_query_that_was_built_for_a_gm(table):
    assert controlled_by(table.gm) == [table.ace, table.bolt]
    assert controlled_by(table.ann) == [table.ace]
    assert controlled_by(table.bob) == [table.bolt]
    other = Table(prefix="other-")
    assert controlled_by(other.gm) == [other.ace, other.bolt]


def test_a_query_cannot_depend_on_another_field_of_a_row(table):
    query = prepared(lambda member: Member.objects.filter(name=member.name))
    with pytest.raises(Member.DoesNotExist):
        query(table.ann)


@pytest.mark.parametrize(
    ("query", "argument"),
    [
        (lambda name: Member.objects.filter(name__startswith=name), "a"),
        (lambda most: Member.objects.all()[:most], 2),
    ],
)
def test_an_argument_that_would_be_built_into_the_sql_is_refused(db, query, argument):
    with pytest.raises(TypeError, match="as they are"):
        prepared(query)(argument)


def test_prefetching_reads_a_relation_once_until_it_is_refreshed(table, django_assert_num_queries):
    table.grant(table.bolt, 100)
    rope = table.buy(table.bolt, ROPE)
    ace, bolt = crew_of(table.campaign)
    with django_assert_num_queries(1):
        prefetch([ace, bolt], "items")
        prefetch([bolt], "items")
        assert [list(each.items.all()) for each in (ace, bolt)] == [[], [rope]]
        assert bolt.items.all()[0].holder is bolt
    assert not bolt.items.filter(equipped=True, pk=0)
    rope.delete()
    bolt.refresh_from_db()
    assert list(bolt.items.all()) == []
