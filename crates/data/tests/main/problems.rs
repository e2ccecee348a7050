//! Each kind of slip gets one error, at its line, with a fix.

use crate::{assert_problems, bundle, load, load_bundle, problems};

#[track_caller]
fn check(files: &str, expected: &[&str]) {
    assert_problems(&load(files), expected);
}

/// Checks the lines of a map's file.
#[track_caller]
fn check_map(lines: &str, expected: &[&str]) {
    check(&format!("=== maps/village.yusha\n{lines}"), expected);
}

/// Checks the lines of a script, which start on line 3.
#[track_caller]
fn check_script(lines: &str, expected: &[&str]) {
    let lines: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    check_map(&format!("event elder at 1,1\n  on talk\n{lines}"), expected);
}

#[test]
fn the_base_game_is_clean() {
    check("", &[]);
}

#[test]
fn one_run_reports_every_file() {
    let loaded = load(
        "=== game.toml\nid = \"test\"\ntitel = \"Test\"\n\
         === data/more.toml\n[items.bread]\nprice = \"ten\"\n[itmes.cake]\n\
         === maps/village.yusha\nmusic vilage\nevent elder at 1,1\n  on talk\n    give hreb\n    go nowhere\n",
    );
    assert!(loaded.game.is_none());
    assert_problems(
        &loaded,
        &[
            "data/more.toml:2 bad-value | whole number",
            "data/more.toml:3 unknown-key | did you mean `items`",
            "game.toml:2 unknown-key | did you mean `title`",
            "maps/village.yusha:1 missing-file | did you mean `village`",
            "maps/village.yusha:4 unknown-id | no item called `hreb` | did you mean `herb`",
            "maps/village.yusha:5 unknown-id | no map or place called `nowhere`",
        ],
    );
}

#[test]
fn a_problem_is_shown_with_its_line_and_a_caret_under_japanese() {
    let report = load("=== maps/village.yusha\nevent 村長 at 1,1 ほげ\n").report();
    assert!(report.contains("maps/village.yusha:1:"), "{report}");
    assert!(report.contains("1 | event 村長 at 1,1 ほげ\n  |                   ^^^^"), "{report}");
}

#[test]
fn slips_in_toml() {
    check(
        "=== data/a.toml\n[items.bread]\nname = Bread\nprice = -1\n",
        &["a.toml:2 toml-syntax", "a.toml:3 bad-value"],
    );
    check("=== data/a.toml\n[items.herb]\n", &["things.toml:3 duplicate-id | data/a.toml:1"]);
    check("=== data/a.toml\n[items.iron-sword]\n", &["a.toml:1 bad-id"]);
    check("=== data/a.toml\n[items.100gold]\n", &["a.toml:1 bad-id | write `100_gold`"]);
    check("=== game.toml\nid = \"../x\"\ntitle = \"x\"\n", &["game.toml:1 bad-value | plain word"]);
    check(
        "=== game.toml\nid = \"x\"\ntitle = \"x\"\nstart = \"village.gat\"\n",
        &["game.toml:3 | did you mean `gate`"],
    );
    check(
        "=== game.toml\nid = \"x\"\ntitle = \"x\"\nstart = \"village,8,0\"\n",
        &["game.toml:3 | off the map | 7,7"],
    );
}

#[test]
fn slips_in_commands() {
    check_script("giev herb", &[":3 unknown-command | did you mean `give`"]);
    check_script("Hello there", &[":3 unknown-command | `Name: words`"]);
    check_script("fade", &[":3 unknown-command | fade out, fade in"]);
    check_script("give herb now", &[":3 script-syntax | end of the line | give [NUMBER] ITEM"]);
    check_script("if gold > 3:\n  give herb", &[":3 | needs no colon"]);
    check_script("else\n  give herb", &[":3 | no `if`"]);
    check_script("break", &[":3 | not inside a loop"]);
    check_script("goto agian\nlabel again", &[":3 unknown-id | did you mean `again`"]);
    check_script("once\n  stop\nonce\n  stop", &[":5 | same name"]);
    check_script("meanwhile give herb", &[":3 | cannot run `meanwhile`"]);
    check_script("move me lfet 2", &[":3 | did you mean `left`"]);
    check_script("move eldre up", &[":3 unknown-id | village.elder"]);
    check_script("go village 99,0", &[":3 off-map"]);
    check_script("hide picture moon", &[":3 unknown-id | nothing shows"]);
    check_script("ask", &[":3 | answers on indented lines"]);
    check_script("ask\n  Yes\n    give hreb", &[":4 | text in \"quotes\"", ":5 unknown-id"]);
}

#[test]
fn the_block_under_a_wrong_line_is_still_checked() {
    check_script(
        "if has hreb\n  give lettre\nelse\n  give swrod",
        &[":3 unknown-id", ":4 unknown-id", ":6 unknown-id"],
    );
    check_script("repeat \"x\"\n  give lettre", &[":3 wrong-type", ":4 unknown-id"]);
    check_script("iff gold > 3\n  give lettre", &[":3 unknown-command", ":4 unknown-id"]);
}

#[test]
fn slips_in_values() {
    check_script("set storm\nadd 1 to storm", &[":4 wrong-type | a flag"]);
    check_script("if gold\n  stop", &[":3 wrong-type | `> 0`"]);
    check_script("if letter\n  stop", &[":3 wrong-type | has herb"]);
    check_script("set gold to 5", &[":3 | give 10 gold"]);
    check_script("set herb", &[":3 | is an item"]);
    check_script("set name to \"x\"", &[":3 unknown-id | `text name`"]);
    check_script("let x = 1.5", &[":3 | whole numbers"]);
    check_script("let x = 99999999999", &[":3 | 2147483647"]);
    check_script("let x = mira.levle", &[":3 | did you mean `level`"]);
    check_script("let x = randon(1, 2)", &[":3 | did you mean `random`"]);
    check_script("> Hello {hero", &[":3 | never closed"]);
    check_script("> {color rde}Hi", &[":3 | did you mean `red`"]);
    check_script("ask\n  \"Yes\" if chance 50", &[":4 | cannot roll dice"]);
}

#[test]
fn a_misspelt_flag_is_a_warning() {
    let loaded = load("=== maps/village.yusha\non enter\n  set storm\n  if strom\n    stop\n");
    assert_problems(&loaded, &[":3 never-set | did you mean `storm`"]);
    assert!(loaded.game.is_some());
}

#[test]
fn slips_in_layout() {
    check_map("event a at 1,1\n    sprite cat\n  facing up", &[":3 indentation"]);
    check_map("event a at 1,1\n  sprite cat\n\tfacing up", &[":3 indentation | tabs"]);
    check_script("give herb\n  give herb", &[":4 indentation | no lines under it"]);
    check_map("event a at 1,1\n  Elder: Hello.", &[":2 | on talk"]);
    check_map("event a at 1,1\n  give herb", &[":2 | on talk"]);
    check_map("give herb", &[":1 | inside a script"]);
    check_map("event a\n  sprite cat", &[":1 no-place | at X,Y"]);
    check_map("event a at 1,1\nevent a at 2,2", &[":2 duplicate-id | village.yusha:1"]);
    check_map("event a at 1,1\n  on talk\n    stop\n  on talk\n    stop", &[":4 duplicate-id"]);
    check_map("chest a at 1,1", &[":1 | `with`"]);
    check_map("door a at 1,1 to village.gaet", &[":1 | did you mean `gate`"]);
    check_map("troop slimes\n  on start\n    go village", &[":3 | during a battle"]);
    check("=== scripts/a.yusha\nmusic village", &["a.yusha:1 | belongs to a map"]);
    check("=== maps/cave.yusha\nindoors", &["maps/cave.yusha missing-file | maps/cave.map"]);
    check(
        "=== maps/village.yusha.txt\nindoors",
        &["stray-file | rename it to `maps/village.yusha`"],
    );
    check("=== lang/fr.po.txt\n", &["stray-file | rename it to `lang/fr.po`"]);
    check("=== data/more.toml.txt\n", &["stray-file | rename it to `data/more.toml`"]);
}

#[test]
fn calls_are_checked_against_the_scripts_first_line() {
    let script = "script tip(words: text, price)\n  stop\n";
    check_map(&format!("{script}on enter\n  call tip(\"a\")"), &[":4 | tip(words: text, price)"]);
    check_map(&format!("{script}on enter\n  call tip(1, 2)"), &[":4 wrong-type"]);
    check_map(&format!("{script}on enter\n  let x = tip(\"a\", 2)"), &[":4 | gives nothing back"]);
}

#[test]
fn pictures_that_are_missing_cut_off_or_outside() {
    check_script("show picture Title", &[":3 missing-file | did you mean `title`"]);
    check_script("show picture \"../../../secret.png\"", &[":3 outside-game"]);
    check_script("show picture \"/etc/passwd\"", &[":3 outside-game"]);
    check_script("show picture \"../faces/elder\"", &[]);
    let whole = yusha_gfx::Image::filled(40, 40, yusha_gfx::Color::WHITE).to_png();
    for length in [0, 5, 30, whole.len() / 2, whole.len() - 1] {
        let files = bundle("=== maps/village.yusha\non enter\n  show picture cut")
            .with("art/pictures/cut.png", &whole[..length]);
        assert_problems(&load_bundle(files), &["art/pictures/cut.png bad-image"]);
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let deep: String = (0..200).map(|depth| format!("{}if true\n", " ".repeat(depth))).collect();
    check_script(&deep, &["limit | 100"]);
    let bracketed = |depth| format!("let x = {}1{}", "(".repeat(depth), ")".repeat(depth));
    check_script(&bracketed(100), &[]);
    check_script(&bracketed(101), &["limit | 100 brackets"]);
    check_script(&bracketed(5000), &["limit"]);
    check_script(&format!("let x = gold{}", " + gold".repeat(5000)), &["limit | 500"]);
    check_script(&format!("let x = gold{}", " contains 1".repeat(5000)), &["wrong-type"]);
    let flood = problems(&load(&format!(
        "=== maps/village.yusha\non enter\n{}",
        "  give hreb\n".repeat(5000)
    )));
    assert_eq!(flood.len(), 101);
    assert!(flood[100].contains("too-many-problems"));
}

/// Seeded damage to the reference's own examples: words dropped, doubled and swapped.
#[test]
fn mangled_scripts_never_panic() {
    let entries = yusha_data::script::reference::entries();
    let words: Vec<&str> = entries
        .iter()
        .flat_map(|entry| entry.example.split_inclusive([' ', '\n', '(', ',', '{']))
        .collect();
    let mut seed = 1u64;
    let mut below = |count: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % count
    };
    let mut errors = 0;
    for _ in 0..12 {
        let mut text = String::new();
        for (nth, entry) in entries.iter().enumerate() {
            let mut parts: Vec<&str> =
                entry.example.split_inclusive([' ', '\n', '(', ',', '{']).collect();
            let at = below(parts.len());
            match below(3) {
                0 => drop(parts.remove(at)),
                1 => parts.insert(at, words[below(words.len())]),
                _ => parts[at] = words[below(words.len())],
            }
            let opening = ["", "event e at 1,1\n", "event e at 1,1\n on talk\n"]
                [entry.home as usize]
                .replace(" e ", &format!(" e{nth} "));
            text.extend(
                [opening].into_iter().chain(
                    parts
                        .concat()
                        .lines()
                        .map(|line| format!("{}{line}\n", " ".repeat(entry.home as usize))),
                ),
            );
        }
        let loaded = load(&format!("=== maps/village.yusha\n{text}"));
        errors += loaded.report().matches("error[").count();
    }
    assert!(errors > 500);
}

#[test]
fn a_quoted_number_and_a_script_without_call_are_told_what_to_write() {
    check("=== data/a.toml\n[skills.zap]\nmp = '3'", &["bad-value | take the quotes away: mp = 3"]);
    check("=== scripts/a.yusha\nscript caught\n  stop\nscript chase\n  caught", &["`call caught`"]);
}

#[test]
fn a_line_that_was_not_indented_under_its_condition() {
    for opener in ["if gold > 1", "once", "while gold > 1", "repeat 2 times"] {
        check_script(&format!("{opener}\nstop"), &[":4 empty-block | indent it"]);
    }
    check_script("if gold > 1\n  stop\nelse\nstop", &[":6 empty-block"]);
    check_script("if gold > 1\nelse\n  stop", &[]);
}

#[test]
fn habits_from_other_languages_are_not_shown_as_dialogue() {
    check_script("if gold > 1: stop", &[":3 | on a line of its own"]);
    check_script("// note: later", &[":3 | starts with `#`"]);
    check_script("// later", &[":3 | starts with `#`"]);
    check_script("coins = 3", &[":3 | set NAME to VALUE"]);
    check_script("if gold > 1 && gold < 5\n  stop", &[":3 | `and`"]);
    check_script("if gold > 1\n  stop\nelif gold > 0\n  stop", &[":5 | else if"]);
    check_script("if gold > 1\n  stop\nend", &[":5 | indentation"]);
    check_script("go to village.gate", &[]);
    check_map("event a at 1,1\n  sprite: cat", &[":2 | take out the `:`"]);
    check_map("event old-man at 1,1\n  sprite cat", &[":1 | with `_`"]);
    check_map("event old man at 1,1\n  sprite cat", &[":1 | with `_`"]);
}

#[test]
fn a_slip_in_a_table_is_not_reported_again_where_its_rows_are_used() {
    let script = "=== maps/village.yusha\non enter\n  give bell\n  give gong";
    let files = format!("=== data/b.toml\n[items.hat]\nprice: 8\n[items.bell]\n{script}");
    check(&files, &["b.toml:2 toml-syntax", "village.yusha:3 unknown-id"]);
    check("=== data/b.toml\n[items.hat]\nkey = True", &[":2 toml-syntax | `true` or `false`"]);
    check("=== data/b.toml\n[items.hat]\n[items.hat]", &[":2 toml-syntax | rename or remove"]);
}

#[test]
fn natural_guesses_work_or_say_what_to_write() {
    check_script("wait 2s\nwait 0.5sec\nwait ２秒\nwait 3ticks\ngive 50gold\ngive \"herb\"", &[]);
    check_script(
        "> Hello, {Hero}.",
        &["maps/village.yusha:3 script-syntax | small letters: `hero`"],
    );
    check_script("give 300 exp", &["maps/village.yusha:3 script-syntax | raise party"]);
    check_map("event elder at 1.1", &["maps/village.yusha:1 script-syntax | comma"]);
}
