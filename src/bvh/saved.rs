//! A built BVH as bytes.
//!
//! Only the hierarchy is saved: the nodes in preorder, each as its number of children, a bit for each child that is an
//! item, and then its children in turn. The boxes are computed from the items when it is read, so no bytes can give a
//! BVH with a wrong box, a cycle or a shared node.

use super::node::{ARITY, Child, ChildRef, Node, area, lanes_of};
use super::{Bvh, MAX_DEPTH};
use crate::codec::{Codec, Reader, ensure};
use crate::error::{Error, Result};
use crate::math::Aabb;
use crate::memory::Reserve;

impl Bvh {
    /// The BVH must not be empty.
    pub fn save(&self, out: &mut Vec<u8>) {
        (self.nodes.len() - self.free_nodes.len()).put(out);
        self.save_node(self.root as usize, out);
    }

    fn save_node(&self, index: usize, out: &mut Vec<u8>) {
        let node = &self.nodes[index];
        let lanes = || lanes_of(node.occupied.into());
        let items =
            lanes().enumerate().fold(0, |bits, (place, lane)| bits | (node.leaves >> lane & 1) << place);
        out.extend([lanes().count() as u8, items]);
        for lane in lanes() {
            match node.leaves >> lane & 1 {
                1 => node.children[lane].put(out),
                _ => self.save_node(node.children[lane] as usize, out),
            }
        }
    }

    /// Reads a BVH of some of the items below `item_count`. `bounds_of` is called once for each that it holds.
    pub fn load(input: &mut Reader, item_count: u32, bounds_of: impl FnMut(u32) -> Aabb) -> Result<Self> {
        let node_count: usize = input.take()?;
        let is_possible = node_count <= (item_count as usize).min(input.rest().len() / 6);
        ensure(is_possible, "a tree", "has too many nodes")?;
        let mut loader =
            Loader { bvh: Self::default(), rest: input.rest(), item_count, node_count, bounds_of };
        loader.bvh.nodes.reserve_for(node_count)?;
        loader.bvh.summaries.reserve_for(node_count)?;
        loader.bvh.leaves.reserve_for(item_count as usize)?;
        loader.bvh.make_room_for(item_count.saturating_sub(1));
        let root = loader.node(ChildRef::NONE, 1).map_err(|problem| Error::invalid("a tree", problem))?;
        let Loader { mut bvh, rest, .. } = loader;
        input.bytes((input.rest().len() - rest.len()) as u64)?;
        (bvh.root, bvh.len_when_built) = (root.id, bvh.len);
        Ok(bvh)
    }
}

struct Loader<'a, F> {
    bvh: Bvh,
    rest: &'a [u8],
    item_count: u32,
    node_count: usize,
    bounds_of: F,
}

type Checked<T> = std::result::Result<T, &'static str>;

impl<F: FnMut(u32) -> Aabb> Loader<'_, F> {
    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> Checked<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or("runs past the end")?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Returns the node's entry for its parent.
    fn node(&mut self, parent: ChildRef, depth: usize) -> Checked<Child<()>> {
        let [count, items] = self.bytes()?;
        let is_lone_item = (depth, count, items) == (1, 1, 1);
        if !(2..=ARITY).contains(&count.into()) && !is_lone_item {
            return Err("has a node with too few or too many children");
        }
        if depth > MAX_DEPTH || self.bvh.nodes.len() == self.node_count {
            return Err("is too deep, or has more nodes than it says");
        }
        let (index, mut node) = (self.bvh.new_node(), Node::EMPTY);
        self.bvh.depth = self.bvh.depth.max(depth);
        node.parent = parent;
        for lane in 0..usize::from(count) {
            let place = ChildRef::new(index, lane);
            if items >> lane & 1 == 0 {
                node.fill(lane, &self.node(place, depth + 1)?);
                continue;
            }
            let id = u32::from_le_bytes(self.bytes()?);
            if id >= self.item_count
                || std::mem::replace(&mut self.bvh.leaves[id as usize], place) != ChildRef::NONE
            {
                return Err("has an item that is unknown or repeated");
            }
            self.bvh.len += 1;
            node.fill(lane, &Child { bounds: (self.bounds_of)(id), id, is_leaf: true, summary: () });
        }
        let bounds = node.bounds();
        node.reference_area = area(&bounds);
        self.bvh.nodes[index] = node;
        self.bvh.sum_up(index);
        Ok(Child { bounds, id: index as u32, is_leaf: false, summary: () })
    }
}
