//! An array whose clones share every page that neither has written to.
//!
//! Pages are listed in groups, so a clone copies only the short list of groups, and the first write to a page copies
//! that page and its group's list.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

const PAGES_PER_GROUP: usize = 128;

#[derive(Clone)]
pub(super) struct Paged<T, const PAGE: usize> {
    groups: Vec<Arc<[Arc<[T; PAGE]>]>>,
    len: usize,
}

impl<T: Copy + Default, const PAGE: usize> Paged<T, PAGE> {
    pub fn from_slice(values: &[T]) -> Self {
        let page = |values: &[T]| {
            let mut page = [T::default(); PAGE];
            page[..values.len()].copy_from_slice(values);
            Arc::new(page)
        };
        let groups =
            values.chunks(PAGE * PAGES_PER_GROUP).map(|group| group.chunks(PAGE).map(page).collect());
        Self { groups: groups.collect(), len: values.len() }
    }

    /// All of its pages are one, until they are written to.
    pub fn of_defaults(len: usize) -> Self {
        let pages = len.div_ceil(PAGE);
        let group = std::iter::repeat_n(Arc::new([T::default(); PAGE]), pages.min(PAGES_PER_GROUP)).collect();
        Self { groups: vec![group; pages.div_ceil(PAGES_PER_GROUP)], len }
    }

    /// An upper bound on the memory that a clone takes, with writes to `runs` stretches of `run_len` values.
    pub fn bytes_to_write(&self, runs: usize, run_len: usize) -> usize {
        let pages = (runs * (run_len / PAGE + 2)).min(self.len / PAGE + 1);
        let lists = pages.min(self.groups.len() + 1) * PAGES_PER_GROUP + 2 * self.groups.len();
        pages * (PAGE * size_of::<T>() + 2 * size_of::<usize>()) + lists * size_of::<usize>()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.groups.iter().flat_map(|group| group.iter()).flat_map(|page| page.iter().copied()).take(self.len)
    }

    pub fn push(&mut self, value: T) {
        let (index, group) = (self.len, self.len / (PAGE * PAGES_PER_GROUP));
        if group == self.groups.len() {
            self.groups.push(Arc::default());
        }
        let pages = &mut self.groups[group];
        if index / PAGE % PAGES_PER_GROUP == pages.len() {
            *pages = pages.iter().cloned().chain([Arc::new([T::default(); PAGE])]).collect();
        }
        self.len += 1;
        self[index] = value;
    }
}

impl<T, const PAGE: usize> Index<usize> for Paged<T, PAGE> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.groups[index / (PAGE * PAGES_PER_GROUP)][index / PAGE % PAGES_PER_GROUP][index % PAGE]
    }
}

impl<T: Copy, const PAGE: usize> IndexMut<usize> for Paged<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let group = Arc::make_mut(&mut self.groups[index / (PAGE * PAGES_PER_GROUP)]);
        &mut Arc::make_mut(&mut group[index / PAGE % PAGES_PER_GROUP])[index % PAGE]
    }
}
