//! How often each small number came up, such as a battle's rounds or an outing's battles.

/// The count of each number, from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Histogram(pub Vec<u64>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, number: usize) {
        if self.0.len() <= number {
            self.0.resize(number + 1, 0);
        }
        self.0[number] += 1;
    }

    pub fn merge(&mut self, other: Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
    }

    /// How many numbers have been added.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        let total: u64 = self.0.iter().zip(0..).map(|(count, number)| count * number).sum();
        total as f64 / self.count() as f64
    }

    /// The highest number that at most `share` of them lie below.
    pub fn percentile(&self, share: f64) -> usize {
        let (most, mut seen) = (share * self.count() as f64, 0);
        let passes = |count: &u64| {
            seen += count;
            seen as f64 > most
        };
        self.0.iter().position(passes).unwrap_or(0)
    }
}
