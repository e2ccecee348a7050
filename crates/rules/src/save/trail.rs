//! What a world keeps as it is played, so that it can be saved in the middle of a scene.

use std::sync::Arc;

use yusha_data::motion::SECOND;

use crate::state::State;
use crate::{Asking, Command, Line, Question, Runs};

/// The last moment of control, and what has been done since.
#[derive(Clone)]
pub(crate) struct Trail {
    pub(super) state: Arc<State>,
    /// Whether that moment is the start of a new game, before its first scripts.
    pub(super) arriving: bool,
    pub(super) commands: Runs<Command>,
    /// The labels of the answers that those chose.
    pub(super) answers: Vec<Line>,
    /// Ticks with the player in control that may pass before the moment is noted again.
    fresh_for: u32,
    /// Whether the world is being debugged.
    pub takes_edits: bool,
}

impl Trail {
    pub fn from(state: &State, arriving: bool) -> Self {
        Self {
            state: Arc::new(state.clone()),
            arriving,
            commands: Runs::default(),
            answers: Vec::new(),
            fresh_for: 0,
            takes_edits: false,
        }
    }

    /// To be called before each command is carried out.
    #[inline]
    pub fn note(&mut self, state: &State, command: &Command) {
        // Loading takes no edits, and a scene plays the same without this one.
        if matches!(command, Command::Edit(edit) if matches!(**edit, crate::Edit::Liberties(_))) {
            return;
        }
        let (in_control, is_tick) = (state.has_control(), matches!(command, Command::Tick(_)));
        // Noting every tick would copy the world sixty times a second, to win back under one.
        if in_control && (self.fresh_for == 0 || !is_tick) {
            self.commands.clear();
            self.answers.clear();
            (self.state, self.arriving, self.fresh_for) = (Arc::new(state.clone()), false, SECOND);
        }
        self.fresh_for = if in_control && is_tick { self.fresh_for - 1 } else { 0 };
        self.commands.push(command);
        if let Command::Choose(nth) = command
            && let Some(Asking { question: Question::Choice(choice), .. }) = &state.asking
        {
            self.answers.push(choice.answers[*nth].label.clone());
        }
    }
}
