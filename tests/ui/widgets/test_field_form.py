import hashlib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QImage, QImageIOHandler, QImageWriter
from PySide6.QtWidgets import QApplication, QFileDialog

from tableside.table.core.fields import Names, Number, Picture, Ratings, Rows, Scores, Section, Toggle, Words
from tableside.ui.widgets.fields.field_form import FieldForm

SHEET = [
    Section(
        "Who", [Words("name", "Name"), Number("level", "Level", low=0, high=9), Ratings("skills", "Skills")]
    ),
    Section(
        "Body", [Scores("scores", "Body", names={"str": "Strength", "dex": "Dexterity"}, low=-5, high=9)]
    ),
    Section(
        "Gear",
        [
            Rows("gear", "Gear", columns=(Words("item", "Item"), Number("bonus", "Bonus"))),
            Toggle("lucky", "Lucky", tag="ours"),
            Picture("portrait", "Portrait"),
        ],
    ),
]


class Album(dict):
    def add_image(self, data):
        name = hashlib.sha256(data).hexdigest()
        self[name] = data
        return name

    def image(self, name):
        return self.get(name)


@pytest.fixture
def form(stage):
    album = Album()
    form = stage.add(FieldForm(SHEET, album))
    form.album, form.edits = album, []
    form.edited.connect(lambda key, value: form.edits.append((key, value)))
    return form


def words(form, key="skills"):
    return form.rows[key].editor.words()


def choose(stage, form, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "open", lambda dialog: dialog.fileSelected.emit(str(path)))
    form.focus("portrait")
    stage.press(Qt.Key_Space)


def test_a_sheet_is_filled_in_from_the_keyboard(stage, form):
    form.focus("name")
    stage.press(
        "Pike",
        Qt.Key_Return,
        Qt.Key_Tab,
        "Sailing 3, Knives 4",
        Qt.Key_Return,
        Qt.Key_Return,
        Qt.Key_Tab,
        "-2",
    )
    stage.press(Qt.Key_Return, "Hook", Qt.Key_Tab, "2", Qt.Key_Tab, Qt.Key_Tab, Qt.Key_Space)
    assert form.edits == [
        ("name", "Pike"),
        ("skills", {"Sailing": 3, "Knives": 4}),
        ("scores", {"str": 0, "dex": -2}),
        ("gear", [{"item": "Hook", "bonus": 0}]),
        ("gear", [{"item": "Hook", "bonus": 2}]),
        ("lucky", True),
    ]
    assert list(form.edits[1][1]) == ["Sailing", "Knives"]
    assert not stage.bubbled


def test_a_wrong_value_is_explained_and_not_passed_on(stage, form):
    form.focus("skills")
    stage.press("Knives", Qt.Key_Return)
    level = form.rows["skills"].editor.rows[0].cells["level"].widget
    assert level.hasFocus() and not form.error("skills")
    stage.press(Qt.Key_Return)
    assert "Knives" in form.error("skills") and level.hasFocus() and level.error
    assert not form.commit() and not form.edits
    stage.press(Qt.Key_End, " 4")
    assert form.commit() and form.edits == [("skills", {"Knives": 4})]


def test_the_valid_part_is_passed_on_and_going_back_to_the_first_text_is_an_edit(stage, form):
    form.set_values({"skills": {"Knives": 4}})
    form.focus("skills")
    stage.press(Qt.Key_End, ",A 1,B", Qt.Key_Return)
    assert form.edits == [("skills", {"Knives": 4, "A": 1})] and "“B”" in form.error("skills")
    for row in form.rows["skills"].editor.rows[1:]:
        stage.click(row.remove_button)
    assert (form.edits[1:], form.error("skills")) == ([("skills", {"Knives": 4})], "")


def test_a_wrong_part_stays_on_show_when_the_owner_tidies_the_valid_ones(stage, form):
    form.edited.connect(lambda key, value: form.set_values({key: {"Tidied": 1}}))
    form.focus("skills")
    stage.press("A 1,B", Qt.Key_Tab, Qt.Key_Tab)
    assert words(form) == "A 1, B" and "“B”" in form.error("skills")


def test_what_is_dropped_with_a_form_is_told(stage, form):
    told = []
    form.dropped.connect(told.append)
    form.focus("name")
    QApplication.clipboard().setText("x" * 40_000)
    stage.press("v", held=Qt.ControlModifier)
    assert (form.commit(), len(form.editor("name").text()), form.edits) == (False, 40_000, [])
    form.load({})
    form.hide()
    assert told == ["Your change to “Name” was not saved. Keep this to 5000 characters."]


def test_an_edit_that_the_owner_refuses_does_not_count_as_saved(stage, form):
    form.edited.connect(lambda key, value: form.show_error(key, "Refused"))
    form.focus("name")
    stage.press("Pike")
    assert not form.commit()


def test_an_error_squeezes_no_other_field(stage, form):
    stage.resize(790, 700)
    stage.settle()
    before = {key: row.height() for key, row in form.rows.items()}
    form.show_error("skills", "Wrong")
    stage.settle()
    assert form.rows["skills"].height() > before.pop("skills")
    assert {key: form.rows[key].height() for key in before} == before


def test_new_values_leave_typing_alone_and_emit_nothing(stage, form):
    form.focus("name")
    form.set_values({"name": "Bran"})
    assert form.editor("name").text() == "Bran"
    stage.press(Qt.Key_End, "nock")
    form.set_values({"name": "Other", "level": 3, "lucky": True, "gear": [{"item": "Hook"}]})
    assert (form.editor("name").text(), form.editor("level").value, form.edits) == ("Brannock", 3, [])
    stage.press(Qt.Key_Escape)
    assert form.edits == [("name", "Brannock")]


def test_loading_drops_unfinished_typing(stage, form):
    form.focus("skills")
    stage.press("Knives", Qt.Key_Tab, Qt.Key_Tab)
    form.load({})
    assert (words(form), form.error("skills"), form.edits) == ("", "", [])


def test_an_emptied_row_vanishes(stage, form):
    form.set_values({"gear": [{"item": "Hook", "bonus": 2}, {"item": "Rope", "bonus": 1}]})
    form.focus("gear")
    stage.press(Qt.Key_Delete, Qt.Key_Tab, Qt.Key_Tab)
    assert form.edits == [("gear", [{"item": "Rope", "bonus": 1}])]
    assert len(form.rows["gear"].editor.rows) == 1 and stage.focusWidget().text() == "Rope"


def test_a_list_is_added_to_and_removed_from_by_clicks_and_takes_a_pasted_list(stage, form):
    skills = form.rows["skills"].editor
    form.set_values({"skills": {"Area 51, east": 2}})
    stage.click(skills.add_button)
    QApplication.clipboard().setText("Climbing 4, Sailing 3")
    stage.press("v", held=Qt.ControlModifier)
    assert [row.first.typed() for row in skills.rows] == ["Area 51, east", "Climbing", "Sailing"]
    stage.click(skills.rows[1].remove_button)
    stage.click(skills.add_button)
    stage.press("Route 66", Qt.Key_Tab, "1", Qt.Key_Tab)
    assert form.edits[-1] == ("skills", {"Area 51, east": 2, "Sailing": 3, "Route 66": 1})
    assert skills.add_button.hasFocus()


def test_names_are_a_list_also_where_they_are_kept_as_one_text(stage):
    fields = [Names("more", "More"), Words("text", "Text", default="Blade, Riding", listed=True)]
    form = stage.add(FieldForm([Section("", fields)]))
    form.focus("more")
    stage.press("Luck, Faith", Qt.Key_Tab)
    stage.click(form.rows["text"].editor.rows[0].remove_button)
    assert (form.values(), len(form.rows["more"].editor.rows)) == (
        {"more": ["Luck", "Faith"], "text": "Riding"},
        2,
    )


def test_a_screen_reader_gets_each_control_of_a_form(stage, form):
    form.set_values({"skills": {"Knives": 4}, "lucky": True})
    skills = form.rows["skills"].editor
    controls = (*skills.rows[0].stops, skills.rows[0].remove_button, skills.add_button, form.editor("lucky"))
    heard = [QAccessible.queryAccessibleInterface(control) for control in controls]
    assert [(one.role().name, one.text(QAccessible.Name), one.text(QAccessible.Value)) for one in heard] == [
        ("EditableText", "Skills: Name", "Knives"),
        ("EditableText", "Knives: Value", "4"),
        ("Button", "Remove Knives", ""),
        ("Button", "Add to Skills", ""),
        ("CheckBox", "Lucky", ""),
    ]
    assert heard[-1].state().checked and "does not settle" in form.editor("lucky").toolTip()


def test_a_wide_form_has_two_columns(stage, form):
    assert form.column_count == 1
    stage.resize(790, 400)
    stage.settle()
    assert form.column_count == 2 and form.widget().width() <= form.viewport().width()


def test_a_picture_is_turned_upright_made_small_and_removable(stage, form, monkeypatch, tmp_path):
    photo = QImage(2000, 1000, QImage.Format_RGB32)
    photo.fill(Qt.red)
    writer = QImageWriter(str(tmp_path / "photo.jpg"))
    writer.setTransformation(QImageIOHandler.TransformationRotate90)
    writer.write(photo)
    del writer
    choose(stage, form, monkeypatch, tmp_path / "photo.jpg")
    [(_key, name)] = form.edits
    assert QImage.fromData(form.album[name]).size().toTuple() == (256, 512)
    stage.press(Qt.Key_Tab, Qt.Key_Space)
    assert form.edits[-1] == ("portrait", "")


@pytest.mark.parametrize(
    ("content", "problem"),
    [(b"just words", "cannot be read"), (b"P5 20000 20000 255\n", "too large"), (None, "cannot be opened")],
)
def test_a_bad_picture_is_explained(stage, form, monkeypatch, tmp_path, content, problem):
    path = tmp_path / "portrait.png"
    if content:
        path.write_bytes(content)
    choose(stage, form, monkeypatch, path)
    assert problem in form.error("portrait") and not form.edits and not form.album
