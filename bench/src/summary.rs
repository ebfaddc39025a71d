//! What a group's rows add up to: their geometric mean, and the scenes that fall short.

use crate::report::Comparison;
use crate::scenes::Group;

pub fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs: Vec<_> = ratios.into_iter().map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

/// Over every scene that has a ratio, whatever its quality.
pub fn mean_ratio<'a>(comparisons: impl IntoIterator<Item = &'a Comparison>) -> Option<f64> {
    geometric_mean(comparisons.into_iter().filter_map(Comparison::our_ratio))
}

/// Some sentences on one group's results on so many threads. Empty for a group that is not held to peers.
pub fn describe(group: Group, comparisons: &[&Comparison], threads: u32) -> String {
    let Some(mean) = mean_ratio(comparisons.iter().copied()).filter(|_| group.is_beside_peers()) else {
        return String::new();
    };
    let count = comparisons.iter().filter_map(|c| c.our_ratio()).count();
    let target = group.target_mean().map_or(String::new(), |target| {
        let is_met = mean <= target && comparisons.iter().all(|c| c.has_quality());
        format!(", which {} the target of {target:.2}", if is_met { "meets" } else { "misses" })
    });
    let names = |falls_short: fn(&Comparison) -> bool| {
        let short = comparisons.iter().filter(|c| c.our_ratio().is_some() && falls_short(c));
        short.map(|c| c.row.name).collect::<Vec<_>>()
    };
    let mut text = format!(
        "On {}, the geometric mean of {} is {mean:.2} of the fastest peer's time{target}. {}",
        counted(threads as usize, "thread"),
        counted(count, "scene"),
        losses(&names(|c| c.our_ratio() > Some(1.0))),
    );
    for (what, names) in [
        ("Its worst step is longer than a peer's", names(Comparison::misses_worst_step)),
        ("Its quality is worse", names(|c| !c.has_quality())),
    ] {
        if !names.is_empty() {
            text += &format!(" {what} in {}.", listed(&names));
        }
    }
    text
}

/// Names the scenes in which a peer is faster.
pub fn losses(names: &[&str]) -> String {
    match names {
        [] => "Riposte is the fastest in every one.".into(),
        _ => format!("Riposte is slower than a peer in {}.", listed(names)),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(names: &[&str]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::{Figure, Measurement, Outcome};

    /// Takes the time of a step and a defect, for Riposte, Rapier, Box3D, Jolt and PhysX. A time of 0 is not run.
    fn rocks(results: [(f64, f64); 5]) -> Comparison {
        let row = crate::scenes::all().iter().find(|row| row.name == "game-rocks-3d").unwrap();
        let outcomes = results.map(|(seconds, defect)| {
            let judge = || vec![Figure::defect(String::new(), defect, 0.0)];
            let measured = Outcome::Measured(Measurement::of_steps(vec![seconds], judge).unwrap());
            Some(if seconds == 0.0 { Outcome::NotRun } else { measured })
        });
        Comparison { row, outcomes: row.entries().zip(outcomes).collect() }
    }

    #[test]
    fn the_ratio_is_over_the_fastest_peer_that_ran_and_did_not_blow_up() {
        let comparison = rocks([(4.0, 0.0), (8.0, 0.0), (0.0, 0.0), (2.0, 0.0), (1.0, f64::NAN)]);
        assert_eq!(comparison.our_ratio(), Some(2.0));
        assert_eq!(comparison.worst_ratio(comparison.ours()), Some(2.0));
        let text = describe(Group::Game, &[&comparison], 1);
        assert!(text.contains("is 2.00") && text.contains("slower than a peer in `game-rocks-3d`"), "{text}");
    }

    #[test]
    fn a_peer_without_substeps_does_not_excuse_worse_quality() {
        let comparison = rocks([(1.0, 2.0), (9.0, 1.0), (9.0, 1.0), (9.0, 5.0), (9.0, 5.0)]);
        let text = describe(Group::Game, &[&comparison], 1);
        assert!(text.contains("misses the target") && text.contains("quality is worse"), "{text}");
    }
}
