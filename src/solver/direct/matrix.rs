//! A sparse symmetric matrix with one block for each pair of bodies, and its factorisation H = L D Lᵀ.
//!
//! Eliminating body k factors its diagonal block as H_kk = L_k D_k L_kᵀ, and for its neighbours i and j sets
//!
//! ```text
//! L_ik = H_ik L_k⁻ᵀ D_k⁻¹,    H_ij ← H_ij - L_ik D_k L_jkᵀ
//! ```
//!
//! Each lane holds another matrix of the same pattern.

use super::ordering::Pattern;
use crate::joint::DOF;
use crate::math::lanes::Doubles;

pub(super) type Column<D> = [D; DOF];
/// By rows.
pub(super) type Block<D> = [Column<D>; DOF];

/// A loop over the axes of a block, written out. The compiler would keep the loop, and the block in memory.
macro_rules! for_each_axis {
    ($axis:ident, $body:block) => {
        for_each_axis!($axis, $body, 0 1 2 3 4 5)
    };
    ($axis:ident, $body:block, $($number:literal)+) => {
        $(if $number < DOF {
            let $axis = $number % DOF;
            $body
        })+
    };
}

#[inline(always)]
pub(super) fn dot<D: Doubles, const N: usize>(a: &[D; N], b: &[D; N]) -> D {
    let mut sum = a[0] * b[0];
    for i in 1..N {
        sum += a[i] * b[i];
    }
    sum
}

#[inline(always)]
fn copy_lower<D: Doubles>(to: &mut Block<D>, from: &Block<D>) {
    for_each_axis!(i, {
        for j in 0..i + 1 {
            to[i][j] = from[i][j];
        }
    });
}

/// Solves with a unit lower triangle.
#[inline(always)]
fn forward<D: Doubles>(factor: &Block<D>, mut x: Column<D>) -> Column<D> {
    for_each_axis!(i, {
        for j in 0..i {
            x[i] -= factor[i][j] * x[j];
        }
    });
    x
}

/// Solves with its transpose.
#[inline(always)]
fn backward<D: Doubles>(factor: &Block<D>, mut x: Column<D>) -> Column<D> {
    for i in (0..DOF - 1).rev() {
        for j in (i + 1..DOF).rev() {
            x[i] -= factor[j][i] * x[j];
        }
    }
    x
}

pub(super) struct BlockMatrix<'a, D> {
    pub pattern: &'a Pattern,
    /// The diagonal blocks' lower triangles. Once factored: L_k, with the inverse of D_k on the diagonal.
    pub diagonal: &'a mut [Block<D>],
    pub below: &'a mut [Block<D>],
}

impl<D: Doubles> BlockMatrix<'_, D> {
    /// In exact arithmetic no pivot is less than its body's own mass or inertia. `floor` gives that bound, and pivots
    /// are clamped to it against rounding.
    #[inline(always)]
    pub fn factor(&mut self, floor: impl Fn(usize, usize) -> D) {
        let mut unscaled = [[D::zero(); DOF]; DOF];
        for k in 0..self.diagonal.len() {
            let (done, rest) = self.diagonal.split_at_mut(k + 1);
            let mut own = [[D::zero(); DOF]; DOF];
            copy_lower(&mut own, &done[k]);
            for_each_axis!(j, {
                let inverse = D::splat(1.0) / own[j][j].max(floor(k, j));
                own[j][j] = inverse;
                for i in (j + 1..DOF).rev() {
                    let ratio = own[i][j] * inverse;
                    for m in j + 1..DOF {
                        if m <= i {
                            own[i][m] -= ratio * own[m][j];
                        }
                    }
                    own[i][j] = ratio;
                }
            });
            copy_lower(&mut done[k], &own);
            let column = self.pattern.column(k);
            let (blocks, later) = self.below.split_at_mut(column.end);
            for a in column.clone() {
                let (i, block) = (self.pattern.rows[a], &mut blocks[a]);
                let target = &mut rest[i as usize - k - 1];
                for_each_axis!(r, {
                    unscaled[r] = forward(&own, block[r]);
                    for c in 0..DOF {
                        block[r][c] = unscaled[r][c] * own[c][c];
                    }
                    for c in 0..r + 1 {
                        target[r][c] -= dot(&unscaled[r], &block[c]);
                    }
                });
                for b in column.start..a {
                    let target = &mut later[self.pattern.block(i, self.pattern.rows[b]) - column.end];
                    for r in 0..DOF {
                        for c in 0..DOF {
                            target[r][c] -= dot(&unscaled[r], &blocks[b][c]);
                        }
                    }
                }
            }
        }
    }

    /// Replaces the right-hand side with the solution. The matrix must be factored.
    #[inline(always)]
    pub fn solve(&self, x: &mut [Column<D>]) {
        for (k, own) in self.diagonal.iter().enumerate() {
            let part = forward(own, x[k]);
            x[k] = part;
            for a in self.pattern.column(k) {
                let other = &mut x[self.pattern.rows[a] as usize];
                for r in 0..DOF {
                    other[r] -= dot(&self.below[a][r], &part);
                }
            }
        }
        for (k, own) in self.diagonal.iter().enumerate().rev() {
            let mut part = x[k];
            for c in 0..DOF {
                part[c] = part[c] * own[c][c];
            }
            for a in self.pattern.column(k) {
                let other = &x[self.pattern.rows[a] as usize];
                for r in 0..DOF {
                    for c in 0..DOF {
                        part[c] -= self.below[a][r][c] * other[r];
                    }
                }
            }
            x[k] = backward(own, part);
        }
    }

    /// Replaces the factor with the blocks of the inverse Z that the pattern has, whole ones on the diagonal. With
    /// U_j = L_jk L_k⁻¹, from the last column to the first:
    ///
    /// ```text
    /// Z_ik = -Σ_j Z_ij U_j,    Z_kk = H_kk⁻¹ - Σ_j U_jᵀ Z_jk
    /// ```
    ///
    /// `scratch` has room for the longest column.
    #[inline(always)]
    pub fn invert(&mut self, scratch: &mut [Block<D>]) {
        for k in (0..self.diagonal.len()).rev() {
            let (own, column) = (self.diagonal[k], self.pattern.column(k));
            for (a, transposed) in column.clone().zip(&mut *scratch) {
                for r in 0..DOF {
                    let row = backward(&own, self.below[a][r]);
                    for c in 0..DOF {
                        transposed[c][r] = row[c];
                    }
                }
            }
            for r in 0..DOF {
                let mut unit = [D::zero(); DOF];
                unit[r] = D::splat(1.0);
                unit = forward(&own, unit);
                for c in 0..DOF {
                    unit[c] = unit[c] * own[c][c];
                }
                self.diagonal[k][r] = backward(&own, unit);
            }
            for a in column.clone() {
                let mut sum = [[D::zero(); DOF]; DOF];
                for (b, transposed) in column.clone().zip(&*scratch) {
                    let known = self.block_at(self.pattern.rows[a], self.pattern.rows[b]);
                    for r in 0..DOF {
                        for c in 0..DOF {
                            sum[r][c] -= dot(&known[r], &transposed[c]);
                        }
                    }
                }
                let transposed = &scratch[a - column.start];
                for r in 0..DOF {
                    for m in 0..DOF {
                        for c in 0..DOF {
                            self.diagonal[k][r][c] -= transposed[r][m] * sum[m][c];
                        }
                    }
                }
                self.below[a] = sum;
            }
        }
    }

    /// A block of the inverse, on either side of the diagonal.
    #[inline(always)]
    pub fn block_at(&self, row: u32, column: u32) -> Block<D> {
        if row == column {
            return self.diagonal[row as usize];
        }
        let stored = &self.below[self.pattern.block(row.max(column), row.min(column))];
        let mut block = *stored;
        if row < column {
            for r in 0..DOF {
                for c in 0..DOF {
                    block[r][c] = stored[c][r];
                }
            }
        }
        block
    }
}
