import pytest

pytestmark = pytest.mark.slow


def results_of(gm, *buttons):
    """Press each button, going Back after each, and return the addresses that they led to."""
    found = []
    for button in buttons:
        gm.press(button)
        found.append(gm.page.url)
        assert "sent twice" not in gm.page.content()
        gm.page.go_back()
    return found


def test_a_throw_after_back_is_a_new_throw(gm):
    gm.open_story("Generators")
    buttons = ["One animal", "One animal", "A week in port", "A patron now", "A patron now"]
    assert len({*results_of(gm, *buttons, "A contact now", "A contact now")}) == 7
    gm.press("One animal")
    assert len({*results_of(gm, "Another animal", "Another animal")}) == 2
    gm.follow("Generators")
    gm.press("2D6 table")
    assert len({*results_of(gm, "Spend a day", "Spend a day")}) == 2
    meet = gm.page.get_by_role("button", name="Meet").first.get_attribute("aria-label")
    assert len({*results_of(gm, meet, meet)}) == 2
