"""Characters to test with. Every Quality is 1 unless it is given, and the budgets are roomy."""

from rules.game import Situation
from rules.nameless.check_planning import Circumstances, plan_attempts
from rules.nameless.game import Nameless

GAME = Nameless()
ROOMY = {"quality_points": 200, "development_points": 1000}


def pick(key, points=1, **more):
    return {"key": key, "points": points, **more}


def built(
    *picks, later=(), options=ROOMY, earned=0, state="solid", hobby="", items=(), **qualities
):
    """`later` holds the batches after creation."""
    situation = Situation(options=options, earned=earned, items=items)
    build = {
        "qualities": qualities,
        "picks": picks,
        "advances": later,
        "state": state,
        "hobby": hobby,
    }
    return GAME.complete(build, situation, None), situation


def sheet(*picks, **more):
    made = GAME.sheet(*built(*picks, **more))
    assert [fault.message for fault in made.faults(by_player=False)] == []
    return made


def faults(*picks, by_player=False, **more):
    return " ".join(fault.message for fault in GAME.faults(*built(*picks, **more), by_player))


def costs(*picks, **more):
    return [step.cost for step in sheet(*picks, **more).growth.steps]


def attempts(made, rating, who="", **how):
    return plan_attempts(made, made.profiles[who], rating, Circumstances(**how))
