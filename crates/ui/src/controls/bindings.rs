//! Which key and which pad button does what. No change can leave a role without either.

use yusha_data::Button;

use super::names::{is_pad, plain_name};

/// Keys, or pad buttons, that one role can have.
pub const MOST_BOUND: usize = 4;

/// What a key or a pad button can be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Button(Button),
    FastForward,
    Log,
    Suspend,
}

/// Each role, with the controls that it starts with.
const STOCK: [(Role, &str); 12] = [
    (Role::Button(Button::Up), "ArrowUp KeyW Numpad8 PadUp"),
    (Role::Button(Button::Down), "ArrowDown KeyS Numpad2 PadDown"),
    (Role::Button(Button::Left), "ArrowLeft KeyA Numpad4 PadLeft"),
    (Role::Button(Button::Right), "ArrowRight KeyD Numpad6 PadRight"),
    (Role::Button(Button::Confirm), "KeyZ Enter Space PadA"),
    (Role::Button(Button::Cancel), "KeyX Escape Backspace PadB PadStart"),
    (Role::Button(Button::Dash), "Shift PadX"),
    (Role::Button(Button::PageUp), "KeyQ PageUp PadLB"),
    (Role::Button(Button::PageDown), "KeyE PageDown PadRB"),
    (Role::FastForward, "KeyF Tab PadRT"),
    (Role::Log, "KeyL PadY"),
    (Role::Suspend, "KeyP PadSelect"),
];

/// Keys that anyone would try. They can be given another role, but never none.
const LIFELINES: [&str; 6] = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape"];

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        STOCK.into_iter().map(|(role, _)| role)
    }

    /// Its name in the settings file and in the interface's text.
    pub fn word(self) -> &'static str {
        match self {
            Self::Button(button) => button.word(),
            Self::FastForward => "fast_forward",
            Self::Log => "log",
            Self::Suspend => "suspend",
        }
    }
}

/// Why a binding cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// It is the role's only key, or only pad button.
    Last,
    /// It is one of the [`LIFELINES`], in its usual role.
    Lifeline,
    /// The role has [`MOST_BOUND`] already.
    Full,
}

/// Each control that has a role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(String, Role)>);

impl Default for Bindings {
    fn default() -> Self {
        let controls = |(role, names): (Role, &'static str)| {
            names.split(' ').map(move |name| (name.to_owned(), role))
        };
        Self(STOCK.into_iter().flat_map(controls).collect())
    }
}

impl Bindings {
    pub fn role_of(&self, control: &str) -> Option<Role> {
        self.0.iter().find(|(name, _)| name == control).map(|&(_, role)| role)
    }

    /// A role's pad buttons, or its keys.
    pub fn controls(&self, role: Role, on_pad: bool) -> impl Iterator<Item = &str> {
        let bound = self.0.iter().filter(move |(name, of)| *of == role && is_pad(name) == on_pad);
        bound.map(|(name, _)| name.as_str())
    }

    /// Gives a role one more control. If that was another role's last, the two roles swap.
    pub fn add(&mut self, control: &str, role: Role) -> Result<(), Objection> {
        let (on_pad, robbed) = (is_pad(control), self.role_of(control));
        let count = |role| self.controls(role, on_pad).count();
        if robbed == Some(role) {
            return Ok(());
        } else if let Some(robbed) = robbed.filter(|&robbed| count(robbed) == 1) {
            let given = self.controls(role, on_pad).next().unwrap_or(control).to_owned();
            self.put(&given, robbed);
        } else if count(role) >= MOST_BOUND {
            return Err(Objection::Full);
        }
        self.put(control, role);
        Ok(())
    }

    /// Takes a control from its role. A lifeline goes back to its usual one.
    pub fn remove(&mut self, control: &str) -> Result<(), Objection> {
        let Some(role) = self.role_of(control) else { return Ok(()) };
        match Self::default().role_of(control).filter(|_| LIFELINES.contains(&control)) {
            Some(usual) if usual == role => return Err(Objection::Lifeline),
            _ if self.controls(role, is_pad(control)).count() == 1 => return Err(Objection::Last),
            Some(usual) => self.put(control, usual),
            None => self.0.retain(|(name, _)| name != control),
        }
        Ok(())
    }

    fn put(&mut self, control: &str, role: Role) {
        self.0.retain(|(name, _)| name != control);
        self.0.push((control.to_owned(), role));
    }

    /// Whether every role has a key and a pad button, and every lifeline a role.
    fn is_playable(&self) -> bool {
        let has = |role, on_pad| self.controls(role, on_pad).next().is_some();
        Role::all().all(|role| has(role, false) && has(role, true))
            && LIFELINES.iter().all(|key| self.role_of(key).is_some())
    }

    /// The bindings that a file's lines give, unless they would lock the player out.
    pub fn read<'a>(line_of: impl Fn(&str) -> Option<&'a str>) -> Self {
        let mut bindings = Self(Vec::new());
        for (role, stock) in STOCK {
            let names = line_of(role.word()).unwrap_or(stock).split_whitespace();
            // Lifelines that have come home may take a role past its usual most.
            for name in names.filter_map(plain_name).take(4 * MOST_BOUND) {
                bindings.put(name, role);
            }
        }
        if bindings.is_playable() { bindings } else { Self::default() }
    }

    /// A line of the file for each role.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        Role::all().map(|role| {
            let names: Vec<_> =
                self.controls(role, false).chain(self.controls(role, true)).collect();
            (role.word(), names.join(" "))
        })
    }
}

#[cfg(test)]
mod tests {
    use yusha_rules::{Rng, Roll};

    use super::*;

    #[test]
    fn no_run_of_changes_locks_the_player_out_or_is_forgotten() {
        let mut names: Vec<_> = Bindings::default().0.into_iter().map(|(name, _)| name).collect();
        names.extend(["KeyJ", "PadLT"].map(String::from));
        let (mut bindings, mut rng) = (Bindings::default(), Rng::new(1, 0));
        let mut below = |limit: usize| rng.below(Roll::Script, limit as u32) as usize;
        for _ in 0..2000 {
            let name = &names[below(names.len())];
            let _ = match STOCK.get(below(2 * STOCK.len())) {
                Some(&(role, _)) => bindings.add(name, role),
                None => bindings.remove(name),
            };
            assert!(bindings.is_playable(), "{bindings:?}");
            let lines: Vec<_> = bindings.lines().collect();
            let read = Bindings::read(|role| Some(&lines.iter().find(|line| line.0 == role)?.1));
            assert_eq!(read.lines().collect::<Vec<_>>(), lines);
        }
    }
}
