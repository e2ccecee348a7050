//! Follows the tutorials by their own code blocks.
//!
//! A block that opens with a comment `# PATH` is added to the end of that file. In a `sh` block
//! each line is run; a `text` block is something that the last command must have printed.

use std::path::Path;

use crate::rig::Place;

fn follow(page: &str) {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = std::fs::read_to_string(docs.join(page)).unwrap();
    let (place, mut game, mut printed) = (Place::with(""), "", String::new());
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        match kind {
            "sh" => {
                for line in body.lines() {
                    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
                    if program == "cd" {
                        game = arguments;
                        continue;
                    }
                    assert_eq!(program, "yusha");
                    let arguments = match arguments {
                        // There is no window here.
                        "" => "--text --save-dir ../saves",
                        // Only the browser tests have a web runtime.
                        web if web.contains("--web") => &web.replace("--web", "--pack"),
                        other => other,
                    };
                    let ended = place.yusha_in(game, arguments);
                    printed = format!("{}{}", ended.out, ended.errors);
                    assert!(
                        ended.code == Some(0) || printed.contains("error["),
                        "{line}: {printed}"
                    );
                    // A failure must be one that the page goes on to show.
                    assert!(
                        ended.code == Some(0) || page.contains(printed.lines().next().unwrap()),
                        "{printed}"
                    );
                }
            }
            "text" => assert!(body.lines().all(|line| printed.contains(line)), "{body}\n{printed}"),
            _ => {
                let path = body.lines().next().unwrap().strip_prefix("# ").unwrap();
                let path = format!("{game}/{path}");
                let old = std::fs::read_to_string(place.path(&path)).unwrap_or_default();
                place.write(&path, format!("{old}\n{body}"));
            }
        }
    }
    assert_eq!(place.yusha_in(game, "check").fine(), "No problems found.\n");
    assert!(place.yusha_in(game, "test").fine().contains("3 passed"));
    assert!(place.path("site").read_dir().unwrap().next().is_some());
}

#[test]
fn the_english_tutorial_works() {
    follow("tutorial.md");
}

#[test]
fn the_japanese_tutorial_works() {
    follow("tutorial.ja.md");
}
