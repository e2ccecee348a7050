//! The solver's page.

use serde_json::json;

use super::Chromium;
use super::sim::{HOSTILE, texts};
use crate::rig::Place;

#[test]
fn the_page_draws_the_story_the_route_and_the_levels() {
    let choice =
        format!("  on step\n    ask\n      \"{HOSTILE}\"\n        take key\n      \"Go on\"\n");
    let game = format!("{}event toll at 1,1\n{choice}", crate::solve::GAME);
    let place = Place::with(&game.replace("title = \"Keys\"", &format!("title = '{HOSTILE}'")));
    assert_eq!(place.yusha("solve --html page.html").code, Some(1));
    let mut browser = Chromium::start(1100, 800);
    browser.open_file(&place.path("page.html"));

    assert_eq!(texts(&mut browser, "h1"), json!([HOSTILE]));
    assert!(texts(&mut browser, ".dead-end .warning").to_string().contains("<script>alert(1)"));
    assert_eq!(browser.eval("document.querySelectorAll('script, img').length"), 0);
    let story = json!(["Start a new game on house", "Open box", "Open hall", "Walk into goal"]);
    assert_eq!(texts(&mut browser, ".milestone .deed"), story);
    let tops =
        "[...document.querySelectorAll('.milestone')].map(it => it.getBoundingClientRect().y)";
    assert_eq!(
        browser.eval(&format!("{tops}.every((y, at, all) => at == 0 || y > all[at - 1])")),
        true
    );
    // The route lies on the map's picture, from the first cell to the last.
    let ends = "(() => {
        const map = document.querySelector('.route image').getBoundingClientRect();
        const trail = document.querySelector('.route .trail').getBoundingClientRect();
        return [trail.left, trail.right].map(x => Math.floor((x - map.left) / map.width * 5));
    })()";
    assert_eq!(browser.eval(ends), json!([0, 4]));
    assert_eq!(browser.eval("document.querySelectorAll('#levels .line').length"), 2);
    browser.resize(360, 800);
    assert_eq!(browser.eval("document.documentElement.scrollWidth"), 360);
    assert_eq!(browser.complaints().len(), 0);
}
