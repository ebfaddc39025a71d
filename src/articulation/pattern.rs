//! Symmetric matrices whose nonzeros follow a tree, and their LᵀDL factorisation.
//!
//! Each unknown has a parent with a lower index. Its row holds an entry for each of its ancestors and then the diagonal,
//! so an ancestor's row has the layout of the start of its descendant's, and eliminating leaves first makes no fill. A
//! mass matrix has this form. A constraint between two branches first merges their paths to the root into one.

/// No unknown. As the parent, it marks a root.
pub const NO_DOF: u32 = u32::MAX;
/// A pivot is at least this share of its diagonal entry, below which it is only rounding.
const MIN_PIVOT: f64 = 1e-13;

#[derive(Default)]
pub struct Pattern {
    parents: Vec<u32>,
    /// Where each row begins, and then the end of the last.
    starts: Vec<u32>,
    /// Beside a matrix's entries: the unknown of each one's column.
    columns: Vec<u32>,
}

impl Pattern {
    pub fn begin(&mut self, parents: impl Iterator<Item = u32>) {
        self.parents.clear();
        self.parents.extend(parents);
    }

    /// Puts two unknowns on one path to the root, and returns the deeper. Either may be `NO_DOF`.
    pub fn couple(&mut self, a: u32, b: u32) -> u32 {
        let rank = |dof: u32| dof.wrapping_add(1);
        let ordered = |a: u32, b: u32| if rank(a) > rank(b) { (a, b) } else { (b, a) };
        let (deepest, mut above) = ordered(a, b);
        let mut below = deepest;
        while above != NO_DOF && above != below {
            let (parent, other) = ordered(self.parents[below as usize], above);
            self.parents[below as usize] = parent;
            (below, above) = (parent, other);
        }
        deepest
    }

    /// Lays out the rows, once all couplings are known.
    pub fn finish(&mut self) {
        self.starts.clear();
        self.columns.clear();
        self.starts.push(0);
        for dof in 0..self.parents.len() {
            if self.parents[dof] != NO_DOF {
                self.columns.extend_from_within(self.row(self.parents[dof]));
            }
            self.columns.push(dof as u32);
            self.starts.push(self.columns.len() as u32);
        }
    }

    pub fn entry_count(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn row(&self, dof: u32) -> std::ops::Range<usize> {
        self.starts[dof as usize] as usize..self.starts[dof as usize + 1] as usize
    }

    /// How many ancestors it has, which is its place in any row that it is in.
    #[inline]
    pub fn depth(&self, dof: u32) -> usize {
        self.row(dof).len() - 1
    }

    #[inline]
    pub fn diagonal(&self, dof: u32) -> usize {
        self.starts[dof as usize + 1] as usize - 1
    }

    /// Its ancestors from the root down, and then itself.
    #[inline]
    pub fn path(&self, dof: u32) -> &[u32] {
        &self.columns[self.row(dof)]
    }

    /// Adds `left rightᵀ` to the lower triangle. Both lie along the path of `dof`.
    #[inline]
    pub fn add_outer(&self, matrix: &mut [f64], dof: u32, left: impl Fn(usize) -> f64, right: &[f64]) {
        for (depth, &row) in self.path(dof).iter().enumerate() {
            let factor = left(depth);
            if factor != 0.0 {
                matrix[self.row(row)]
                    .iter_mut()
                    .zip(right)
                    .for_each(|(entry, value)| *entry += factor * value);
            }
        }
    }

    /// Leaves L below the diagonal, and the inverse of D on it. `floors` is scratch.
    pub fn factor(&self, matrix: &mut [f64], floors: &mut Vec<f64>) {
        floors.clear();
        floors.extend(self.starts[1..].iter().map(|&end| MIN_PIVOT * matrix[end as usize - 1]));
        for dof in (0..self.parents.len()).rev() {
            let range = self.row(dof as u32);
            let (earlier, rest) = matrix.split_at_mut(range.start);
            let Some((pivot, row)) = rest[..range.len()].split_last_mut() else { continue };
            *pivot = 1.0 / if *pivot > floors[dof] { *pivot } else { floors[dof] };
            for (depth, &ancestor) in self.columns[range.start..range.end - 1].iter().enumerate().rev() {
                let factor = row[depth] * *pivot;
                if factor != 0.0 {
                    let above = &mut earlier[self.starts[ancestor as usize] as usize..][..=depth];
                    above.iter_mut().zip(&row[..=depth]).for_each(|(entry, value)| *entry -= factor * value);
                    row[depth] = factor;
                }
            }
        }
    }

    /// Multiplies `vector` by the inverse of a factored matrix.
    pub fn solve(&self, factored: &[f64], vector: &mut [f64]) {
        let below = |dof: usize| {
            let range = self.starts[dof] as usize..self.starts[dof + 1] as usize - 1;
            self.columns[range.clone()].iter().zip(&factored[range])
        };
        for dof in (0..vector.len()).rev() {
            let value = vector[dof];
            below(dof).for_each(|(&ancestor, entry)| vector[ancestor as usize] -= entry * value);
        }
        for dof in 0..vector.len() {
            let sum: f64 = below(dof).map(|(&ancestor, entry)| entry * vector[ancestor as usize]).sum();
            vector[dof] = vector[dof] * factored[self.diagonal(dof as u32)] - sum;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_with_coupled_branches_is_solved() {
        let mut pattern = Pattern::default();
        pattern.begin([NO_DOF, 0, 1, 0, 3, NO_DOF, 5].into_iter());
        let couplings = [[2, 4], [1, 6], [0, 3]];
        couplings.iter().for_each(|&[a, b]| _ = pattern.couple(a, b));
        pattern.finish();
        let (mut matrix, mut dense) = (vec![0.0; pattern.entry_count()], [[0.0; 7]; 7]);
        for dof in 0..7 {
            matrix[pattern.diagonal(dof)] = 1.0 + f64::from(dof);
            dense[dof as usize][dof as usize] = 1.0 + f64::from(dof);
        }
        for [a, b] in couplings {
            let value = |dof: u32| f64::from(u8::from(dof == a)) - 2.0 * f64::from(u8::from(dof == b));
            let along = Vec::from_iter(pattern.path(b).iter().map(|&dof| value(dof)));
            pattern.add_outer(&mut matrix, b, |depth| along[depth], &along);
            (0..49).for_each(|at| dense[at / 7][at % 7] += value(at as u32 / 7) * value(at as u32 % 7));
        }
        let expected = [1.0, -2.0, 3.0, 0.5, 4.0, -1.0, 2.0];
        let mut vector = dense.map(|row| row.iter().zip(expected).map(|(entry, value)| entry * value).sum());
        pattern.factor(&mut matrix, &mut Vec::new());
        pattern.solve(&matrix, &mut vector);
        assert!(vector.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12));
    }
}
