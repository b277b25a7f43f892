//! A search on its map, with the numbers of the columns and rows.

use crate::scene::{Cell, Map, Mark, Node, Scene, SvgFragment};

/// The most numbers along a side of a slide's map.
const MOST_NUMBERS: f64 = 45.0;
/// The most columns and rows that a terminal shows.
const MOST_PRINTED: (usize, usize) = (60, 64);

/// The map as the search leaves it, with one element of the class `node` for each node.
pub(super) fn drawing(scene: &Scene, Map { ground, route, .. }: &Map) -> SvgFragment {
    let cell = |node: &Node| {
        let class = node.look.mark.class();
        let Some(cell @ (x, y)) = node.cell else { return "<g class='node'/>".to_owned() };
        let circle =
            |radius| format!("<circle class='node {class}' cx='{x}.5' cy='{y}.5' r='{radius}'/>\n");
        // A ring leaves the letter of a start or of the goal in sight.
        match node.parent == Some(0) || route.last() == Some(&cell) {
            true => format!("<g class='end'>{}</g>", circle(".5")),
            false => circle(".3"),
        }
    };
    // The first and the last segment stop short of the letters on the start and the goal.
    let inner = route.get(1..route.len().saturating_sub(1)).unwrap_or_default();
    let points: String = inner.iter().map(|(x, y)| format!("{x}.5,{y}.5 ")).collect();
    let [first, last] = [route.get(..2), route.rchunks_exact(2).next()].map(|pair| match pair {
        Some(&[(x, y), (to_x, to_y)]) => {
            let between = |a: u16, b: u16| f64::from(a).midpoint(b.into()) + 0.5;
            format!("{},{} ", between(x, to_x), between(y, to_y))
        }
        _ => String::new(),
    });
    let pen = (ground.width / 330.0).max(ground.height / 160.0).max(0.3);
    let svg = format!(
        "{}<g class='map'>{}<polyline class='route' stroke-width='{pen:.2}' points='{first}{points}{last}'/></g>",
        ground.svg,
        scene.nodes.iter().map(cell).collect::<String>()
    );
    SvgFragment { svg, ..*ground }
}

pub(super) fn with_rulers(SvgFragment { width, height, svg }: SvgFragment) -> SvgFragment {
    let crowding = (width / MOST_NUMBERS).max(2.0 * height / MOST_NUMBERS);
    let step = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(|&it| it as f64 >= crowding);
    let (step, size) = (step.unwrap_or(500), 0.55 * crowding.max(0.6));
    let margin = 2.4 * size;
    let number = |x: f64, y: f64, number: usize| {
        format!(
            "<text class='label' transform='translate({x:.2} {y:.2}) scale({:.4})' y='7'>{number}</text>",
            size / 20.0
        )
    };
    let columns = (0..width as usize).step_by(step).map(|x| number(x as f64 + 0.5, -size, x));
    let rows = (0..height as usize).step_by(step).map(|y| number(-margin / 2.0, y as f64 + 0.5, y));
    let svg = format!(
        "<g transform='translate({margin:.2} {margin:.2})'>{svg}<g font-size='20' text-anchor='middle'>{}</g></g>",
        columns.chain(rows).collect::<String>()
    );
    SvgFragment { width: width + margin, height: height + margin, svg }
}

/// The whole map if it fits, or else the part that the search has reached. A cell is two characters.
pub(super) fn text(scene: &Scene, map: &Map) -> Vec<String> {
    let (width, height) = (map.ground.width as usize, map.ground.height as usize);
    let sign = |node: &Node| match node.look.mark {
        Mark::Open => Some((node.cell?, "o ")),
        Mark::Done | Mark::Best => Some((node.cell?, "· ")),
        _ => None,
    };
    let mut signs: Vec<(Cell, &str)> = scene.nodes.iter().filter_map(sign).collect();
    signs.extend(map.route.iter().map(|&cell| (cell, "* ")));
    signs.extend(map.route.last().map(|&goal| (goal, "G ")));
    signs.extend(map.route.first().copied().or(scene.nodes[scene.root].cell).zip(Some("S ")));
    let span = |axis: fn(Cell) -> u16, size: usize, most: usize| {
        let places = signs.iter().map(|&(cell, _)| usize::from(axis(cell)));
        let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        let span = if size <= most { 0..size } else { low.saturating_sub(1)..(high + 2).min(size) };
        Some(span).filter(|span| span.len() <= most)
    };
    let columns = span(|cell| cell.0, width, MOST_PRINTED.0);
    let Some((columns, rows)) = columns.zip(span(|cell| cell.1, height, MOST_PRINTED.1)) else {
        return vec!["The search covers too much of the map to print; a file can show it.".into()];
    };
    let ground = |x, y| if map.free[y * width + x] { "  " } else { "██" };
    let row = |y| columns.clone().map(|x| ground(x, y)).collect();
    let mut cells: Vec<Vec<&str>> = rows.clone().map(row).collect();
    for ((x, y), sign) in signs {
        cells[usize::from(y) - rows.start][usize::from(x) - columns.start] = sign;
    }
    let digits = |place: u32| {
        let digit = |x: usize| match x / 10_usize.pow(place) {
            0 if place > 0 => "  ".to_owned(),
            number => format!("{} ", number % 10),
        };
        format!("     {}", columns.clone().map(digit).collect::<String>().trim_end())
    };
    let heading = (0..=(columns.end - 1).max(1).ilog10()).rev().map(digits);
    let body = rows.zip(cells).map(|(y, row)| format!("{y:>4} {}", row.concat()));
    let legend = "Cells are named column,row; read a column's number downwards. \
                  * solution, · closed, o frontier.";
    heading.chain(body).chain([legend.to_owned()]).collect()
}
