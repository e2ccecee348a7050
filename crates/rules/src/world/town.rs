//! Shops, inns, churches and the tavern inside the world.

use yusha_data::GameData;
use yusha_data::script::SceneOp;

use crate::Refusal;
use crate::state::{Cx, Scene, State};
use crate::town::{Church, Counter, Inn, Progress, Tavern, Visit, VisitCommand};

impl State {
    /// Opens what a script asks for. `price` is an inn's.
    pub(crate) fn begin_visit(&mut self, scene: &SceneOp, price: i32) {
        self.scene = Scene::Visit(match *scene {
            SceneOp::Shop(shop) => Visit::Shop(Counter { shop }),
            SceneOp::Inn(_) => Visit::Inn(Inn { price: price.max(0) as u32 }),
            SceneOp::Church => {
                self.story.church = Some(self.location());
                Visit::Church(Church)
            }
            _ => Visit::Tavern(Tavern),
        });
    }

    pub(super) fn check_visit(
        &self,
        game: &GameData,
        visit: &Visit,
        command: &VisitCommand,
    ) -> Result<(), Refusal> {
        Ok(visit.check(self.view(game), command)?)
    }

    pub(super) fn visit_commands(&self, game: &GameData, visit: &Visit) -> Vec<VisitCommand> {
        visit.options(self.view(game)).into_iter().map(|offer| offer.command).collect()
    }

    pub(super) fn command_visit(&mut self, cx: &mut Cx, command: &VisitCommand) {
        let Scene::Visit(visit) = self.scene else { return };
        let (party, facts) = self.story.party_and_facts();
        if let Ok(Progress::Slept | Progress::Left) = visit.apply(cx.game, party, &facts, command) {
            self.close_scene(cx, None);
        }
    }
}
