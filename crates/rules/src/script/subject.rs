//! Who a script's subject is, and what it can ask about them.

use yusha_data::party::Gauge;
use yusha_data::script::{Expr, Fact, Subject};
use yusha_data::{Art, Id};

use super::Eval;
use crate::Value;
use crate::battle::{FighterId, Origin};
use crate::party::{Body, Member, MemberId, Who};

impl Eval<'_> {
    /// The heroes who are meant.
    pub(super) fn members(&self, subject: &Subject) -> Vec<MemberId> {
        let order = self.state.story.party.order();
        match subject {
            Subject::Party => order.to_vec(),
            Subject::Hero(hero) => vec![(*hero).into()],
            Subject::Member(nth) => {
                Vec::from_iter(self.place(nth).and_then(|at| order.get(at).copied()))
            }
            Subject::Enemies | Subject::Enemy(_) => Vec::new(),
        }
    }

    /// The fighters who are meant, in a battle. An enemy named by its place may be hidden.
    pub(super) fn fighters(&self, subject: &Subject) -> Vec<FighterId> {
        let Some(battle) = self.state.battle() else { return Vec::new() };
        match subject {
            Subject::Enemies => battle.enemies().collect(),
            Subject::Enemy(nth) => {
                let place = self.place(nth).and_then(|at| u8::try_from(at).ok());
                Vec::from_iter(place.and_then(|place| battle.find(Origin::Troop(place))))
            }
            _ => {
                let fighters = self
                    .members(subject)
                    .into_iter()
                    .filter_map(|id| battle.find(Origin::Party(id)));
                fighters.filter(|&hero| battle.heroes().contains(hero)).collect()
            }
        }
    }

    /// A place counted from 1, as an index.
    fn place(&self, nth: &Expr) -> Option<usize> {
        usize::try_from(self.number(nth)).ok()?.checked_sub(1)
    }

    /// Each of those meant as they are now, which in a battle is as the battle has them.
    fn bodies(&self, subject: &Subject) -> Vec<&Body> {
        let (party, battle) = (&self.state.story.party, self.state.battle());
        let fighting = |subject: &Subject| {
            let fighters = self.fighters(subject).into_iter();
            fighters.filter_map(move |fighter| Some(battle?.fighter(fighter).body()))
        };
        if matches!(subject, Subject::Enemies | Subject::Enemy(_)) {
            return fighting(subject).collect();
        }
        let body = |member| {
            let fighter = battle.and_then(|battle| {
                let hero = battle
                    .find(Origin::Party(member))
                    .filter(|&hero| battle.heroes().contains(hero));
                Some(battle.fighter(hero?).body())
            });
            fighter.unwrap_or(party.member(member).body())
        };
        self.members(subject).into_iter().map(body).collect()
    }

    /// Of several, numbers are summed, the level is the highest, a test passes if it does for any,
    /// and the name is the first one's.
    pub(super) fn fact(&self, subject: &Subject, fact: Fact) -> Value {
        let (game, party) = (self.game, &self.state.story.party);
        let (ids, bodies) = (self.members(subject), self.bodies(subject));
        let mut members = ids.iter().map(|&id| party.member(id));
        let sum = |of: &dyn Fn(&Body) -> i32| {
            bodies.iter().map(|body| of(body)).fold(0, i32::saturating_add)
        };
        let any = |holds: &dyn Fn(&Body) -> bool| i32::from(bodies.iter().any(|body| holds(body)));
        Value::Number(match fact {
            Fact::Name => {
                let name = match (members.next(), bodies.first().map(|body| body.who())) {
                    (Some(member), _) => member.name(game),
                    (None, Some(Who::Enemy(enemy))) => &game.enemies[enemy].name,
                    _ => "",
                };
                return Value::Text(name.into());
            }
            Fact::Level => bodies.iter().map(|body| body.level()).max().unwrap_or(0),
            Fact::Exp => members.map(Member::experience).fold(0, i32::saturating_add),
            Fact::Hp => sum(&Body::hp),
            Fact::Mp => sum(&Body::mp),
            Fact::Tp => sum(&|body| body.gauge(Gauge::Tp)),
            Fact::HpPercent => {
                crate::party::percent(sum(&Body::hp), sum(&|body| body.maximum(Gauge::Hp)))
            }
            Fact::Stat(stat) => sum(&|body| body.stat(stat)),
            Fact::Alive => any(&|body| !body.is_fallen()),
            Fact::Place => {
                let place = party.order().iter().position(|member| ids.first() == Some(member));
                place.map_or(0, |index| index as i32 + 1)
            }
            Fact::InParty => ids.iter().any(|&id| party.has(id)).into(),
            Fact::Knows(skill) => members.any(|member| member.knows(game, skill)).into(),
            Fact::Wears(item) => any(&|body| body.slot_of(game, item).is_some()),
            Fact::Has(state) => any(&|body| body.has_state(state)),
            Fact::Is(class) => members.any(|member| member.class() == class).into(),
        })
    }

    pub(super) fn face(&self, subject: &Subject) -> Option<Id<Art>> {
        self.state.story.party.member(*self.members(subject).first()?).look(self.game).face
    }
}
