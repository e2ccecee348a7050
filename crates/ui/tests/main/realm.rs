//! A small game with a little of everything that the party's and the town's screens show.

use std::sync::Arc;

use yusha_data::{Button, GameData};
use yusha_rules::battle::{BattleCommand, Tactic};
use yusha_rules::{Command, World};
use yusha_ui::{Memory, Storage};

use crate::player::{Player, load, transcript};

/// The heroes, in the order that they set out.
const HEROES: [&str; 8] = ["rin", "bram", "mira", "sela", "odo", "wick", "pip", "tam"];

/// Where a text differs by language, it is written «English|日本語».
const TABLES: &str = r#"
[stats]
max_hp = { name = "«Max HP|最大HP»", short = "HP" }
max_mp = { name = "«Max MP|最大MP»", short = "MP" }
attack = { name = "«Attack|攻撃力»", short = "«Atk|攻»" }
defense = { name = "«Defense|守備力»", short = "«Def|守»" }
magic = { name = "«Magic|魔力»", short = "«Mag|魔»" }
spirit = { name = "«Spirit|精神»", short = "«Spi|精»" }
speed = { name = "«Speed|素早さ»", short = "«Spd|速»" }
luck = { name = "«Luck|運»", short = "«Lck|運»" }
[slots]
weapon = { name = "«Weapon|武器»" }
shield = { name = "«Shield|盾»" }
head = { name = "«Head|頭»" }
body = { name = "«Body|体»" }
accessory = { name = "«Accessory|装飾品»" }
[elements]
fire = { name = "«Fire|炎»" }
ice = { name = "«Ice|氷»" }
[gear_types]
blade = {}
[states]
fallen = { name = "«Fallen|戦闘不能»" }
poison = { name = "«Poison|毒»", lingers = true }
[classes.fighter]
open = true
name = "«Fighter|戦士»"
description = "«Hits hard, and can wield any blade.|力が強く、どんな剣でも使いこなす。»"
traits = { equip = ["blade"] }
stats = { max_hp = "30 + 20 * level", max_mp = "2 * level", attack = "10 + 3 * level", defense = "6 + 2 * level", magic = 4, spirit = 6, speed = "8 + level", luck = 7 }
[classes.mage]
open = true
name = "«Mage|魔法使い»"
description = "«Frail, but full of spells.|打たれ弱いが、呪文が得意。»"
skills = ["mend", "tide", "flame", "homeward"]
traits = { elements = { fire = 50, ice = 150 } }
stats = { max_hp = "20 + 8 * level", max_mp = "10 + 6 * level", attack = 6, defense = 5, magic = "9 + 3 * level", spirit = 14, speed = 12, luck = 11 }
[heroes]
rin = { name = "«Rin|リン»", class = "fighter", level = 5, sprite = "hero", gear = ["sword", "lid", "tunic"], skills = ["mend"], stays = true, description = "«The lamplighter's apprentice.|灯台守の見習い。»" }
bram = { name = "«Bram|ブラム»", class = "fighter", level = 6, sprite = "warrior", gear = ["tunic"] }
mira = { name = "«Mira|ミラ»", class = "mage", level = 4, sprite = "mage", gear = ["tunic"] }
sela = { name = "«Sela|セラ»", class = "mage", level = 4, sprite = "cleric" }
odo = { name = "«Odo|オド»", class = "fighter", level = 60, sprite = "monk" }
wick = { name = "«Bartholomew|バーソロミュー»", class = "mage", level = 99, sprite = "thief" }
pip = { name = "«Pip|ピップ»", class = "fighter", sprite = "elder" }
tam = { name = "«Tam|タム»", class = "mage", sprite = "sailor" }
new_fighter = { name = "«Fighter|戦士»", class = "fighter", sprite = "warrior", recruit = true }
new_mage = { name = "«Mage|魔法使い»", class = "mage", sprite = "cleric", recruit = true }
[skills]
mend = { name = "«Mend|ヒール»", icon = "heal", mp = 3, effects = [{ hp = 25 }], description = "«Restores 25 HP to one ally.|味方1人のHPを25回復する。»" }
tide = { name = "«High Tide|いやしの波»", icon = "heal", mp = 8, target = "all_allies", effects = [{ hp = 10 }] }
flame = { name = "«Flame|ファイア»", icon = "fire", mp = 4, damage = 20, element = "fire" }
homeward = { name = "«Homeward|リターン»", icon = "wing", mp = 2, effects = [{ return = true }] }
[items]
sword = { name = "«Old Sword|古びた剣»", price = 20, slot = "weapon", type = "blade", stats = { attack = 4 } }
claymore = { name = "«Claymore|クレイモア»", icon = "sword", price = 300, slot = "weapon", type = "blade", blocks = ["shield"], stats = { attack = 15, speed = -2 }, description = "«It takes both hands.|両手で持つ大きな剣。»" }
dagger = { name = "«Gutting Knife|出刃包丁»", price = 40, slot = "weapon", stats = { attack = 3, luck = 1 } }
lid = { name = "«Pot Lid|なべのふた»", icon = "shield", price = 10, slot = "shield", stats = { defense = 3 } }
tunic = { name = "«Tunic|布の服»", icon = "robe", price = 10, slot = "body", stats = { defense = 2 } }
armor = { name = "«Scale Coat|うろこの鎧»", price = 2400, slot = "body", stats = { defense = 12 } }
herb = { name = "«Herb|薬草»", price = 8, effects = [{ hp = 30 }], description = "«Restores 30 HP.|HPを30回復する。»" }
ether = { name = "«Ether|魔法の水»", price = 60, effects = [{ mp = 20 }] }
antidote = { name = "«Antidote|毒消し草»", icon = "poison", price = 6, effects = [{ cure = "poison" }] }
feather = { name = "«Gull Feather|カモメの羽»", price = 80, effects = [{ revive = 50 }] }
bomb = { name = "«Bomb|爆弾»", price = 40, target = "all_enemies", damage = 25 }
letter = { name = "«Sealed letter|封をした手紙»", key = true }
[shops.general]
name = "«Salt & Sundries|しおかぜ商店»"
goods = ["herb", "ether", "antidote", "sword", "claymore", "dagger", "lid", "armor"]
[enemies]
slime = { name = "«Slime|スライム»", stats = { max_hp = 1, attack = 2, speed = 1 }, experience = 2, gold = 4, drops = [{ item = "herb", chance = 0 }], traits = { elements = { fire = 150, ice = 50 } }, description = "«Mostly water and good intentions.|体のほとんどは水でできている。»" }
wolf = { name = "«Wolf|オオカミ»", stats = { max_hp = 99 } }
golem = { name = "«Golem|ゴーレム»", stats = { max_hp = 99 } }
decoy = { stats = { max_hp = 1 }, bestiary = false }
[troops]
slimes = { enemies = ["slime", "slime"] }
wolves = { enemies = ["wolf", "wolf"] }
[album]
lighthouse_dark = { name = "«The dark tower|消えた灯台»", group = "«Story|物語»", caption = "«The night that the flame was stolen.|炎が盗まれた夜。»" }
lighthouse_lit = { name = "«Homecoming|帰ってきた光»", group = "«Story|物語»" }
title = { name = "«The cape|岬»", group = "«Places|風景»" }
"#;

/// How the game is set up.
#[derive(Clone, Copy)]
pub struct Realm<'a> {
    pub language: &'a str,
    /// How many heroes set out. The next one waits at the tavern.
    pub heroes: usize,
    /// More of `game.toml`.
    pub manifest: &'a str,
    /// What happens as the game begins.
    pub opening: &'a str,
    /// The map's events.
    pub events: &'a str,
    /// More files, each opened by `=== path`.
    pub files: &'a str,
}

/// Three heroes, of whom the first is hurt and the third is poisoned.
pub const REALM: Realm = Realm {
    language: "en",
    heroes: 3,
    manifest: "",
    events: "",
    files: "",
    opening: "hurt rin 70 hp\nhurt mira 40 hp\ninflict poison on mira",
};

impl Realm<'_> {
    pub fn game(self) -> Arc<GameData> {
        let Self { language, heroes, manifest, opening, events, files } = self;
        let row = |y| if y == 6 { "..........S.........\n" } else { "....................\n" };
        let rows: String = (0..15).map(row).collect();
        let opening: String = opening.lines().map(|line| format!("  {line}\n")).collect();
        let (party, waiting) = (&HEROES[..heroes], &HEROES[heroes..(heroes + 1).min(8)]);
        let files = format!(
            "{files}=== maps/here.map\n[legend]\n. = grass\nS = grass @start\n[layer]\n{rows}\
             === maps/here.yusha\nname \"«Windy Meadow|風の草原»\"\non enter\n  heal party\n{opening}{events}\n\
             === data/tables.toml\n{TABLES}\
             === game.toml\nid = \"test\"\ntitle = \"Test\"\nstart = \"here\"\nlanguage = \"{language}\"\n{manifest}\n\
             [party]\nheroes = {party:?}\nwaiting = {waiting:?}\ngold = 500\nfighters = 4\nclass_level = 5\nsize = {}\n\
             items = {{ bomb = 1, herb = 2, feather = 1, antidote = 12, claymore = 1, dagger = 2, letter = 1 }}\n",
            heroes.max(4)
        );
        let pick = |(index, part): (usize, &str)| match part.split_once('|') {
            Some((en, ja)) if index % 2 == 1 => if language == "ja" { ja } else { en }.to_owned(),
            _ => part.to_owned(),
        };
        load(&files.split(['«', '»']).enumerate().map(pick).collect::<String>())
    }

    /// A player a moment into the game.
    pub fn start(self) -> Player {
        let mut player = Player::start(&self.game(), self.language);
        player.wait(10);
        player
    }

    /// A player who has loaded a save in which two slimes have been beaten.
    pub fn after_a_battle(self) -> Player {
        let game = Realm { opening: "if not fought\n  set fought\n  battle slimes", ..self }.game();
        let mut world = World::new(game.clone(), 1, &mut Vec::new());
        while !world.can_open_menu() {
            let auto = Command::Battle(BattleCommand::Auto(Tactic::Careful));
            let commands = [auto, Command::RunOn, Command::Next];
            assert!(commands.iter().any(|command| world.apply(command, &mut Vec::new()).is_ok()));
        }
        let mut storage = Memory::default();
        storage.write("slot1.save", &world.save(0).unwrap().to_bytes()).unwrap();
        let mut player = Player::at_title(&game, self.language, storage);
        player.pick(1).pick(0).wait(10);
        player
    }

    /// A player who has opened the entry of the menu with this index.
    pub fn menu(self, entry: usize) -> Player {
        let mut player = self.start();
        player.press(Button::Cancel).pick(entry).wait(10);
        player
    }

    /// The last screen that text mode prints after these answers, which commas separate, with
    /// whatever it told on the way there.
    pub fn last_said(self, answers: &str) -> String {
        let input: String =
            answers.split_terminator(", ").map(|line| format!("{line}\n")).collect();
        let said = transcript(&self.game(), &input);
        said.rsplit("> \n").nth(1).unwrap().to_owned()
    }
}

/// Asserts that each of these lines was said.
#[track_caller]
pub fn assert_lines(said: &str, lines: &[&str]) {
    for line in lines {
        assert!(said.lines().any(|was| was == *line), "no line `{line}` in:\n{said}");
    }
}
