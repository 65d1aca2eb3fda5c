//! A multiset of vertices that counts its members below a value.

/// A chunk is split at this length, which keeps both a shift inside it and the list of chunks short.
const CHUNK: usize = 512;

#[derive(Clone, Default)]
pub struct Multiset {
    /// The members in order, in chunks that are not empty.
    chunks: Vec<Vec<u32>>,
    /// The last member of each chunk.
    lasts: Vec<u32>,
    /// The number of members up to the end of each chunk.
    totals: Vec<u32>,
}

impl Multiset {
    pub fn count(&self) -> u32 {
        self.totals.last().copied().unwrap_or(0)
    }

    pub fn count_below(&self, value: u32) -> u32 {
        let at = self.lasts.partition_point(|&last| last < value);
        let Some(chunk) = self.chunks.get(at) else { return self.count() };
        self.totals[at] - (chunk.len() - chunk.partition_point(|&member| member < value)) as u32
    }

    pub fn insert(&mut self, value: u32) {
        if self.chunks.is_empty() {
            *self = Multiset { chunks: vec![vec![value]], lasts: vec![value], totals: vec![1] };
            return;
        }
        let at = self.lasts.partition_point(|&last| last <= value).min(self.chunks.len() - 1);
        let chunk = &mut self.chunks[at];
        chunk.insert(chunk.partition_point(|&member| member <= value), value);
        self.lasts[at] = self.lasts[at].max(value);
        self.totals[at..].iter_mut().for_each(|total| *total += 1);
        if chunk.len() == CHUNK {
            let upper = chunk.split_off(CHUNK / 2);
            self.lasts.insert(at, chunk[CHUNK / 2 - 1]);
            self.totals.insert(at, self.totals[at] - upper.len() as u32);
            self.chunks.insert(at + 1, upper);
        }
    }

    /// Removes one copy of a member.
    pub fn remove(&mut self, value: u32) {
        let at = self.lasts.partition_point(|&last| last < value);
        let chunk = &mut self.chunks[at];
        chunk.remove(chunk.binary_search(&value).expect("only members are removed"));
        self.totals[at..].iter_mut().for_each(|total| *total -= 1);
        match chunk.last() {
            Some(&last) => self.lasts[at] = last,
            None => {
                self.chunks.remove(at);
                self.lasts.remove(at);
                self.totals.remove(at);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn it_counts_as_a_list_does() {
        let mut rng = Rng::new(1);
        for values in [3, 5000] {
            let (mut multiset, mut list) = (Multiset::default(), Vec::new());
            for step in 0..8000 {
                if list.is_empty() || rng.below(10) < if step < 3500 { 9 } else { 1 } {
                    list.push(rng.below(values) as u32);
                    multiset.insert(list[list.len() - 1]);
                } else {
                    multiset.remove(list.swap_remove(rng.below(list.len() as u64) as usize));
                }
                let value = rng.below(values + 1) as u32;
                let below = list.iter().filter(|&&member| member < value).count();
                assert_eq!(multiset.count_below(value) as usize, below);
            }
        }
    }
}
