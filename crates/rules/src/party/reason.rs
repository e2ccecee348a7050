//! Why a command of the party, a town or a battle is refused.

macro_rules! reasons {
    ($($reason:ident $key:literal $text:literal,)*) => {
        /// Why something cannot be done now.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
        pub enum Reason {
            $(#[doc = $text] #[error($text)] $reason,)*
        }

        impl Reason {
            pub const ALL: &[Self] = &[$(Self::$reason),*];

            /// Its name in the interface's text.
            pub const fn key(self) -> &'static str {
                match self {
                    $(Self::$reason => $key,)*
                }
            }
        }
    };
}

reasons! {
    NotNow "not_now" "that cannot be done now",
    NotHere "not_here" "that cannot be used here",
    NotInParty "not_in_party" "that hero is not in the party",
    NotKnown "not_known" "the hero does not know that skill",
    NoneLeft "none_left" "there is none left",
    NoMp "no_mp" "not enough MP",
    NoTp "no_tp" "not enough TP",
    NoGold "no_gold" "not enough gold",
    Sealed "sealed" "that skill is sealed",
    NeedsGear "needs_gear" "that needs another kind of gear",
    CannotAct "cannot_act" "the hero cannot act",
    BadTarget "bad_target" "it cannot be used on that target",
    TargetFallen "target_fallen" "the target has fallen",
    TargetStanding "target_standing" "the target has not fallen",
    NoTarget "no_target" "there is nobody to use it on",
    NoEffect "no_effect" "it would have no effect",
    CannotWear "cannot_wear" "the hero cannot wear that there",
    Locked "locked" "that gear cannot be changed",
    BagFull "bag_full" "the bag has no room for it",
    PurseFull "purse_full" "the party cannot carry more gold",
    KeyItem "key_item" "that is too important to part with",
    NotForSale "not_for_sale" "the shop does not sell that",
    NotWanted "not_wanted" "the shop will not buy that",
    CannotFlee "cannot_flee" "there is no escape",
    NothingToUndo "nothing_to_undo" "no order has been given yet",
    NothingToRepeat "nothing_to_repeat" "there is no last round to repeat",
    PartyFull "party_full" "the party is full",
    TavernFull "tavern_full" "the tavern's register is full",
    MustStay "must_stay" "that hero will not leave",
    LastStanding "last_standing" "someone who can fight must stay",
    FixedClass "fixed_class" "that hero's class cannot be changed",
    SameClass "same_class" "the hero is of that class already",
    TooGreen "too_green" "the hero's level is too low",
    BadName "bad_name" "that cannot be a name",
}

/// A command that a screen may list, with the reason if it would be refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer<C> {
    pub command: C,
    pub reason: Option<Reason>,
}

impl<C> Offer<C> {
    pub(crate) fn checked(command: C, check: impl FnOnce(&C) -> Result<(), Reason>) -> Self {
        Self { reason: check(&command).err(), command }
    }
}

/// Refuses with `reason` unless the condition holds.
#[inline]
pub(crate) fn require(condition: bool, reason: Reason) -> Result<(), Reason> {
    if condition { Ok(()) } else { Err(reason) }
}
