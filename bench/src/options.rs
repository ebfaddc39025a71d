//! The command line.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;

use crate::backend::Engine;
use crate::robots;
use crate::scene::Dim;
use crate::scenes::{self, Entry, Row};
use crate::serial;

pub const USAGE: &str = "\
Usage: cargo xtask bench [OPTIONS] [SCENE...]

A SCENE is a name, a part of one (`rays`, `2d-`), or a group: `main`, `shapes`, `game`, `soft`, `robots`,
`extra`, `scale`. The default is every scene.
With `serial` as the first argument, it measures the serial share of a step instead.

  --engines LIST   riposte, rapier, box, jolt, physx [default: all]
  --threads LIST   thread counts, the caller included [default: 1,2]
  --runs N         runs of each engine; the fastest counts [default: 3]
  --size FACTOR    multiplies the number of objects [default: 1]
  --robots FOLDER  the MJCF and URDF models of the group `robots`, which is not run without them
  --write-docs     rewrites the tables and charts of the groups that ran, in docs/
  --library PATH   Riposte's shared library (xtask passes it)
  --python PATH    a Python with Riposte and MuJoCo, for the robots (xtask passes it)
  --list           prints the scenes' names
";

pub struct Options {
    pub rows: Vec<&'static Row>,
    /// If that group was asked for.
    pub robots: Option<robots::Setup>,
    pub engines: Vec<Engine>,
    pub threads: Vec<u32>,
    pub runs: u32,
    pub size: f32,
    pub library: Option<PathBuf>,
    /// The manual's folder, if the results are to go there.
    pub docs: Option<PathBuf>,
}

pub enum Request {
    Help,
    List,
    Compare(Options),
    Serial(Options),
    /// One measurement, asked for by the harness itself.
    Child {
        backend: PathBuf,
        entry: Entry,
        dim: Dim,
        threads: u32,
        size: f32,
    },
}

pub fn parse() -> Result<Request> {
    let mut options = Options {
        rows: Vec::new(),
        robots: None,
        engines: Engine::ALL.to_vec(),
        threads: vec![1, 2],
        runs: 3,
        size: 1.0,
        library: None,
        docs: None,
    };
    let (mut patterns, mut child, mut entry) = (Vec::new(), None, 0);
    let mut setup = robots::Setup::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("engines") => {
                let list = parser.value()?.string()?;
                options.engines = list.split(',').map(str::parse).collect::<Result<_>>()?;
            }
            Long("threads") => {
                let list = parser.value()?.string()?;
                options.threads = list.split(',').map(|n| count("--threads", n)).collect::<Result<_>>()?;
            }
            Long("runs") => options.runs = count("--runs", &parser.value()?.string()?)?,
            Long("size") => options.size = parser.value()?.parse().context("--size takes a number")?,
            Long("library") => options.library = Some(parser.value()?.into()),
            Long("write-docs") => options.docs = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs").into()),
            Long("robots") => setup.models = Some(parser.value()?.into()),
            Long("python") => setup.python = Some(parser.value()?.into()),
            Long("child") => child = Some(parser.value()?.into()),
            Long("entry") => entry = parser.value()?.parse()?,
            Long("list") => return Ok(Request::List),
            Long("help") | Short('h') => return Ok(Request::Help),
            Value(pattern) => patterns.push(pattern.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    ensure!(options.size.is_finite() && options.size > 0.0, "--size must be positive and finite");
    let is_usual = options.threads == [1, 2] && options.engines == Engine::ALL && options.size == 1.0;
    ensure!(options.docs.is_none() || is_usual, "--write-docs needs the default engines, threads and size");
    let is_serial = patterns.first().is_some_and(|first| first == "serial");
    if is_serial {
        patterns =
            if patterns.len() > 1 { patterns.split_off(1) } else { serial::SCENES.map(Into::into).into() };
    }
    options.rows = select(&patterns)?;
    options.robots = (patterns.is_empty() || patterns.iter().any(|p| p == robots::NAME)).then_some(setup);
    Ok(match child {
        Some(backend) => {
            let row = options.rows[0];
            let entry = row.entries().nth(entry).context("the row has no such entry")?;
            Request::Child { backend, entry, dim: row.dim, threads: options.threads[0], size: options.size }
        }
        None if is_serial => Request::Serial(options),
        None => Request::Compare(options),
    })
}

fn count(option: &str, text: &str) -> Result<u32> {
    let parsed = text.parse().map(NonZeroU32::get);
    parsed.with_context(|| format!("{option} takes a positive whole number, not `{text}`"))
}

fn select(patterns: &[String]) -> Result<Vec<&'static Row>> {
    let rows = scenes::all();
    let matches = |row: &Row, pattern: &str| {
        let is_a_name = rows.iter().any(|row| row.name == pattern);
        if is_a_name {
            row.name == pattern
        } else {
            row.name.contains(pattern) || row.group.name() == pattern
        }
    };
    for pattern in patterns.iter().filter(|pattern| *pattern != robots::NAME) {
        ensure!(rows.iter().any(|row| matches(row, pattern)), "no scene matches `{pattern}`; see --list");
    }
    Ok(rows.iter().filter(|row| patterns.is_empty() || patterns.iter().any(|p| matches(row, p))).collect())
}
