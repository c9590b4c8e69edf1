"""What the GM can change in the preview of an import, and what it says it guessed."""

from tableside.table.core.combatants import Combatant
from tableside.table.preparation.library import Character
from tests.e2e.test_import import drop, lines, paste, preview
from tests.e2e.test_preparation import pick
from tests.exchange.test_awkward_rosters import bestiary
from tests.exchange.test_roster_files import SAMPLES

AWKWARD = SAMPLES / "awkward"


def names(page):
    return [item.title for item in page.character_list.items]


def select(gm, box, text):
    gm.click(box)
    steps = [option.text for option in box.options].index(text) - box.currentIndex()
    gm.press(*["Down" if steps > 0 else "Up"] * abs(steps), "Return")
    preview(gm)


def tick(gm, page, index):
    listed = page.character_list
    gm.click(listed.viewport(), listed.hero_rect(listed.rect_of(str(index))))
    preview(gm)


def test_it_asks_who_is_a_hero_and_takes_ticks(gm):
    page = drop(gm, AWKWARD / "no-header.csv")
    assert page.question.isVisible() and "No headers were found" in page.guesses.text()
    gm.click_on("All are heroes")
    tick(gm, page, 2)
    gm.click(page.character_list.viewport(), page.character_list.rect_of("2"))
    gm.click_on("Import 3 characters")
    assert sorted(one.name for one in gm.state.all(Combatant) if one.hero) == ["Mara Venn", "Osk"]


def test_a_column_answers_that_and_can_be_overruled(gm):
    page = drop(gm, AWKWARD / "player-is-dm.csv")
    assert not page.question.isVisible()
    assert [item.hero for item in page.character_list.items] == [True, False, False, False]
    tick(gm, page, 3)
    gm.press("Home", "Space", "Return")
    assert [one.name for one in gm.state.all(Combatant) if one.hero] == ["Wegelagerer"]


def test_the_headers_are_chosen(gm):
    page = paste(gm, 'Party\t2026\nWho\tMight\n"Big" Osk\t3\n')
    assert (page.choices.headers.text(), page.choices.encoding.isVisible()) == ("No headers", False)
    select(gm, page.choices.headers, "Row 2")
    assert (names(page), page.guesses.text()) == (['"Big" Osk'], "Guessed: “Who” is read as Name.")


def test_the_encoding_is_named_and_chosen_and_other_choices_stay(gm):
    page = drop(gm, AWKWARD / "russian-1251.csv")
    assert "read as Windows-1252" in page.guesses.text()
    tick(gm, page, 1)
    gm.click(page.column_list.viewport(), page.column_list.rect_of("2"))
    pick(gm, "Dexterity")
    select(gm, page.choices.encoding, "Windows-1251")
    assert (names(page), page.guesses.isVisible()) == (["Добрыня", "Разбойник"], False)
    assert page.character_list.items[1].hero and lines(page.column_list)[2].endswith("Dexterity")
    select(gm, page.choices.encoding, "UTF-8")
    assert "cannot be read as “UTF-8”" in page.verdict.text() and not page.import_button.isEnabled()
    select(gm, page.choices.encoding, "Windows-1251")
    gm.click_on("Import 2 characters")
    assert sorted(gm.order) == ["Добрыня", "Разбойник"]


def test_a_bestiary_goes_to_the_library_with_one_click(gm):
    page = paste(gm, bestiary("Club +4"))
    assert len(page.problem_list.items) == 3
    gm.click_on("Import 700 characters")
    assert (gm.state.count(Character), gm.order) == (700, [])
    gm.take_the_keyboard()
    gm.press("Ctrl+Z")
    assert gm.state.count(Character) == 0
