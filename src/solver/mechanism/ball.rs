//! Three rows whose impulses lie within a ball, as a rotation drive's do.
//!
//! Outside the ball, the unbounded impulses t shrink to λᵢ = tᵢ / (1 + μ gᵢ), with the μ that puts them on it. Their
//! slope is then diag(s) - c cᵀ, where sᵢ = gᵢ / (1 + μ gᵢ) and c is s λ scaled so that the slope along λ is none.

use glamx::DVec3;

use super::rows::{Row, System};

/// Newton's method for μ converges from below, in a few steps.
const MAX_ITERATIONS: usize = 20;

/// The impulses after `share` of the present step, and each row's parts of s and c.
#[cold]
pub(super) fn respond(block: &[Row], share: f64) -> ([f64; 3], [[f64; 2]; 3]) {
    let of = |part: &dyn Fn(&Row) -> f64| DVec3::new(part(&block[0]), part(&block[1]), part(&block[2]));
    let (gains, most) = (of(&|row| row.gain), block[0].bounds[1]);
    let free = of(&|row| row.base - row.gain * (row.change + share * row.step));
    let (mut impulses, mut slopes, mut radial, mut multiplier) = (free, gains, DVec3::ZERO, 0.0);
    if free.length_squared() > most * most {
        for _ in 0..MAX_ITERATIONS {
            let (direction, size) = impulses.normalize_and_length();
            if size <= most * (1.0 + 1e-12) {
                break;
            }
            multiplier += (size / most - 1.0) / direction.dot(slopes * direction);
            (impulses, slopes) = (free / (1.0 + multiplier * gains), gains / (1.0 + multiplier * gains));
        }
        let resistance = impulses.dot(slopes * impulses);
        radial = if resistance > 0.0 { slopes * impulses / resistance.sqrt() } else { DVec3::ZERO };
    }
    (impulses.to_array(), [0, 1, 2].map(|i| [slopes[i], radial[i]]))
}

/// How much the impulse of row `own` falls over the whole step, with these slopes.
#[cold]
pub(super) fn fall(block: &[Row], own: usize, slopes: [[f64; 2]; 3]) -> f64 {
    let radial: f64 = block.iter().zip(slopes).map(|(row, slope)| slope[1] * row.step).sum();
    slopes[own][0] * block[own].step - slopes[own][1] * radial
}

/// Whether these slopes differ from the factored ones by over `share`.
#[cold]
pub(super) fn is_stale(block: &[Row], slopes: [[f64; 2]; 3], share: f64) -> bool {
    let entry = |slopes: &[[f64; 2]; 3], i: usize, j: usize| {
        (if i == j { slopes[i][0] } else { 0.0 }) - slopes[i][1] * slopes[j][1]
    };
    let factored = [0, 1, 2].map(|i| block[i].slope);
    // The slope along the impulses is none, so only the mass can hide an error there.
    (0..3).any(|i| {
        let scale = block[i].jacobian.mass + if factored[i][1] == 0.0 { factored[i][0] } else { 0.0 };
        (0..3).any(|j| (entry(&slopes, i, j) - entry(&factored, i, j)).abs() > share * scale)
    })
}

/// Adds Jᵀ slope J. The rows lie along one path.
#[cold]
pub(super) fn add_block(system: &System, block: &[Row], matrix: &mut [f64]) {
    let entries = [0, 1, 2].map(|i| system.entries_of(&block[i].jacobian));
    let radial = |depth: usize| (0..3).map(|i| block[i].slope[1] * entries[i][depth]).sum::<f64>();
    for (row, own) in block.iter().zip(entries) {
        let left = |depth: usize| row.slope[0] * own[depth] - row.slope[1] * radial(depth);
        system.pattern.add_outer(matrix, row.jacobian.last, left, own);
    }
}
