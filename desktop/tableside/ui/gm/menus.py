"""The menu bar, by command id: six menus of at most 15 items each."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.game import Game
from tableside.ui.commands.table import SEPARATOR, Menu


def _ids(text: str) -> tuple[str, ...]:
    """Reads ids with spaces between them, and "|" for a separator."""
    return tuple(SEPARATOR if id == "|" else id for id in text.split())


PANELS = _ids(
    "dock_initiative dock_resistances dock_check dock_chain dock_players dock_log dock_notes dock_plot"
    " dock_forecast | reset_layout"
)
SELECTED = Menu(
    _("Whoever is selected"),
    (
        *_ids("sheet call_on | damage secret_damage heal condition conditions | hide alias unconscious dead"),
        SEPARATOR,
        Menu(_("Place in the order"), _ids("initiative move_up move_down | extra_turn share_turn fold")),
        Menu(_("More"), _ids("away counter other_track clear_marks | copy keep_in_library save_character")),
        *_ids("leave remove"),
    ),
)
_CAMPAIGN = Menu(
    _("Campaign"),
    (
        *_ids("new open recent demo | house_rules preparation library handouts random_tables"),
        Menu(_("Game"), _ids("edit_game game_from_file game_as_shipped | make_game open_game")),
        Menu(_("Journal and evenings"), _ids("journal previously new_evening")),
        SEPARATOR,
        Menu(_("Import"), _ids("import_roster paste_roster roster_template | open_character sample_party")),
        Menu(_("Export"), _ids("export_record export_roster")),
        Menu(_("Copies and backups"), _ids("save_as save_copy restore_backup | clear_pictures")),
        *_ids("| quit"),
    ),
)
_EDIT = Menu(
    _("Edit"),
    (
        *_ids("undo redo undone_play | palette earlier_line | correct ruling reveal"),
        Menu(
            _("More for this log entry"),
            _ids("react_to_entry show_again | release_entry withhold_entry | rejudge unflag"),
        ),
        *_ids("| log search filter write_notes | select_party select_by_name"),
    ),
)
_TURNS = Menu(
    _("Turns"), _ids("previous_turn delay next_round | add_reminder sort | call_longest call_nobody")
)
_COMING_AND_GOING = Menu(
    _("Coming and going"), _ids("add_from_library bring_back | clear_fallen remove_foes forget")
)
_PARTY = Menu(_("Rewards and rest"), _ids("give belongings | rest restore | temporary remove_temporary"))
_CLOCK = Menu(
    _("Clock"), _ids("clock_10_min clock_1_h clock_8_h next_day | clock clock_other | add_progress_clock")
)
_ROLLS = _ids(
    "go_to_tables | roll_due spare mark_passed mark_failed | prepare_attack save_check saved_checks"
)
_REACTIONS = Menu(_("Reaction chain"), _ids("react event ask_reactions | close_chain"))
_PLAYERS = Menu(
    _("Players"),
    (
        *_ids("live frozen curtain"),
        Menu(_("Waiting results"), _ids("release_one release_some release_all withhold_all")),
        *_ids("| clear_screen backdrop show_picture show_text"),
        Menu(_("More for handouts"), _ids("show_clipboard show_scene shown_handouts take_down")),
        *_ids("| turn_round open_combat timer |"),
        Menu(_("Display"), _ids("place identify_displays swap_displays player_window")),
        Menu(_("Look of their screen"), _ids("players/theme players/size players/animate")),
        *_ids("| cover"),
    ),
)
_THEME = Menu(_("Theme"), _ids("theme_system theme_dark theme_light | gm/theme"))
_VIEW = Menu(_("View"), (*PANELS, *_ids("| plot"), _THEME, *_ids("gm/text_size language")))
_HELP = Menu(_("Help"), _ids("manual demo_hints shortcuts change_keys | copy_report about"))


def menus(game: Game, games_own: Sequence[str]) -> tuple[Menu, ...]:
    """Returns the menu bar, with the game's own commands in a submenu of Table."""
    table = Menu(
        _("Table"),
        (
            *_ids("next_turn fight"),
            _TURNS,
            *_ids("| add_hero add_foes"),
            _COMING_AND_GOING,
            "start_encounter",
            SELECTED,
            _PARTY,
            *_ids("| scene"),
            _CLOCK,
            SEPARATOR,
            Menu(_("Roll"), (*(f"roll_{kind.id}" for kind in game.rolls if kind.id != "due"), *_ROLLS)),
            _REACTIONS,
            Menu(_(game.title), games_own),
        ),
    )
    return _CAMPAIGN, _EDIT, table, _PLAYERS, _VIEW, _HELP
