//! `yusha import`.

use crate::rig::Place;

/// The least that RPG Maker could start.
pub const PROJECT: &str = r#"
=== old/data/System.json
{ "gameTitle": "Old", "startMapId": 3 }
=== old/data/MapInfos.json
[null, null, null, { "name": "Old Town" }]
=== old/data/Map003.json
{ "width": 1, "height": 1, "data": [0, 0, 0, 0, 0, 0], "events": [null, { "name": "Sign", "pages": [{ "list": [
  { "code": 356, "parameters": ["Quest 1"] }, { "code": 221, "parameters": [] }, { "code": 0 }] }] }] }
"#;

#[test]
fn an_import_reports_and_then_checks() {
    let place = Place::with(PROJECT);
    let report: serde_json::Value =
        serde_json::from_str(&place.yusha("import old -o new --json").fine()).unwrap();
    assert_eq!((&report["commands_total"], &report["commands_converted"]), (&2.into(), &1.into()));
    assert_eq!(report["ids"], serde_json::json!({ "maps": { "3": "old_town" }, "troops": {} }));
    assert!(place.yusha("check new").fine().contains("unconverted \"Quest 1\""));

    let told = place.yusha("import old -o other").fine();
    assert!(
        told.contains("event 1 (Sign), page 1: Plugin Command `Quest 1`")
            && told.contains("licence"),
        "{told}"
    );
    place.yusha("import old -o new").fails(2, "is not empty");
    place.yusha("import new -o third").fails(2, "is not an RPG Maker MV or MZ project");
}
