//! The party outside battle: its heroes, its bag and the towns that serve it.

mod gear;
mod growth;
mod items;
mod properties;
mod towns;

use std::sync::Arc;

use yusha_data::party::{Gauge, Item};
use yusha_data::{GameData, Id};
use yusha_rules::Rng;
use yusha_rules::party::*;
use yusha_rules::town::{Visit, VisitCommand};

/// Beside the rig's own rows, which have `rin`, `mira`, `herb`, `letter` and `poison`.
const ROWS: &str = r#"=== data/party.toml
[stats]
luck = { max = 20 }

[gear_types]
blade = {}

[classes.knight]
stats = { max_hp = "40 + 10 * level", attack = { 1 = 10, 11 = 30 }, speed = [5, 7, 8], luck = 15 }
skills = { cry = 3 }
traits = { equip = ["blade"] }
experience = "10 * (level - 1)"

[classes.monk]
stats = { max_hp = 30, max_mp = 10 }
skills = ["mend"]

[heroes]
ann = { class = "knight", gear = ["sword", "shield"], stays = true }
bob = { class = "monk" }
novice = { class = "monk", gear = ["shield"], recruit = true }

[skills]
cry = {}
mend = { mp = 4, heal = 20, variance = 0 }

[states]
venom = { lingers = true, traits = { hp_regen = -10 } }
daze = { steps = 3 }

[items]
potion = { price = 10, stack = 3, effects = [{ hp = 30 }] }
remedy = { price = 4, effects = [{ cure = "venom" }] }
feather = { price = 50, effects = [{ revive = 50 }] }
seed = { effects = [{ grow = "attack", by = 3 }] }
clover = { effects = [{ grow = "luck", by = 10 }] }
crest = { key = true, price = 99 }
sword = { price = 40, slot = "weapon", type = "blade", stats = { attack = 5 } }
claymore = { price = 90, slot = "weapon", type = "blade", blocks = ["shield"], stats = { attack = 12 } }
shield = { price = 21, stack = 2, slot = "shield", stats = { defense = 4 } }
girdle = { price = 30, slot = "accessory", stats = { max_hp = 25 } }
jinx = { slot = "head", stats = { luck = -8 } }
shackle = { slot = "body", traits = { locked_slots = ["body"] } }

[shops]
store = { goods = ["potion", "shield", "claymore", "girdle", { item = "feather", price = 70 }] }
"#;

/// Ann the knight and Bob the monk, in a game with these lines under `[party]`.
struct Camp {
    game: Arc<GameData>,
    party: Party,
}

impl Camp {
    #[track_caller]
    fn new(lines: &str) -> Self {
        let manifest = format!("=== game.toml\n[party]\nheroes = ['ann', 'bob']\n{lines}\n");
        let game = crate::rig::game(&crate::rig::files("S.", &format!("{ROWS}{manifest}")));
        Self { party: Party::new(&game), game }
    }

    fn hero(&self, key: &str) -> MemberId {
        self.game.heroes.find(key).unwrap().into()
    }

    fn item(&self, key: &str) -> Id<Item> {
        self.game.items.find(key).unwrap()
    }

    fn body(&self, hero: &str) -> &Body {
        self.party.member(self.hero(hero)).body()
    }

    fn stat(&self, hero: &str, stat: &str) -> i32 {
        self.body(hero).stat(self.game.stats.find(stat).unwrap())
    }

    fn view(&self) -> View<'_> {
        View { game: &self.game, party: &self.party, facts: &() }
    }

    /// Such as `2 potion, 1 sword`.
    fn bag(&self) -> String {
        let rows = self.party.bag().items().iter();
        let rows = rows.map(|&(item, count)| format!("{count} {}", self.game.items.key(item)));
        rows.collect::<Vec<_>>().join(", ")
    }

    fn wound(&mut self, hero: &str, by: i32) {
        self.party.change_gauge(&self.game, self.hero(hero), Gauge::Hp, -by, true);
    }

    fn afflict(&mut self, hero: &str, state: &str) {
        self.party.add_state(&self.game, self.hero(hero), self.game.states.find(state).unwrap());
    }

    /// Gives a command, and checks that a refusal changes nothing.
    fn apply(&mut self, command: PartyCommand) -> Result<(), Reason> {
        let (before, rng) = (self.party.clone(), &mut Rng::new(0, 0));
        let result = self.party.apply(&self.game, &(), rng, Surroundings::default(), command);
        assert!(result.is_ok() || self.party == before);
        result.map(drop)
    }

    fn visit(&mut self, visit: Visit, command: VisitCommand) -> Result<(), Reason> {
        let before = self.party.clone();
        let result = visit.apply(&self.game, &mut self.party, &(), &command);
        assert!(result.is_ok() || self.party == before);
        result.map(drop)
    }

    fn use_on(&mut self, item: &str, hero: &str) -> Result<(), Reason> {
        self.apply(PartyCommand::UseItem { item: self.item(item), target: Some(self.hero(hero)) })
    }

    /// An empty `item` empties the slot.
    fn equip(&mut self, hero: &str, slot: &str, item: &str) -> Result<(), Reason> {
        let (slot, item) = (self.game.slots.find(slot).unwrap(), self.game.items.find(item));
        self.apply(PartyCommand::Equip { member: self.hero(hero), slot, item })
    }

    fn set_level(&mut self, hero: &str, level: i32) {
        self.party.set_level(&self.game, self.hero(hero), level, &mut Vec::new());
    }

    /// Saves the party and loads it, which must change nothing.
    fn reload(&mut self) {
        let (loaded, gone) = SavedParty::new(&self.game, &self.party).load(&self.game);
        assert!(gone.is_empty());
        assert_eq!(loaded, self.party);
        self.party = loaded;
    }
}
