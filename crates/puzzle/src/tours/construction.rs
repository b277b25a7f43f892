//! First tours, for local search to improve.

use counterplay_core::{Meter, Stop};

use super::Cities;
use super::neighbours::Neighbours;

/// Always goes on to the nearest city that is left, or to the first such among its `neighbours`.
pub(super) fn nearest_neighbour_tour(
    cities: &Cities,
    neighbours: &Neighbours,
    meter: &mut Meter,
) -> Result<Vec<usize>, Stop> {
    let (mut tour, mut visited) = (vec![0], vec![false; cities.count]);
    let mut waiting: Vec<_> = (0..cities.count).collect();
    while let Some(&here) = tour.last().filter(|_| tour.len() < cities.count) {
        meter.tick()?;
        visited[here] = true;
        let near = neighbours[here].iter().map(|&(city, _)| city).find(|&city| !visited[city]);
        tour.extend(near.or_else(|| {
            waiting.retain(|&city| !visited[city]);
            waiting.iter().copied().min_by_key(|&city| cities.distance(here, city))
        }));
    }
    Ok(tour)
}

/// A tour for when a limit leaves no time or memory. It takes about as long as reading the cities:
/// up and down strips of a map, or by the nearest neighbours of a matrix.
pub(super) fn instant_tour(cities: &Cities) -> Vec<usize> {
    let (mut tour, points) = (Vec::from_iter(0..cities.count), &cities.coordinates);
    if points.is_empty() {
        for at in 1..tour.len() {
            let nearest =
                (at..tour.len()).min_by_key(|&it| cities.distance(tour[at - 1], tour[it]));
            tour.swap(at, nearest.unwrap_or(at));
        }
        return tour;
    }
    tour.sort_unstable_by(|&a, &b| points[a][0].total_cmp(&points[b][0]));
    for (number, strip) in tour.chunks_mut((3 * cities.count).isqrt()).enumerate() {
        strip.sort_unstable_by(|&a, &b| points[a][1].total_cmp(&points[b][1]));
        if number % 2 == 1 {
            strip.reverse();
        }
    }
    tour
}
