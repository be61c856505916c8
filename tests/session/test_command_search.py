from xolemas.session.command_search import Entry, search

ENTRIES = [
    Entry("Save the board as PNG", "File menu", print, synonyms="screenshot"),
    Entry("Keep", "Study mode", print, hint="Save the team with the scenario"),
    Entry("Save team", "File menu", print, obstacle="Press Learn first."),
    Entry("Save", "File menu", print),
    Entry("Figure: ghost", "Level mode", print),
]


def titles(query):
    return [entry.title for entry in search(ENTRIES, query)]


def test_words_are_found_in_any_order_by_their_beginnings():
    assert titles("png SAV") == titles("save png") == ["Save the board as PNG"]
    assert titles("ave") == []


def test_a_title_counts_more_than_a_hint_and_a_usable_entry_comes_before_its_equal():
    assert titles("team save") == ["Save team", "Keep"]
    assert titles("save") == ["Save", "Save the board as PNG", "Save team", "Keep"]


def test_synonyms_plurals_and_whole_questions_are_understood():
    assert titles("screenshot") == ["Save the board as PNG"]
    assert titles("ghosts") == titles("make a shy ghost") == ["Figure: ghost"]
    assert titles("how do I save my team?")[0] == "Save team"


def test_an_empty_query_lists_everything():
    assert len(titles("")) == len(titles(" ?* ")) == len(ENTRIES)
