//! Weights for rows that are bits: a mask of the vertices of each weight.

use super::survey::Survey;
use crate::columns::Columns;
use avoider_graphs::graph::NONE;
use multiversion::multiversion;
use std::collections::BTreeMap;

struct Class {
    vertices: u32,
    mask: Vec<u64>,
}

pub struct Masks {
    weights: Vec<u32>,
    classes: BTreeMap<u32, Class>,
}

impl Masks {
    pub fn new(n: u32) -> Masks {
        let lone = Class { vertices: n, mask: vec![u64::MAX; n.div_ceil(64) as usize] };
        Masks { weights: vec![1; n as usize], classes: BTreeMap::from([(1, lone)]) }
    }

    #[inline]
    pub fn weight(&self, v: u32) -> u32 {
        self.weights[v as usize]
    }

    pub fn raise(&mut self, vertices: impl Iterator<Item = u32>, weight: u32) {
        let empty = || Class { vertices: 0, mask: vec![0; self.weights.len().div_ceil(64)] };
        let mut class = self.classes.remove(&weight).unwrap_or_else(empty);
        for v in vertices {
            let old = std::mem::replace(&mut self.weights[v as usize], weight);
            let Some(left) = self.classes.get_mut(&old) else { continue };
            for class in [&mut *left, &mut class] {
                class.mask[v as usize / 64] ^= 1 << (v % 64);
            }
            left.vertices -= 1;
            class.vertices += 1;
            if left.vertices == 0 {
                self.classes.remove(&old);
            }
        }
        self.classes.insert(weight, class);
    }

    /// Marks the wanted columns among the `count` free ones, and returns a lower bound on the
    /// weight of any other that is a join.
    pub fn survey(&self, survey: &Survey, free: &[u64], count: u64, found: &mut Vec<u64>) -> u32 {
        let &Survey { components, v, wanted, .. } = survey;
        if count == 0 {
            return NONE;
        }
        if self
            .classes
            .get(&wanted)
            .is_some_and(|class| self.joins(survey, free, wanted, class, found))
        {
            return wanted + 1;
        }
        let next = if count < 2 * free.len() as u64 {
            let columns = Columns::Bits(free).runs().flat_map(|run| run.start..run.end);
            columns
                .filter(|&u| components.label(u) != components.label(v))
                .map(|u| self.weight(u))
                .min()
        } else {
            let mut heavier = self.classes.range(wanted + 1..);
            heavier
                .find(|&(&weight, class)| self.joins(survey, free, weight, class, found))
                .map(|(&weight, _)| weight)
        };
        found.clear();
        next.unwrap_or(NONE)
    }

    /// Whether the row has joins to this class. They are left in `found`.
    fn joins(
        &self,
        survey: &Survey,
        free: &[u64],
        weight: u32,
        class: &Class,
        found: &mut Vec<u64>,
    ) -> bool {
        let &Survey { components, v, own, .. } = survey;
        if weight == own && class.vertices == components.size(v)
            || !intersect(free, &class.mask, found)
        {
            return false;
        }
        if weight == own {
            components
                .members(v)
                .filter(|&u| u < v)
                .for_each(|u| found[u as usize / 64] &= !(1 << (u % 64)));
        }
        found.iter().any(|&word| word != 0)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn intersect(row: &[u64], mask: &[u64], both: &mut Vec<u64>) -> bool {
    both.resize(row.len(), 0);
    let mut any = 0;
    for ((both, row), mask) in both.iter_mut().zip(row).zip(mask) {
        *both = row & mask;
        any |= *both;
    }
    any != 0
}
