//! TSPLIB files of tour problems.

use counterplay_core::Result;
use counterplay_core::notation::{list, quote};

use super::cities::{Cities, FARTHEST, MOST_CITIES};
use super::metric::{METRICS, Metric};
use crate::reading::{bail, fault, last_line, lines};

/// Whether a row and a column of the matrix are in the file.
type Listed = fn(usize, usize) -> bool;

/// A triangle read by columns has the same numbers as the other triangle read by rows.
const FORMATS: [(&str, Listed); 9] = [
    ("FULL_MATRIX", |_, _| true),
    ("UPPER_ROW", |row, column| column > row),
    ("LOWER_ROW", |row, column| column < row),
    ("UPPER_DIAG_ROW", |row, column| column >= row),
    ("LOWER_DIAG_ROW", |row, column| column <= row),
    ("UPPER_COL", |row, column| column < row),
    ("LOWER_COL", |row, column| column > row),
    ("UPPER_DIAG_COL", |row, column| column <= row),
    ("LOWER_DIAG_COL", |row, column| column >= row),
];
const MOST_LISTED: usize = 5000;

impl Cities {
    /// Reads a TSPLIB file of type `TSP` or `ATSP`.
    pub fn parse(text: &str) -> Result<Cities> {
        let mut file =
            File { lines: lines(text).peekable(), found: Found::default(), end: last_line(text) };
        while let Some((line, content)) = file.lines.next() {
            let pair = content.split_once(':').or(content.split_once([' ', '\t']));
            let (key, value) = pair.unwrap_or((content, ""));
            match key.trim().to_ascii_uppercase().as_str() {
                "EOF" => break,
                key => file.entry(line, key, value.trim())?,
            }
        }
        file.finish()
    }
}

#[derive(Default)]
struct Found {
    name: String,
    is_asymmetric: bool,
    count: Option<usize>,
    metric: Option<(Metric, usize)>,
    format: Option<Listed>,
    coordinates: Vec<[f64; 3]>,
    display: Vec<[f64; 3]>,
    matrix: Vec<u32>,
}

struct File<I: Iterator> {
    lines: std::iter::Peekable<I>,
    found: Found,
    end: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> File<I> {
    fn entry(&mut self, line: usize, key: &str, value: &str) -> Result<()> {
        let word = value.split_whitespace().next().unwrap_or("");
        match key {
            "NAME" => self.found.name = value.to_owned(),
            "COMMENT" | "DISPLAY_DATA_TYPE" | "NODE_COORD_TYPE" => {}
            "TYPE" => {
                self.found.is_asymmetric =
                    choose(line, key, word, &[("TSP", false), ("ATSP", true)])?
            }
            "DIMENSION" if self.found.count.is_some() => bail!(line, "a second DIMENSION"),
            "DIMENSION" => {
                let count = value.parse().ok().filter(|count| (1..=MOST_CITIES).contains(count));
                if count.is_none() {
                    bail!(line, "DIMENSION must be from 1 to {MOST_CITIES}, not {}", quote(value));
                }
                self.found.count = count;
            }
            "EDGE_WEIGHT_TYPE" => self.found.metric = Some(choose(line, key, word, &METRICS)?),
            "EDGE_WEIGHT_FORMAT" if word.eq_ignore_ascii_case("FUNCTION") => {}
            "EDGE_WEIGHT_FORMAT" => self.found.format = Some(choose(line, key, word, &FORMATS)?),
            "NODE_COORD_SECTION" => {
                let (_, axes) = needed(self.found.metric, line, "EDGE_WEIGHT_TYPE")?;
                self.found.coordinates = self.points(line, axes)?;
            }
            "DISPLAY_DATA_SECTION" => self.found.display = self.points(line, 2)?,
            "EDGE_WEIGHT_SECTION" => self.found.matrix = self.weights(line)?,
            _ if key.ends_with("_SECTION") => bail!(line, "{} is not supported", quote(key)),
            _ if is_data(key) => {
                bail!(line, "more numbers than DIMENSION calls for, or numbers outside a section")
            }
            _ => bail!(line, "{} is not a keyword of a TSPLIB tour problem", quote(key)),
        }
        Ok(())
    }

    /// The next line of a section that began or last went on at `line`.
    fn data(&mut self, line: usize, progress: impl Fn() -> String) -> Result<(usize, &'a str)> {
        let next = self.lines.next_if(|(_, content)| is_data(content));
        let line = self.lines.peek().map_or(line, |&(next, _)| next);
        next.ok_or_else(|| fault(line, format!("the section ends after {}", progress())))
    }

    fn points(&mut self, mut line: usize, axes: usize) -> Result<Vec<[f64; 3]>> {
        let count = needed(self.found.count, line, "DIMENSION")?;
        let mut points = vec![None; count];
        for read in 0..count {
            let content;
            (line, content) = self.data(line, || format!("{read} of {count} cities"))?;
            let words: Vec<_> = content.split_whitespace().collect();
            if words.len() != axes + 1 {
                bail!(line, "{} is not a city's number and {axes} coordinates", quote(content));
            }
            let city = words[0].parse::<usize>().ok();
            let slot = city.and_then(|city| points.get_mut(city.checked_sub(1)?));
            let Some(slot @ None) = slot else {
                bail!(line, "city {} is repeated, or not from 1 to {count}", quote(words[0]));
            };
            let point = slot.insert([0.0; 3]);
            for (axis, word) in words[1..].iter().enumerate() {
                point[axis] = match word.parse::<f64>() {
                    Ok(value) if value.abs() <= FARTHEST => value,
                    _ => bail!(line, "{} is not a coordinate within ±{FARTHEST}", quote(word)),
                };
            }
        }
        Ok(points.into_iter().flatten().collect())
    }

    fn weights(&mut self, mut line: usize) -> Result<Vec<u32>> {
        let count = needed(self.found.count, line, "DIMENSION")?;
        let listed = needed(self.found.format, line, "EDGE_WEIGHT_FORMAT")?;
        if count > MOST_LISTED {
            bail!(line, "a matrix has at most {MOST_LISTED} cities");
        }
        let places = (0..count * count).map(|at| (at / count, at % count));
        let mut places = places.filter(|&(row, column)| listed(row, column)).peekable();
        let (mut matrix, mut read) = (vec![0; count * count], 0);
        while places.peek().is_some() {
            let content;
            (line, content) =
                self.data(line, || format!("{read} distances, too few for {count} cities"))?;
            for word in content.split_whitespace() {
                let Some((row, column)) = places.next() else {
                    bail!(line, "too many distances for {count} cities")
                };
                read += 1;
                // Files mark the way from a city to itself with all kinds of numbers.
                if row == column && word.parse::<f64>().is_ok() {
                    continue;
                }
                let (distance, mirrored) = (distance(word, line)?, matrix[column * count + row]);
                matrix[row * count + column] = distance;
                if !listed(column, row) {
                    matrix[column * count + row] = distance;
                } else if column < row && distance != mirrored && !self.found.is_asymmetric {
                    let (a, b) = (column + 1, row + 1);
                    let clash = format!("{a} to {b} is {mirrored}, but {b} to {a} is {distance}");
                    bail!(line, "{clash}; if that is meant, begin the file with `TYPE: ATSP`");
                }
            }
        }
        Ok(matrix)
    }

    fn finish(self) -> Result<Cities> {
        let Found { name, count, metric, coordinates, display, matrix, .. } = self.found;
        let missing = |what: &str| fault(self.end, format!("the file ends without {what}"));
        let count = count.ok_or_else(|| missing("a DIMENSION"))?;
        let (metric, _) = metric.ok_or_else(|| missing("an EDGE_WEIGHT_TYPE"))?;
        let mut cities = match metric {
            Metric::Listed if matrix.is_empty() => return Err(missing("an EDGE_WEIGHT_SECTION")),
            Metric::Listed => {
                let layout = coordinates.iter().map(|&point| metric.on_paper(point)).collect();
                Cities { name, layout, ..Cities::listed(count, matrix) }
            }
            _ if coordinates.is_empty() => return Err(missing("a NODE_COORD_SECTION")),
            _ => Cities { name, ..Cities::placed(coordinates, metric) },
        };
        if !display.is_empty() {
            cities.layout = display.iter().map(|&[x, y, _]| (x, y)).collect();
        }
        Ok(cities)
    }
}

fn is_data(content: &str) -> bool {
    content.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
}

fn distance(word: &str, line: usize) -> Result<u32> {
    match word.parse::<f64>() {
        Ok(value) if value < 0.0 => bail!(line, "the distance {} is negative", quote(word)),
        Ok(value) if value.fract() == 0.0 && value <= u32::MAX.into() => Ok(value as u32),
        _ => bail!(line, "{} is not a whole distance up to {}", quote(word), u32::MAX),
    }
}

fn needed<T>(value: Option<T>, line: usize, key: &str) -> Result<T> {
    value.ok_or_else(|| fault(line, format!("{key} must come before this section")))
}

fn choose<T: Copy>(line: usize, key: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        fault(line, format!("{key} {} is not supported, only {}", quote(word), list(&names)))
    })
}
