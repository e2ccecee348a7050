//! Pages and web games, in a real Chromium.

mod chromium;
mod sim;
mod solve;
mod web;

use chromium::Chromium;

#[test]
fn a_report_page_shows_markup_in_a_title_as_text() {
    let title = "</title><script>document.title = 'ran'</script>";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let page = yusha_tools::page::document(title, "Report", "", Default::default());
    std::fs::write(&path, page).unwrap();

    let mut browser = Chromium::start(800, 600);
    browser.open_file(&path);
    assert_eq!(browser.eval("document.querySelector('h1').textContent"), title);
    assert_eq!(browser.eval("document.scripts.length"), 0);
    assert_eq!(browser.complaints(), [""; 0]);
    assert_eq!(browser.requests().len(), 1);
    assert_eq!(browser.screenshot().width(), 800);
}
