//! Findings as text, CSV and a page with charts.

use counterplay_core::notation::printable;
use counterplay_core::words::{counted, markup};
use counterplay_core::{Error, Result};
use plotters::prelude::*;

use super::{Finding, Study};
use crate::words::rounded;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];
const LINE: usize = 96;
const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;max-width:900px;margin:2em auto;padding:0 1em;color:#22262b}\
    table{border-collapse:collapse}td,th{padding:3px 12px;text-align:right;border-bottom:1px solid #ddd}\
    td:first-child,th:first-child{text-align:left}svg{max-width:100%;height:auto;display:block}h2{margin-top:2em}\
    .wide{overflow-x:auto}.wide svg{min-width:600px}#conclusion{padding:.8em 1em;background:#eef5f3;border-radius:10px}\
    @media(min-width:700px){td+td{white-space:nowrap}#conclusion{font-size:1.15em}}\
    @media(max-width:699px){td,th{padding:3px 4px;font-size:13px}}";

/// A measure, its question, its unit, and what a value is multiplied by to be in that unit.
type Section = (&'static str, &'static str, &'static str, f64);

const SECTIONS: [Section; 4] = [
    (
        "preference",
        "Which skills do actors prefer?",
        "% of the time spent learning outside work",
        100.0,
    ),
    ("completed_share", "How many complete it?", "% of those who began it reached level 5", 100.0),
    (
        "days",
        "How long does each take?",
        "days to level 5: Kaplan-Meier mean, capped at the length of a run",
        1.0,
    ),
    ("theory", "Theory or practice?", "% of the learning time spent on theory", 100.0),
];
const METHODS: &str = "Brackets hold 95% intervals, from a bootstrap over whole runs; those for the \
    goals behind the leader are paired t intervals. A skill is complete at level 5. The Kaplan-Meier \
    mean allows for actors who were still learning when their run ended, but counts nobody for longer \
    than a run, so the true mean is higher where few complete a skill. \"Not reached\" means that \
    nobody did.";

type Rows = Vec<Vec<String>>;

fn cell(finding: Option<&Finding>, scale: f64) -> String {
    if let Some(&Finding {
        measure: "completed_share",
        began: Some(began @ 1..),
        completions,
        ..
    }) = finding
    {
        let done = completions.unwrap_or(0);
        return format!("{done} of {began} ({:.0}%)", 100.0 * done as f64 / began as f64);
    }
    let is_capped = finding.is_some_and(|it| it.measure == "days" && it.censored > Some(0));
    let bound = if is_capped { "at least " } else { "" };
    // Goals are given as exactly as in the conclusion.
    let places = if finding.is_some_and(|it| it.measure.starts_with("goals")) { 2 } else { 1 };
    let scaled = |it: &Finding| {
        [it.value, it.low, it.high].map(|number| Some(rounded(number? * scale, places)))
    };
    match finding.map(scaled) {
        _ if finding.is_some_and(|it| it.measure == "goals_behind" && it.value == Some(0.0)) => {
            "0".to_owned()
        }
        Some([Some(value), Some(low), Some(high)]) => {
            format!("{bound}{value} ({low} to {high})")
        }
        Some([Some(value), ..]) => format!("{bound}{value}"),
        _ => finding.and_then(|it| it.note).unwrap_or("-").to_owned(),
    }
}

fn find<'a>(
    findings: &'a [Finding],
    controller: &str,
    measure: &str,
    skill: Option<&str>,
) -> Option<&'a Finding> {
    findings.iter().find(|found| {
        (&*found.controller, found.measure, found.skill.as_deref()) == (controller, measure, skill)
    })
}

/// A spreadsheet must not take a file's name for a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", printable(text));
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A table for a terminal, with the figures aligned on the right.
fn aligned(table: &Rows) -> String {
    let width = |at: usize| table.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let padded = |(at, cell): (usize, &String)| match at {
        0 => format!("{cell:<0$}", width(0)),
        _ => format!("  {cell:>0$}", width(at)),
    };
    table.iter().map(|row| row.iter().enumerate().map(padded).collect::<String>() + "\n").collect()
}

/// A paragraph for a terminal.
fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE) {
            Some(line) => *line += &format!("{}{word}", if line.is_empty() { "" } else { " " }),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

fn html_table(table: &Rows) -> String {
    let mut html = "<div class=\"wide\"><table>".to_owned();
    for (at, row) in table.iter().enumerate() {
        let tag = if at == 0 { "th" } else { "td" };
        let cells = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", markup(cell)));
        html += &format!("<tr>{}</tr>", String::from_iter(cells));
    }
    html + "</table></div>"
}

impl Study {
    /// A column for each controller, and a row for each title, measure, skill and scale.
    fn table(&self, findings: &[Finding], rows: &[(&str, &str, Option<&str>, f64)]) -> Rows {
        let mut table = vec![[""].into_iter().chain(self.controllers()).map(printable).collect()];
        for &(title, measure, skill, scale) in rows {
            let cells =
                self.controllers().map(|it| cell(find(findings, it, measure, skill), scale));
            table.push([title.to_owned()].into_iter().chain(cells).collect());
        }
        table
    }

    fn overall(&self, findings: &[Finding]) -> Rows {
        let first = printable(self.controllers().next().unwrap_or_default());
        let difference = format!("  that share minus {first}'s, in percentage points");
        let mut rows = vec![
            ("goals reached by an actor", "goals", None, 1.0),
            ("  behind the leader", "goals_behind", None, 1.0),
            ("% of time with the worst need critical", "neglect", None, 100.0),
            ("% of learning time spent on theory", "theory", None, 100.0),
            (&difference, "theory_difference", None, 100.0),
        ];
        rows.retain(|row| self.scenarios.len() > 1 || !row.0.starts_with(' '));
        self.table(findings, &rows)
    }

    fn by_skill(&self, findings: &[Finding], (measure, .., scale): Section) -> Rows {
        let rows = self.world.skills.iter().map(|it| (&*it.name, measure, Some(&*it.name), scale));
        self.table(findings, &Vec::from_iter(rows))
    }

    fn summary(&self) -> String {
        let (runs, days) = (counted(self.runs as u64, "run"), counted(self.days, "day"));
        format!(
            "{}: {runs} of {days} under each controller, from seed {}.",
            self.world.name, self.scenarios[0].seed
        )
    }

    /// The conclusion, and the findings as tables for a terminal.
    pub fn text(&self, findings: &[Finding]) -> String {
        let (conclusion, overall) = (wrapped(&self.conclusion(findings)), self.overall(findings));
        let mut text = format!("{conclusion}\n{}\n\n{}", self.summary(), aligned(&overall));
        for section @ (_, question, unit, _) in SECTIONS {
            text +=
                &format!("\n{question} ({unit})\n{}", aligned(&self.by_skill(findings, section)));
        }
        text + "\n" + &wrapped(METHODS)
    }

    /// The findings as CSV, a line each.
    pub fn csv(&self, findings: &[Finding]) -> String {
        let mut csv =
            "controller,measure,skill,value,low,high,began,censored,completions,method,note\n"
                .to_owned();
        let number = |number: Option<f64>| number.map_or(String::new(), |it| format!("{it:.6}"));
        let count = |count: Option<usize>| count.map_or(String::new(), |it| it.to_string());
        for found in findings {
            let numbers = [found.value, found.low, found.high].map(number).join(",");
            let counts = [found.began, found.censored, found.completions].map(count).join(",");
            let (name, skill) = (csv_text(&found.controller), found.skill.as_deref().unwrap_or(""));
            let (method, note) = (csv_text(found.method), found.note.unwrap_or(""));
            csv +=
                &format!("{name},{},{skill},{numbers},{counts},{method},{note}\n", found.measure);
        }
        csv
    }

    /// The findings as an HTML page that needs no other file.
    pub fn html(&self, findings: &[Finding]) -> Result<String> {
        let legend = self.controllers().zip(COLOURS.iter().cycle());
        let legend: String = legend
            .map(|(name, RGBColor(r, g, b))| {
                format!("<b style=\"color:rgb({r},{g},{b})\">● {}</b> ", markup(name))
            })
            .collect();
        let mut page = format!(
            "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
             <title>Life study</title><style>{STYLE}</style><h1>Life study</h1><p id=\"conclusion\">{}</p><p>{} These are properties of the model, and not of people.</p>{}",
            markup(&self.conclusion(findings)),
            markup(&self.summary()),
            html_table(&self.overall(findings))
        );
        for section in SECTIONS {
            let mut chart = String::new();
            self.draw(&mut chart, findings, section)
                .map_err(|error| Error::unsupported(format!("cannot plot: {error}")))?;
            let table = html_table(&self.by_skill(findings, section));
            // A chart shows neither counts nor what was not reached.
            let open = if matches!(section.0, "completed_share" | "days") { " open" } else { "" };
            page += &format!(
                "<h2>{}</h2><p>{legend}</p><div class=\"wide\">{chart}</div><details{open}><summary>The numbers</summary>{table}</details>",
                section.1
            );
        }
        Ok(format!("{page}<h2>Methods</h2><p>{}</p></html>\n", markup(METHODS)))
    }

    /// A row for each skill, and in it a dot with its interval for each controller.
    fn draw(
        &self,
        svg: &mut String,
        findings: &[Finding],
        (measure, _, unit, scale): Section,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (skills, lanes) = (&self.world.skills, self.scenarios.len() as f64 + 1.0);
        let measured = findings.iter().filter(|found| found.measure == measure);
        let most = measured.filter_map(|found| found.high.or(found.value)).fold(0.01, f64::max)
            * scale
            * 1.04;
        let area =
            SVGBackend::with_string(svg, (860, 70 + 32 * skills.len() as u32)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .x_label_area_size(48)
            .y_label_area_size(130)
            .build_cartesian_2d(0.0..most, -(skills.len().max(1) as f64)..0.0)?;
        let (faint, font) = (RGBColor(228, 228, 228), ("sans-serif", 17));
        chart
            .configure_mesh()
            .disable_y_mesh()
            .y_labels(0)
            .max_light_lines(0)
            .bold_line_style(faint)
            .label_style(font)
            .x_label_formatter(&|value| format!("{}", (value * 100.0).round() / 100.0))
            .x_desc(unit)
            .draw()?;
        for (row, skill) in skills.iter().enumerate() {
            let top = -(row as f64);
            let (_, y) = chart.backend_coord(&(0.0, top - 0.3));
            area.draw_text(&skill.name, &font.into(), (12, y))?;
            chart.draw_series([PathElement::new([(0.0, top), (most, top)], faint)])?;
            let of_skill =
                |it: &&Finding| it.measure == measure && it.skill.as_ref() == Some(&skill.name);
            let notes: Option<Vec<_>> =
                findings.iter().filter(of_skill).map(|it| it.note).collect();
            if let Some(note) = notes.and_then(|notes| notes.into_iter().max()) {
                area.draw_text(note, &font.into(), (150, y))?;
            }
            for (lane, (controller, colour)) in
                self.controllers().zip(COLOURS.iter().cycle()).enumerate()
            {
                let Some(found) = find(findings, controller, measure, Some(&skill.name)) else {
                    continue;
                };
                let point = |value: f64| (value * scale, top - (lane as f64 + 1.0) / lanes);
                chart.draw_series(found.low.zip(found.high).map(|(low, high)| {
                    PathElement::new([point(low), point(high)], colour.stroke_width(2))
                }))?;
                chart.draw_series(
                    found.value.map(|value| Circle::new(point(value), 3, colour.filled())),
                )?;
            }
        }
        Ok(area.present()?)
    }
}
