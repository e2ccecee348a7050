//! System.json: `game.toml`, the interface's wording, and what happens as a new game begins.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Topic;
use crate::assets::Recipe;
use crate::events::plain;
use crate::job::Job;
use crate::json::Json;
use crate::names::Namespace;
use crate::project::Table;
use crate::toml::{Row, list, quoted};

/// RPG Maker's rules of battle, where they are not the engine's own.
const BATTLE_RULES: &str = r#"fixed_order = true
retarget = "first"
reflect_onto = "caster"
weight_window = 3
when_stuck = "wait"
order = "a.speed + random(5 + a.speed / 4)"
hit = "a.hit"
evade = "b.evade"
critical = "a.critical * (100 - b.critical_evade) / 100"
critical_damage = "damage * 3"
luck = "100 + (a.luck - b.luck) / 10"
start_tp = "random(25)"
damage_tp = "50 * damage / a.max_hp"
escape = "50 * a.speed / b.speed + 10 * attempts"
first_strike = "if(a.speed >= b.speed, 5, 3)"
ambush = "if(a.speed >= b.speed, 3, 5)"
encounter_steps = "random(mean) + random(mean) + 1"
"#;

/// The stock sound that each system sound replaces.
const SOUNDS: [(usize, &str); 17] = [
    (0, "cursor"),
    (1, "confirm"),
    (2, "cancel"),
    (3, "refuse"),
    (4, "equip"),
    (7, "encounter"),
    (8, "flee"),
    (9, "attack"),
    (10, "hit"),
    (11, "enemy_down"),
    (12, "boss_down"),
    (14, "hurt"),
    (15, "hero_down"),
    (16, "heal"),
    (17, "miss"),
    (20, "reflect"),
    (21, "coin"),
];

/// The interface's keys that each of the command terms gives.
const COMMANDS: [(usize, &str); 17] = [
    (11, "settings.title"),
    (1, "battle.flee"),
    (4, "menu.items"),
    (4, "battle.items"),
    (5, "menu.skills"),
    (5, "battle.skills"),
    (6, "menu.equipment"),
    (7, "menu.status"),
    (8, "menu.order"),
    (9, "menu.save"),
    (10, "menu.quit"),
    (14, "items.key_items"),
    (18, "title.new_game"),
    (19, "title.continue"),
    (21, "common.to_title"),
    (24, "shop.buy"),
    (25, "shop.sell"),
];

/// The same for the messages, with what `%1`, `%2` and `%3` become.
const MESSAGES: [(&str, &str, &[&str]); 20] = [
    ("emerge", "battle.opens", &["{names}"]),
    ("emerge", "battle.opens_one", &["{names}"]),
    ("escapeFailure", "battle.flee_failed", &[]),
    ("useItem", "battle.uses_item", &["{name}", "{action}"]),
    ("actorDamage", "battle.damage", &["{name}", "{count}"]),
    ("actorRecovery", "battle.recovers", &["{name}", "{gauge}", "{count}"]),
    ("actorLoss", "battle.loses", &["{name}", "{gauge}", "{count}"]),
    ("actorNoHit", "battle.missed", &["{name}"]),
    ("evasion", "battle.evades", &["{name}"]),
    ("magicReflection", "battle.reflects", &["{name}"]),
    ("counterAttack", "battle.counters", &["{name}"]),
    ("substitute", "battle.covers", &["{name}", "{target}"]),
    ("buffAdd", "battle.raised", &["{name}", "{stat}"]),
    ("debuffAdd", "battle.lowered", &["{name}", "{stat}"]),
    ("buffRemove", "battle.buff_ends", &["{name}", "{stat}"]),
    ("actionFailure", "battle.unaffected", &["{name}"]),
    ("obtainExp", "spoils.experience_told", &["{count}", "EXP"]),
    ("obtainItem", "spoils.drop_told_one", &["{item}"]),
    ("levelUp", "spoils.level_up", &["{name}", "LEVEL", "{level}"]),
    ("obtainGold", "spoils.gold_told", &["{gold}"]),
];

pub fn write(job: &mut Job) {
    job.place = "data/System.json".into();
    let (system, mut top) = (&job.project.system, Row::default());
    let title = plain(job, system["gameTitle"].text());
    let language = language(system);
    top.text(
        "id",
        &Namespace::default().claim(&title.to_lowercase(), "imported").replace('_', "-"),
    );
    top.set("title", quoted(&title)).text("start", &start(job)).text("language", &language);
    let entries = ["items", "skills", "equipment", "status", "order", "save"];
    let listed =
        entries.into_iter().zip(system["menuCommands"].list()).filter(|(_, listed)| listed.on());
    if system["menuCommands"].list().iter().any(|listed| !listed.on()) {
        top.set(
            "menu",
            list(listed.map(|(entry, _)| entry).chain(["log", "settings", "quit"]).map(quoted)),
        );
    }
    let (mut screen, mut field, (width, height)) =
        (Row::default(), Row::default(), job.project.screen());
    screen.set("width", width).set("height", height).set("tile", job.project.tile_size());
    field.set("followers", system["optFollowers"].on()).set("reach_over_fences", true);
    let tables = [
        ("screen", screen),
        ("field", field),
        ("party", party(job)),
        ("theme", theme(job)),
        ("title_screen", title_screen(job)),
    ];
    let tables: String = tables.iter().map(|(name, row)| row.under(name)).collect();
    let text = format!(
        "{}\n{tables}[battle]\n{}\n# RPG Maker's rules.\n{BATTLE_RULES}",
        top.lines(),
        battle(job).lines()
    );
    job.files.insert("game.toml".into(), text);
    job.files.insert(format!("lang/{language}/terms.toml"), wording(job));
    new_game(job);
}

/// Many projects keep the editor's Japanese locale after their terms have been rewritten.
fn language(system: &Value) -> String {
    let locale: String =
        system["locale"].text().chars().take_while(char::is_ascii_lowercase).take(3).collect();
    let is_plain = system["terms"]["commands"].list().iter().all(|term| term.text().is_ascii());
    if locale.len() < 2 || locale == "ja" && is_plain { "en".into() } else { locale }
}

fn start(job: &mut Job) -> String {
    let (system, number) = (&job.project.system, job.project.system["startMapId"].int());
    if let Some(map) = job.names.id(Table::MapInfos, number) {
        return format!("{map},{}", job.cell(number, &system["startX"], &system["startY"]));
    }
    job.note(
        Topic::Untidy,
        format!("starts on map {number}, which was not imported, so the first map is taken"),
    );
    job.names.all(Table::MapInfos).next().map(|(_, map)| map.to_owned()).unwrap_or_default()
}

fn party(job: &mut Job) -> Row {
    let (system, mut row, mut heroes) = (&job.project.system, Row::default(), Vec::new());
    for hero in system["partyMembers"]
        .list()
        .iter()
        .filter_map(|number| job.id(Table::Actors, number.int()))
    {
        heroes.extend(Some(quoted(hero)).filter(|hero| !heroes.contains(hero)));
    }
    row.set("heroes", list(heroes))
        .set("fighters", 4)
        .set("steps_per_round", 20)
        .set("inn_revives", true);
    row.unless("poison_kills", system["optSlipDeath"].on(), false).unless(
        "floors_kill",
        system["optFloorDeath"].on(),
        false,
    );
    row
}

fn battle(job: &mut Job) -> Row {
    let (system, mut row) = (&job.project.system, Row::default());
    if system["battleSystem"].on() {
        job.note(
            Topic::Different,
            "time-progress battles are fought in turns, so check their balance with `yusha sim`",
        );
    }
    row.text("view", if system["optSideView"].on() { "side" } else { "front" });
    row.id("music", job.audio_if_any("bgm", &system["battleBgm"]));
    row.text("victory", &job.audio_or_silence("me", &system["victoryMe"]));
    row.set("show_tp", system["optDisplayTp"].on())
        .id("unarmed_element", job.find(Table::Elements, 1));
    // In RPG Maker the fallen gain experience like anyone else.
    row.set("fallen_experience", 100).unless(
        "reserve_experience",
        if system["optExtraExp"].on() { 100 } else { 0 },
        0,
    );
    row
}

fn theme(job: &mut Job) -> Row {
    let (system, mut row, mut sounds) = (&job.project.system, Row::default(), Row::default());
    if job.source("system", "Window").is_some() {
        row.text("window", &job.window(&system["windowTone"]));
    }
    let (width, height) = job.project.screen();
    let scale = (width / 320).min(height / 240).max(1);
    row.set("message_lines", 4).set("face_size", (job.face_size() / scale).clamp(16, 144));
    for (index, stock) in
        SOUNDS.into_iter().filter(|&(index, _)| system["sounds"][index].is_object())
    {
        sounds.id(stock, job.audio_if_any("se", &system["sounds"][index]));
    }
    row.table("sounds", &sounds);
    row
}

fn title_screen(job: &mut Job) -> Row {
    let (system, mut row) = (&job.project.system, Row::default());
    let names = ["title1Name", "title2Name"].map(|key| system[key].text());
    match job.title_picture(names[0], names[1]) {
        Some(picture) => {
            row.text("picture", &picture).set("lettering", system["optDrawTitle"].on())
        }
        None if names == ["", ""] => row.set("picture", "\"\""),
        None => &mut row,
    };
    row.id("music", job.audio_if_any("bgm", &system["titleBgm"]));
    if let Some(source) =
        job.has_picture("system", "GameOver").then(|| job.source("system", "GameOver")).flatten()
    {
        job.make("art/pictures/game_over.png".into(), Recipe::Copy(source));
    }
    row
}

fn wording(job: &Job) -> String {
    let (system, terms) = (&job.project.system, &job.project.system["terms"]);
    let words = |term: &Value| plain(job, &term.text().replace(['{', '}'], ""));
    let gold = format!("{{count}} {}", words(&system["currencyUnit"]));
    let mut all =
        vec![("common.gold", gold.trim().to_owned()), ("battle.tp", words(&terms["basic"][7]))];
    all.extend(COMMANDS.map(|(index, key)| (key, words(&terms["commands"][index]))));
    all.extend(MESSAGES.map(|(term, key, names)| {
        // The currency comes with the amount.
        let message =
            words(&terms["messages"][term].text().replace("\\G", "").replace("\\g", "").into());
        let name = |name: &str| match name {
            "EXP" => words(&terms["basic"][8]),
            "LEVEL" => words(&terms["basic"][0]),
            _ => name.to_owned(),
        };
        (
            key,
            (1..).zip(names).fold(message, |text, (number, one)| {
                text.replace(&format!("%{number}"), &name(one))
            }),
        )
    }));
    let mut tables: BTreeMap<&str, Row> = BTreeMap::new();
    for ((table, key), text) in
        all.iter().filter_map(|(key, text)| Some((key.split_once('.')?, text)))
    {
        tables.entry(table).or_default().text(key, text);
    }
    tables
        .iter()
        .filter(|(_, row)| !row.lines().is_empty())
        .map(|(name, row)| row.under(name))
        .collect()
}

fn new_game(job: &mut Job) {
    let system = &job.project.system;
    let hides = system["optTransparent"].on().then(|| "hide hero".to_owned());
    let jingle = job
        .audio_if_any("me", &system["gameoverMe"])
        .map(|jingle| format!("replace jingle game_over with {jingle}"));
    let lines: String =
        hides.into_iter().chain(jingle).map(|line| format!("      {line}\n")).collect();
    if !lines.is_empty() {
        job.append(
            "scripts/new_game.yusha",
            &format!("event new_game\n  on enter\n    once\n{lines}"),
        );
    }
}
