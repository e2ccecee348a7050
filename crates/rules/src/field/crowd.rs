//! Finds who is on a cell without looking at everyone.

use yusha_data::Pos;

const END: u32 = u32::MAX;

/// A hash grid of walkers. Its size follows their number, not the map's, so it is cheap to clone.
///
/// The order within a cell depends on history, which a save does not keep: no outcome may depend on it.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowd {
    heads: Vec<u32>,
    next: Vec<u32>,
}

impl Crowd {
    pub fn new(walkers: usize) -> Self {
        Self {
            heads: vec![END; (walkers * 4).next_power_of_two().max(64)],
            next: vec![END; walkers],
        }
    }

    #[inline]
    fn bucket(&self, pos: Pos) -> usize {
        (pos.x as u32).wrapping_add((pos.y as u32).wrapping_mul(0x9E37_79B1) >> 8) as usize
            & (self.heads.len() - 1)
    }

    #[inline]
    pub fn add(&mut self, walker: usize, pos: Pos) {
        let bucket = self.bucket(pos);
        self.next[walker] = std::mem::replace(&mut self.heads[bucket], walker as u32);
    }

    #[inline]
    pub fn remove(&mut self, walker: usize, pos: Pos) {
        let (bucket, after) = (self.bucket(pos), self.next[walker]);
        if self.heads[bucket] == walker as u32 {
            self.heads[bucket] = after;
        } else if let Some(before) =
            { self.around(pos).find(|&other| self.next[other] == walker as u32) }
        {
            self.next[before] = after;
        }
    }

    /// Those on `pos`, and perhaps a few others.
    #[inline]
    pub fn around(&self, pos: Pos) -> impl Iterator<Item = usize> {
        let link = |walker: u32| (walker != END).then_some(walker as usize);
        std::iter::successors(link(self.heads[self.bucket(pos)]), move |&walker| {
            link(self.next[walker])
        })
    }
}
