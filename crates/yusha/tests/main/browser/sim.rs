//! The simulator's page.

use serde_json::{Value, json};

use super::Chromium;
use crate::rig::Place;

pub const HOSTILE: &str =
    "</title></svg><img src=x onerror=alert(1)><script>alert(1)</script>&amp;勇者";

fn open(place: &Place, arguments: &str) -> (Chromium, Value) {
    let report = place.yusha(&format!("sim --json --html page.html {arguments}")).fine();
    let mut browser = Chromium::start(1100, 800);
    browser.open_file(&place.path("page.html"));
    (browser, serde_json::from_str(&report).unwrap())
}

pub fn texts(browser: &mut Chromium, selector: &str) -> Value {
    browser.eval(&format!("[...document.querySelectorAll('{selector}')].map(it => it.textContent)"))
}

#[test]
fn the_page_plots_the_figures_and_fits_a_phone() {
    let (mut browser, report) = open(&Place::with(crate::sim::GAME), "--level 1..5 --battles 50");
    assert_eq!(texts(&mut browser, "#overview a"), json!(["rat", "bear", "coin", "wall"]));
    assert!(texts(&mut browser, ".warning")[0].as_str().unwrap().contains("never end"));

    // The bear is never beaten below level 4 and always from it, and the marks stand accordingly.
    let rates = Value::from_iter((5..10).map(|row| report["results"][row]["win_rate"].clone()));
    assert_eq!(rates, json!([0.0, 0.0, 0.0, 1.0, 1.0]));
    let heights = "(() => {
        const plot = document.querySelector('#troop-1 .plot svg');
        const middle = it => { const box = it.getBoundingClientRect(); return box.y + box.height / 2; };
        const grid = [...plot.querySelectorAll('.grid')].map(middle);
        const share = it => Math.round(100 * (grid[0] - middle(it)) / (grid[0] - grid.at(-1)));
        return [...plot.querySelectorAll('.mark')].map(it => Math.abs(share(it)));
    })()";
    assert_eq!(browser.eval(heights), json!([0, 0, 0, 100, 100]));

    browser.eval("document.querySelectorAll('#overview a')[2].click()");
    assert_eq!(browser.eval("document.querySelector(':target h2').firstChild.data"), "coin");
    for width in [1100, 360] {
        browser.resize(width, 800);
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), width);
    }
    assert_eq!((browser.complaints().len(), browser.requests().len()), (0, 1));
}

#[test]
fn names_from_the_game_stay_text() {
    let name = format!("name = \"{HOSTILE}\",");
    let game = crate::sim::GAME
        .replace("\"Simulated\"", &format!("\"{HOSTILE}\""))
        .replace("{ class =", &format!("{{ {name} class ="))
        .replace("attack = { damage", &format!("attack = {{ {name} damage"))
        .replace("rat = { stats", &format!("rat = {{ {name} stats"));
    let (mut browser, _) = open(&Place::with(&game), "--area wood --outings 5 --level 1..2");
    for selector in ["h1", "#overview .faint", ".heroes tbody th", ".acts tbody th"] {
        assert_eq!(texts(&mut browser, selector)[0], HOSTILE, "{selector}");
    }
    assert_eq!(browser.eval("document.querySelectorAll('script, img').length"), 0);
    assert_eq!(browser.eval("document.querySelectorAll('.area .plot').length"), 2);
    assert_eq!((browser.complaints().len(), browser.requests().len()), (0, 1));
}
