//! The mini-games' settings, and what is said of bad ones.

use yusha_data::minigame::Setup;

use crate::{assert_problems, load};

/// `settings` start on line 2.
#[track_caller]
fn check(kind: &str, settings: &str, expected: &[&str]) {
    assert_problems(
        &load(&format!("=== minigames/it.toml\nkind = \"{kind}\"\n{settings}")),
        expected,
    );
}

#[test]
fn a_level_falls_back_on_its_file_and_a_file_on_the_stock_one() {
    let file = "=== minigames/shooter.toml\nlives = 7\n[levels.calm]\n[levels.wild]\nlives = 1\nkinds.drone.hp = 9";
    let game = load(file).game.unwrap();
    let found = ["shooter", "shooter.wild"].map(|id| {
        let minigame = &game.minigames[game.minigames.find(id).unwrap()];
        let Setup::Shooter(it) = &minigame.setup else { panic!() };
        (it.lives, it.kinds[it.timeline[0].kind].hp, minigame.music.is_some())
    });
    assert_eq!(found, [(7, 1, true), (1, 9, true)]);
    assert!(game.minigames.find("shooter.hard").is_none());
}

#[test]
fn the_kind_must_be_known() {
    check("revrsi", "side = 1", &["it.toml:1 | did you mean `reversi`"]);
    assert_problems(&load("=== minigames/it.toml\nrows = 3"), &["`kind` is missing | jumper"]);
}

#[test]
fn bad_settings_are_named_with_their_lines() {
    check("janken", "\nbest_of = 4", &["it.toml:3 | must be odd"]);
    check(
        "slide",
        "columns = 1\nmoves = 5\npicture = 'nothing'",
        &[":2 | from 2 to 12", ":3 | `shuffle`", ":4 | missing-file"],
    );
    check(
        "mines",
        "rows = 3\ncolumns = 3\nmines = 9\nlivse = 2",
        &[":4 | no safe cell", ":5 | `lives`"],
    );
    check("mines", "rows = 0\n[levels.a]\n[levels.b]\nmine = 2", &[":2 | `rows`", ":5 | `mines`"]);
}

#[test]
fn a_bad_board_is_named_with_the_line_of_its_row() {
    let rows = "........\n".repeat(3);
    check(
        "reversi",
        &format!("board = '''\n{rows}...xo..\n...ox.?.\n{rows}'''"),
        &[":6 | 7 cells", ":7 | `?`"],
    );
    check(
        "reversi",
        &format!("board = '''\n{rows}{rows}x.......\n.......o'''"),
        &[":2 | neither side"],
    );
    check("blocks", "columns = 4\nboard = '''\n##.#\n####\n'''", &[":3 | row 2 is full"]);
}

#[test]
fn a_bad_timeline_is_named_with_the_line_of_its_entry() {
    let timeline = "timeline = [
        { frame = -1, kind = 'drone', path = 'fall' },
        { frame = 1, kind = 'dorne', path = 'fall' },
        { frame = 1, kind = 'drone', path = 'nowhere' },
        { frame = 1, kind = 'drone' },
        { frame = 1, kind = 'drone', path = 'fall', at = [300, -9], count = 2, step = [30, 0] },
        { frame = 1, kind = 'drone', path = 'fall', cuont = 2 },
        5,
    ]";
    let expected = [
        ":3 | `frame` must be",
        ":4 | did you mean `drone`",
        ":5 | no path called `nowhere`",
        ":6 | `path` is missing",
        ":7 | starts at 330,-9 is not on the field",
        ":8 | did you mean `count`",
        ":9 | must be a table",
    ];
    check("shooter", timeline, &expected);
    check("shooter", "timeline = []", &[":2 | no enemy"]);
    let crowd = "{ frame = 0, kind = 'drone', path = 'fall', count = 200 },\n".repeat(500);
    check("shooter", &format!("timeline = [\n{crowd}]"), &[":13 | the limit is 2000 enemies"]);
}

#[test]
fn bad_paths_patterns_and_kinds_are_named_with_their_lines() {
    let tables = "[paths]\nmine = [{ drift = [0, 9] },\n{ circle = [5, 5] }]
        [patterns.it]\nevery = 0\n[kinds.it]\nguns = 'fam'\npicture = 'ship'\nframes = 5\n[ship]\nguns = []";
    let expected = [
        ":3 | `frames` is missing",
        ":4 | `every` is missing",
        ":6 | from 1",
        ":8 | did you mean `fan`",
        ":10 | does not hold 5 frames",
        ":12 | no gun",
    ];
    check("shooter", tables, &expected);
}

#[test]
fn a_bad_course_is_named_with_the_line_of_its_cell() {
    let course = |rows: &str, expected: &[&str]| {
        check("jumper", &format!("course = '''\n{}'''", rows.replace(' ', "\n")), expected);
    };
    course("S.G ##", &[":4 | 2 cells"]);
    course("S?G ###", &[":3 | `?` cannot be"]);
    course("... ###", &[":2 | no start", ":2 | no goal"]);
    course(
        "W.-.X. S.S.CG ######",
        &[":3 | nothing to stand on", ":3 | too short", ":4 | second start", ":4 | too tall"],
    );
    course(&"W".repeat(2001), &[":2 | the limit is a course"]);
}

#[test]
fn the_manuals_examples_load() {
    let pages = [
        include_str!("../../../../docs/minigames.md"),
        include_str!("../../../../docs/shooter.md"),
    ];
    let examples: Vec<&str> = pages
        .iter()
        .flat_map(|page| page.split("```"))
        .filter_map(|it| it.strip_prefix("toml"))
        .collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        assert_problems(&load(&format!("=== minigames/it.toml{example}")), &[]);
    }
}
