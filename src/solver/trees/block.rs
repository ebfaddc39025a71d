//! The dense blocks of the factorisation: a number for each way in which a body can move, linear ones first.
//!
//! They are in double precision, since a tree adds the inertia of its heaviest part to that of its lightest.
//! With nalgebra's fixed-size types, the arithmetic of one node measured a fifth slower.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::joint::DOF;

#[derive(Clone, Copy, Default)]
pub struct Column(pub [f64; DOF]);

/// By rows.
#[derive(Clone, Copy, Default)]
pub struct Block(pub [Column; DOF]);

impl Column {
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f64 {
        let mut sum = 0.0;
        for i in 0..DOF {
            sum += self.0[i] * other.0[i];
        }
        sum
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f64) {
        for i in 0..DOF {
            self.0[i] += other.0[i] * factor;
        }
    }
}

impl AddAssign for Column {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.add_scaled(&other, 1.0);
    }
}

impl Add for Column {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Neg for Column {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.map(|value| -value))
    }
}

impl Block {
    #[inline]
    pub fn transposed(&self) -> Self {
        Self(from_fn(|i| Column(from_fn(|j| self.0[j].0[i]))))
    }

    /// The sum of its rows with these weights: the product with its transpose, or with itself if it is symmetric.
    #[inline]
    pub fn combine(&self, weights: &Column) -> Column {
        let mut sum = Column::default();
        for i in 0..DOF {
            sum.add_scaled(&self.0[i], weights.0[i]);
        }
        sum
    }

    /// The symmetric `inner` as these rows see it: `self * inner * selfᵀ`.
    #[inline]
    pub fn sandwich(&self, inner: &Self) -> Self {
        &(self * inner) * &self.transposed()
    }

    /// Of a positive definite block, by Gauss-Jordan elimination, which then needs no pivoting. A row that
    /// is zero, or that rounding has made so, stays zero.
    pub fn inverse(mut self) -> Self {
        for k in 0..DOF {
            let pivot = std::mem::replace(&mut self.0[k].0[k], 1.0);
            let mut row = Column::default();
            row.add_scaled(&self.0[k], if pivot > 0.0 { 1.0 / pivot } else { 0.0 });
            for other in &mut self.0 {
                let factor = std::mem::replace(&mut other.0[k], 0.0);
                other.add_scaled(&row, -factor);
            }
            self.0[k] = row;
        }
        self
    }
}

impl Mul<&Column> for &Block {
    type Output = Column;

    #[inline]
    fn mul(self, column: &Column) -> Column {
        Column(from_fn(|i| self.0[i].dot(column)))
    }
}

impl Mul for &Block {
    type Output = Block;

    #[inline]
    fn mul(self, other: Self) -> Block {
        Block(from_fn(|i| other.combine(&self.0[i])))
    }
}

impl Add for Block {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + -other.0[i]))
    }
}
