//! Exercises for a class, each with its answer key.

mod exercise;
mod route;
mod tree;

use std::collections::HashSet;

use counterplay_core::notation::{list, quote};
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result, Rng, mix};

use exercise::BLANK;
pub use exercise::Sheet;

const ALGORITHMS: [&str; 4] = ["minimax", "alphabeta", "expectimax", "astar"];
const MOST_STUDENTS: usize = 1_000;

/// One student's exercise. It depends on nothing but the algorithm, the seed and the student's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worksheet {
    /// The student's name or number, which may be empty.
    pub student: String,
    /// As JSON: a [typed tree](crate::Tree::parse), or a graph for the `puzzle` command.
    pub exercise: String,
    /// The answer key as a JSON object.
    pub answers: String,
    /// What the student gets. It holds neither answers nor the seed.
    pub blank: Sheet,
    /// The same, filled in.
    pub key: Sheet,
}

impl Worksheet {
    /// An exercise in `minimax`, `alphabeta`, `expectimax` or `astar`. A tree's `depth` is 2, 3 (the
    /// default) or 4.
    pub fn new(mut algorithm: Spec, seed: u64, student: &str) -> Result<Worksheet> {
        let student = student.trim();
        let mut rng = Rng::new(student.bytes().fold(mix(seed), |sum, it| mix(sum ^ u64::from(it))));
        let exercise = match ALGORITHMS.into_iter().find(|name| *name == algorithm.name()) {
            Some("astar") => route::exercise(&mut rng),
            Some(name) => tree::exercise(name, algorithm.number("depth", 3, 2..=4)?, &mut rng)?,
            None => {
                let (name, names) = (quote(algorithm.name()), list(&ALGORITHMS));
                return Err(Error::bad_spec(format!("{name} has no worksheet; there are {names}")));
            }
        };
        algorithm.finish()?;
        let (name, owner) = match student {
            "" => (format!("Name: {}", BLANK.repeat(3)), String::new()),
            _ if student.parse::<u64>().is_ok() => (
                format!("Sheet {student}. Name: {}", BLANK.repeat(3)),
                format!("Sheet {student}, "),
            ),
            _ => (format!("Name: {student}"), format!("{student}, ")),
        };
        let key_title = format!("Answer key: {}", exercise.title);
        Ok(Worksheet {
            student: student.to_owned(),
            exercise: exercise.given.to_string(),
            answers: exercise.answers.to_string(),
            blank: exercise.sheet([exercise.title, &name], false),
            key: exercise.sheet([&key_title, &format!("{owner}seed {seed}")], true),
        })
    }

    /// A worksheet for each of up to 1,000 students, whose names must differ.
    pub fn for_class(algorithm: &Spec, seed: u64, students: &[String]) -> Result<Vec<Worksheet>> {
        let mut seen = HashSet::new();
        if !(1..=MOST_STUDENTS).contains(&students.len()) {
            return Err(Error::bad_spec("a class has from 1 to 1,000 students"));
        } else if let Some(name) = students.iter().find(|name| !seen.insert(name.trim())) {
            return Err(Error::bad_spec(format!(
                "two students are called {}, and would get the same worksheet; add an initial",
                quote(name.trim())
            )));
        }
        students.iter().map(|name| Worksheet::new(algorithm.clone(), seed, name)).collect()
    }

    /// The names of a class whose students go by numbers, from 1. There is one too many if the
    /// class is too large.
    #[doc(hidden)]
    pub fn numbers(count: u64) -> Vec<String> {
        (1..=count).take(MOST_STUDENTS + 1).map(|number| number.to_string()).collect()
    }
}
