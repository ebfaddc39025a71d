//! The sums over a group's rows: Jᵀ slope J for the matrix, Jᵀλ for the right-hand side, and J v for the rows' speeds.
//!
//! A joint whose anchors are held together begins with rows along the world's axes, all of one slope. Their sums have
//! closed forms in the arms, so those rows' Jacobians are never read.

use super::ball::{Ball, radial_base_speed, radial_jacobian};
use super::group::{BodyState, System, Term, TermState};
use super::matrix::{Block, Column, dot};
use super::row::{DirectRow, DirectRowKind, Jacobian};
use crate::joint::DOF;
use crate::math::lanes::Doubles;
use crate::math::{ANG_DIM, ANG_MATRIX_ENTRY, DIM};

/// The two axes at right angles to angular axis number `i`, in their order. The plane has only the one about Z.
#[inline(always)]
const fn plane_of(i: usize) -> (usize, usize) {
    ((i + 4 - ANG_DIM) % 3, (i + 5 - ANG_DIM) % 3)
}

#[inline(always)]
pub(super) fn cross<D: Doubles>(a: &[D; DIM], b: &[D; DIM]) -> [D; ANG_DIM] {
    let mut product = [D::zero(); ANG_DIM];
    for i in 0..ANG_DIM {
        let (j, k) = plane_of(i);
        product[i] = a[j] * b[k] - a[k] * b[j];
    }
    product
}

/// v + ω × arm.
#[inline(always)]
pub(super) fn velocity_at<D: Doubles>(twist: &Column<D>, arm: &[D; DIM]) -> [D; DIM] {
    let mut velocity = [D::zero(); DIM];
    velocity.copy_from_slice(&twist[..DIM]);
    for i in 0..ANG_DIM {
        let (j, k) = plane_of(i);
        velocity[j] -= twist[DIM + i] * arm[k];
        velocity[k] += twist[DIM + i] * arm[j];
    }
    velocity
}

/// Calls `take` with each row of a term and its speed at these velocities.
#[inline(always)]
pub(super) fn each_speed<D: Doubles>(
    (term, state): (&Term, &TermState<D>),
    (rows, kinds): (&mut [DirectRow<D>], &[DirectRowKind]),
    twists: [&Column<D>; 2],
    mut take: impl FnMut(&mut DirectRow<D>, DirectRowKind, D),
) {
    let (first, end) = (term.rows.start, term.rows.end);
    if term.pinned_rows > 0 {
        let ends = [velocity_at(twists[0], &state.arms[0]), velocity_at(twists[1], &state.arms[1])];
        for i in 0..DIM {
            take(&mut rows[first + i], kinds[first + i], ends[1][i] - ends[0][i]);
        }
    }
    for r in first + term.pinned_rows..end {
        let speed = rows[r].jacobian.speed(kinds[r].is_linear, twists);
        take(&mut rows[r], kinds[r], speed);
    }
}

/// Σ Jᵀ slope J of one term, in linear and angular parts. Symmetric parts hold only their lower triangles.
struct Products<D> {
    linear: [[D; DIM]; DIM],
    /// Each side's angular part with the linear one, and with itself.
    mixed: [[[D; DIM]; ANG_DIM]; 2],
    angular: [[[D; ANG_DIM]; ANG_DIM]; 2],
    /// The second side's angular part with the first's.
    between: [[D; ANG_DIM]; ANG_DIM],
}

impl<D: Doubles> Products<D> {
    #[inline(always)]
    fn zero() -> Self {
        let (zero, square) = (D::zero(), [[D::zero(); ANG_DIM]; ANG_DIM]);
        Self {
            linear: [[zero; DIM]; DIM],
            mixed: [[[zero; DIM]; ANG_DIM]; 2],
            angular: [square; 2],
            between: square,
        }
    }

    /// With [r] for the cross product's matrix, the parts are slope times 1, [r] and [a][b]ᵀ = (a·b) 1 - b aᵀ.
    #[inline(always)]
    fn of_pin(arms: &[[D; DIM]; 2], slope: D) -> Self {
        let (mut sums, mut weighted) = (Self::zero(), *arms);
        for i in 0..DIM {
            sums.linear[i][i] = slope;
            (weighted[0][i], weighted[1][i]) = (arms[0][i] * slope, arms[1][i] * slope);
        }
        for i in 0..ANG_DIM {
            let (j, k) = plane_of(i);
            for side in 0..2 {
                (sums.mixed[side][i][j], sums.mixed[side][i][k]) = (-weighted[side][k], weighted[side][j]);
                sums.angular[side][i][i] =
                    arms[side][j] * weighted[side][j] + arms[side][k] * weighted[side][k];
                for m in 0..i {
                    sums.angular[side][i][m] = -(arms[side][m] * weighted[side][i]);
                }
            }
            for m in 0..ANG_DIM {
                sums.between[i][m] = -(arms[1][m] * weighted[0][i]);
            }
            sums.between[i][i] = arms[1][j] * weighted[0][j] + arms[1][k] * weighted[0][k];
        }
        sums
    }

    #[inline(always)]
    fn add_row(&mut self, own: &Jacobian<D>, slope: D, is_linear: bool) {
        for j in 0..ANG_DIM {
            let weighted = [own.angular[0][j] * slope, own.angular[1][j] * slope];
            for i in 0..ANG_DIM {
                self.between[i][j] += own.angular[1][i] * weighted[0];
            }
            for i in j..ANG_DIM {
                self.angular[0][i][j] += own.angular[0][i] * weighted[0];
                self.angular[1][i][j] += own.angular[1][i] * weighted[1];
            }
        }
        if is_linear {
            for j in 0..DIM {
                let weighted = own.linear[j] * slope;
                for i in j..DIM {
                    self.linear[i][j] += own.linear[i] * weighted;
                }
                for i in 0..ANG_DIM {
                    self.mixed[0][i][j] += own.angular[0][i] * weighted;
                    self.mixed[1][i][j] += own.angular[1][i] * weighted;
                }
            }
        }
    }

    #[inline(always)]
    fn add_to_diagonal<const SIDE: usize>(&self, block: &mut Block<D>) {
        for i in 0..DIM {
            for j in 0..i + 1 {
                block[i][j] += self.linear[i][j];
            }
        }
        for i in 0..ANG_DIM {
            for j in 0..DIM {
                block[DIM + i][j] += self.mixed[SIDE][i][j];
            }
            for j in 0..i + 1 {
                block[DIM + i][DIM + j] += self.angular[SIDE][i][j];
            }
        }
    }

    /// The block's rows are those of side `HIGH`. With `is_first`, its old contents count as zero.
    #[inline(always)]
    fn add_below<const HIGH: usize>(&self, block: &mut Block<D>, is_first: bool) {
        if is_first {
            self.each_below::<HIGH>(
                block,
                #[inline(always)]
                |entry, value| *entry = D::zero() - value,
            );
        } else {
            self.each_below::<HIGH>(
                block,
                #[inline(always)]
                |entry, value| *entry -= value,
            );
        }
    }

    #[inline(always)]
    fn each_below<const HIGH: usize>(&self, block: &mut Block<D>, subtract: impl Fn(&mut D, D)) {
        for i in 0..DIM {
            for j in 0..DIM {
                subtract(&mut block[i][j], if j < i { self.linear[i][j] } else { self.linear[j][i] });
            }
        }
        for i in 0..ANG_DIM {
            for j in 0..DIM {
                subtract(&mut block[DIM + i][j], self.mixed[HIGH][i][j]);
                subtract(&mut block[j][DIM + i], self.mixed[1 - HIGH][i][j]);
            }
            for j in 0..ANG_DIM {
                subtract(
                    &mut block[DIM + i][DIM + j],
                    if HIGH == 1 { self.between[i][j] } else { self.between[j][i] },
                );
            }
        }
    }
}

/// Sets the lower triangle to M + S, where S is the inertia that `tension` adds.
#[inline(always)]
fn start_diagonal<D: Doubles>(block: &mut Block<D>, body: &BodyState<D>) {
    for i in 0..DOF {
        for j in 0..i {
            block[i][j] = if j >= DIM { body.inertia[ANG_MATRIX_ENTRY[i - DIM][j - DIM]] } else { D::zero() };
        }
    }
    for i in 0..DIM {
        block[i][i] = body.mass[i];
    }
    for i in 0..ANG_DIM {
        block[DIM + i][DIM + i] = body.inertia[ANG_MATRIX_ENTRY[i][i]] + body.stiffening;
    }
}

impl<D: Doubles> System<'_, D> {
    /// Assembles H = M + S + Σ Jᵀ slope J, and factors it.
    #[inline(always)]
    pub fn factor(&mut self) {
        for node in 0..self.nodes {
            start_diagonal(&mut self.matrix.diagonal[node], &self.bodies[node]);
        }
        for (block, _) in
            self.matrix.below.iter_mut().zip(self.is_assembled).filter(|(_, is_assembled)| !**is_assembled)
        {
            *block = [[D::zero(); DOF]; DOF];
        }
        for index in 0..self.terms.len() {
            self.assemble(index);
        }
        let bodies = &*self.bodies;
        self.matrix.factor(
            #[inline(always)]
            |node, axis| if axis < DIM { bodies[node].mass[axis] } else { bodies[node].min_inertia },
        );
    }

    #[inline(always)]
    fn assemble(&mut self, index: usize) {
        let (term, nodes) = (&self.terms[index], self.nodes);
        let mut sums = match term.pinned_rows {
            0 => Products::zero(),
            _ => Products::of_pin(&self.term_states[index].arms, self.rows[term.rows.start].slope),
        };
        for r in term.rows.start + term.pinned_rows..term.rows.end {
            let row = &self.rows[r];
            if D::bits(D::zero().lt(row.slope)) != 0 {
                sums.add_row(&row.jacobian, row.slope, self.row_kinds[r].is_linear);
            }
        }
        if !term.ball.is_empty() {
            sums.add_row(&radial_jacobian(&self.rows[term.ball.clone()]), D::splat(-1.0), false);
        }
        let [first, second] = term.bodies;
        if first < nodes {
            sums.add_to_diagonal::<0>(&mut self.matrix.diagonal[first]);
        }
        if second < nodes {
            sums.add_to_diagonal::<1>(&mut self.matrix.diagonal[second]);
        }
        if first < second && second < nodes {
            sums.add_below::<1>(&mut self.matrix.below[term.block], term.opens_block);
        } else if second < first && first < nodes {
            sums.add_below::<0>(&mut self.matrix.below[term.block], term.opens_block);
        }
    }

    /// J Z Jᵀ of a row, once the matrix holds its inverse Z.
    #[inline(always)]
    pub fn response(&self, term: &Term, jacobian: &Jacobian<D>, is_linear: bool) -> D {
        let mut sum = D::zero();
        for (a, b, factor) in [(0, 0, 1.0), (1, 1, 1.0), (1, 0, -2.0)] {
            if term.bodies[a].max(term.bodies[b]) < self.nodes {
                let block = self.matrix.block_at(term.bodies[a] as u32, term.bodies[b] as u32);
                let (left, right) = (jacobian.half(is_linear, a), jacobian.half(is_linear, b));
                for i in 0..DOF {
                    sum += left[i] * dot(&block[i], &right) * D::splat(factor);
                }
            }
        }
        sum
    }

    /// Adds to the right-hand side the impulses that the rows would give if the velocities did not change.
    #[inline(always)]
    pub fn add_row_impulses(&mut self) {
        for index in 0..self.terms.len() {
            let (term, mut sum) = (&self.terms[index], Jacobian::zero());
            if term.pinned_rows > 0 {
                for i in 0..DIM {
                    sum.linear[i] = self.rows[term.rows.start + i].base_impulse();
                }
                let arms = &self.term_states[index].arms;
                sum.angular = [cross(&arms[0], &sum.linear), cross(&arms[1], &sum.linear)];
            }
            for r in term.rows.start + term.pinned_rows..term.rows.end {
                let row = &self.rows[r];
                sum.add(self.row_kinds[r].is_linear, &row.jacobian, row.base_impulse());
            }
            if !term.ball.is_empty() {
                let rows = &self.rows[term.ball.clone()];
                sum.add(false, &radial_jacobian(rows), radial_base_speed(rows));
            }
            let [first, second] = term.bodies;
            if first < self.nodes {
                let (change, half) = (&mut self.changes[first], sum.half(true, 0));
                for i in 0..DOF {
                    change[i] -= half[i];
                }
            }
            if second < self.nodes {
                let (change, half) = (&mut self.changes[second], sum.half(true, 1));
                for i in 0..DOF {
                    change[i] += half[i];
                }
            }
        }
    }

    /// Works out each row's speed and impulse from the changes of velocity.
    #[inline(always)]
    pub fn evaluate(&mut self) {
        for index in 0..self.terms.len() {
            let term = &self.terms[index];
            each_speed(
                (term, &self.term_states[index]),
                (self.rows, self.row_kinds),
                [&self.changes[term.bodies[0]], &self.changes[term.bodies[1]]],
                #[inline(always)]
                |row, _, change| {
                    row.speed = row.base_speed + change;
                    row.impulse = row.offset - row.slope * row.speed;
                },
            );
            if !term.ball.is_empty() {
                Ball(&mut self.rows[term.ball.clone()]).evaluate();
            }
        }
    }
}
