//! What things were called when the game was saved, for telling the player which of them are gone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yusha_data::{GameData, Id, Kind, Table};

use crate::Story;

/// Names by kind and id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Names(BTreeMap<String, BTreeMap<String, String>>);

impl Names {
    /// The names of all that the party is, has and knows.
    pub fn of(game: &GameData, story: &Story) -> Self {
        let (mut names, party) = (Self::default(), &story.party);
        for &id in party.order().iter().chain(party.waiting()) {
            let (member, body) = (party.member(id), party.member(id).body());
            names.note(&game.heroes, [member.hero()], |_| member.name(game));
            names.note(&game.classes, [member.class()], |class| &class.name);
            names.note(&game.skills, member.skills(game), |skill| &skill.name);
            names.note(&game.states, body.states(), |state| &state.name);
            names.note(&game.items, body.outfit.into_iter().flatten(), |item| &item.name);
        }
        names.note(&game.items, party.bag().kinds(), |item| &item.name);
        names.note(&game.enemies, party.bestiary.keys().copied(), |enemy| &enemy.name);
        names.note(&game.album, story.album.iter().copied(), |picture| &picture.name);
        names
    }

    fn note<'a, T: Kind>(
        &mut self,
        table: &'a Table<T>,
        ids: impl IntoIterator<Item = Id<T>>,
        name: impl Fn(&'a T) -> &'a str,
    ) {
        for id in ids {
            let of_kind = self.0.entry(T::NAME.to_owned()).or_default();
            of_kind.insert(table.key(id).to_owned(), name(&table[id]).to_owned());
        }
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&str> {
        self.0.get(kind)?.get(id).map(String::as_str)
    }
}
