//! Games whose scripts, tables or translations are damaged.

use std::sync::Arc;

use yusha_data::GameData;
use yusha_data::script::reference::Home;
use yusha_tools::{check, translate};
use yusha_ui::Options;

use crate::case::{Case, Tree};
use crate::player;
use crate::seeds::Seeds;
use crate::text::{self, indented};

/// What may stand for a number in a script.
const VALUES: &str = "coins;gold;hero.x;elder.y;me.region;party.size;party.hp;mira.level;count(herb);\
    room(herb);map.width;enemy(@).hp;member(@).mp;random(@, @);region(@, @);tag(@, @);double(@);\
    event_at(@, @);distance(hero, event(@));scores[@];@ + @;@ - @;@ * @;@ / @;@ % @;-(@);abs(@)";

const FORMULAS: &str = "a.attack;b.defense;a.hp;b.max_hp;a.level;b.luck;a.hit;a.has(poison);round;\
    allies;party_level;flag(storm);number(coins);random();random(@);@ + @;@ - @;@ * @;@ / @;@ % @;\
    @ ^ @;(@ < @);(@ == @);(@ and @);(not @);-@;(@);min(@, @);max(@, @);clamp(@, @, @);if(@, @, @);\
    floor(@);ceil(@);round(@);abs(@);sqrt(@);log(@);exp(@)";

const CURVES: &str = "level;level;@ + @;@ - @;@ * @;@ / @;@ ^ @;-@;exp(@);log(@);clamp(@, @, @)";

const PLURALS: &str = "n;n;@ % @;@ / @;@ - @;@ * @;@ + @;(@ == @);(@ > @);@ && @;!@;(@ ? @ : @)";

pub fn scripts(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let is_invented = !case.one_in(3);
    let mut tree = if is_invented { seeds.workshop.clone() } else { seeds.any_tree(case) };
    if is_invented {
        let events = invent_events(seeds, case);
        tree.get_mut("maps/village.yusha")?.extend(events.bytes());
    }
    if !is_invented || case.one_in(3) {
        damage_one(seeds, case, &mut tree, ".yusha");
    }
    use_game(case, tree, None).map(drop)
}

pub fn formulas(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let mut tree = seeds.workshop.clone();
    if case.one_in(4) {
        return minigames(seeds, case, tree);
    }
    for path in ["game.toml", "data/tables.toml"] {
        // The workshop's formulas, and nothing else, are in single quotes.
        let text = String::from_utf8(tree[path].clone()).ok()?;
        let parts = (0..).zip(text.split('\'')).map(|(index, part)| match index % 2 {
            1 if case.one_in(6) => {
                let formula = grow(case, if part.contains("a.") { FORMULAS } else { CURVES }, 4);
                if case.one_in(4) {
                    text::damage(case, &formula, &[part.into()], 2)
                } else {
                    formula
                }
            }
            0 => text::strain(case, part, 50),
            _ => part.to_owned(),
        });
        tree.insert(path.into(), parts.collect::<Vec<_>>().join("'").into_bytes());
    }
    if case.one_in(3) {
        damage_one(seeds, case, &mut tree, ".toml");
    }
    use_game(case, tree, None).map(drop)
}

fn minigames(seeds: &Seeds, case: &mut Case, mut tree: Tree) -> Option<()> {
    let (path, bytes) = case.any(seeds.stock.iter().filter(|it| it.0.starts_with("minigames/")))?;
    let text = String::from_utf8_lossy(bytes).into_owned();
    tree.insert(path.clone(), text::damage(case, &text, std::slice::from_ref(&text), 6).into());
    let game = case.load(&mut tree)?;
    let is_damaged =
        |&id: &_| path.contains(game.minigames.key(id).split('.').next().unwrap_or(""));
    let minigame = Some(case.any(game.minigames.ids().filter(is_damaged))?);
    let options = Options { seed: case.number, minigame, ..Options::default() };
    player::mash(case, &mut player::start(&game, options), 200, 20);
    Some(())
}

pub fn translations(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let mut tree = seeds.any_tree(case);
    let mut po = match tree.get("lang/ja.po") {
        Some(po) => String::from_utf8_lossy(po).into_owned(),
        None => translated(case, &translate::update(&*case.load(&mut tree)?, "ru").text),
    };
    if let Some((before, rest)) = po.split_once("plural=").filter(|_| case.one_in(2)) {
        po = format!("{before}plural={};{}", grow(case, PLURALS, 4), rest.split_once(';')?.1);
    }
    let (mut po, others) = (po.into_bytes(), seeds.texts(case, ".po"));
    text::damage_file(case, &mut po, &others, 8);
    tree.insert("lang/ru.po".into(), po);
    let game = use_game(case, tree, Some("ru"))?;
    std::hint::black_box(translate::update(&game, "ru"));
    Some(())
}

/// A PO file in which each text is its own translation, more or less.
fn translated(case: &mut Case, po: &str) -> String {
    let mut original = "";
    let mut line_for = |line| match str::split_once(line, ' ') {
        Some(("msgid", text)) => {
            original = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or("");
            line.to_owned()
        }
        Some((key, "\"\"")) if key.starts_with("msgstr") && case.one_in(6) => {
            format!("{key} {:?}", text::damage(case, original, &[po.into()], 2))
        }
        Some((key, "\"\"")) if key.starts_with("msgstr") => format!("{key} \"{original}\""),
        _ => line.to_owned(),
    };
    po.lines().map(|line| line_for(line) + "\n").collect()
}

/// Damages one of the files whose names end so.
pub fn damage_one(seeds: &Seeds, case: &mut Case, tree: &mut Tree, ending: &str) {
    let others = seeds.texts(case, ending);
    if let Some((_, bytes)) = case.any(tree.iter_mut().filter(|(path, _)| path.ends_with(ending))) {
        text::damage_file(case, bytes, &others, 8);
    }
}

/// Loads a game, plays it, and now and then checks it.
pub fn use_game(case: &mut Case, mut tree: Tree, language: Option<&str>) -> Option<Arc<GameData>> {
    let game = case.load(&mut tree)?;
    player::exercise(case, &game, language);
    if case.one_in(25) {
        for problem in check::run(case.files(&tree), || ()) {
            problem.render(true);
        }
    }
    Some(game)
}

/// An expression from forms that `;` parts, in which `@` is a further expression.
fn grow(case: &mut Case, forms: &str, depth: usize) -> String {
    if depth == 0 || case.one_in(4) {
        return text::edge(case).to_owned();
    }
    let mut parts = case.any(forms.split(';')).unwrap_or_default().split('@');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + &grow(case, forms, depth - 1) + part)
}

/// Events that are pieced together from the reference's examples, with other numbers.
fn invent_events(seeds: &Seeds, case: &mut Case) -> String {
    let lines = |case: &mut Case, home, most, indent| -> String {
        let examples = seeds.reference.iter().filter(|entry| entry.home == home);
        let examples: Vec<&str> = examples.map(|entry| entry.example).collect();
        let one = |_| {
            let example = *case.pick(&examples);
            let text = match case.below(4) {
                0 => example.replacen(char::is_numeric, &grow(case, VALUES, 2), 1),
                _ => text::strain(case, example, 2),
            };
            indented(&text, indent)
        };
        (0..most).map(one).collect()
    };
    let mut text = lines(case, Home::File, 2, 0);
    let triggers = ["enter", "parallel", "auto", "talk", "touch", "enter"];
    for (x, trigger) in [2, 3].map(|x| (x, case.pick(&triggers))) {
        text +=
            &format!("event made_{x} at {x},4\n  sprite boy\n{}", lines(case, Home::Event, 1, 2));
        text += &format!("  on {trigger}\n{}", lines(case, Home::Script, 8, 4));
    }
    text + "troop slimes\n  on round\n" + &lines(case, Home::Script, 4, 4)
}
