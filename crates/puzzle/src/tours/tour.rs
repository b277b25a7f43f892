//! A tour as an array, which changes only by reversing segments (2-opt moves), and can undo them.

pub(super) struct ArrayTour {
    pub(super) cities: Vec<usize>,
    places: Vec<usize>,
    /// The reversals that can still be taken back.
    history: Vec<Segment>,
}

/// Consecutive places, which may wrap around.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) start: usize,
    pub(super) len: usize,
}

impl ArrayTour {
    pub(super) fn new(cities: Vec<usize>) -> Self {
        let mut places = vec![0; cities.len()];
        cities.iter().enumerate().for_each(|(place, &city)| places[city] = place);
        ArrayTour { cities, places, history: Vec::new() }
    }

    /// A place below twice the number of cities, brought into range.
    #[inline(always)]
    fn wrapped(&self, place: usize) -> usize {
        place.checked_sub(self.cities.len()).unwrap_or(place)
    }

    #[inline(always)]
    pub(super) fn place(&self, city: usize) -> usize {
        self.places[city]
    }

    #[inline(always)]
    pub(super) fn beside(&self, city: usize, forwards: bool) -> usize {
        let step = if forwards { 1 } else { self.cities.len() - 1 };
        self.cities[self.wrapped(self.places[city] + step)]
    }

    /// How many steps forwards it is from one city to another.
    #[inline(always)]
    pub(super) fn steps(&self, from: usize, to: usize) -> usize {
        self.wrapped(self.places[to] + self.cities.len() - self.places[from])
    }

    /// The segment from `first` to `last` going one way, or the rest of the tour if that is
    /// shorter; reversing either makes the same tour.
    #[inline(always)]
    pub(super) fn between(&self, first: usize, last: usize, forwards: bool) -> Segment {
        let (first, last) = if forwards { (first, last) } else { (last, first) };
        let (count, start) = (self.cities.len(), self.places[first]);
        let len = self.wrapped(self.places[last] + count - start) + 1;
        if 2 * len <= count {
            Segment { start, len }
        } else {
            Segment { start: self.wrapped(start + len), len: count - len }
        }
    }

    /// `segment.start` may lie up to a lap past the end.
    #[inline]
    pub(super) fn reverse(&mut self, segment: Segment) {
        self.flip(segment);
        self.history.push(segment);
    }

    fn flip(&mut self, Segment { start, len }: Segment) {
        let start = self.wrapped(start);
        for step in 0..len / 2 {
            let (a, b) = (self.wrapped(start + step), self.wrapped(start + len - 1 - step));
            let (left, right) = (self.cities[b], self.cities[a]);
            (self.cities[a], self.cities[b]) = (left, right);
            (self.places[left], self.places[right]) = (a, b);
        }
    }

    /// How many reversals can be taken back.
    pub(super) fn age(&self) -> usize {
        self.history.len()
    }

    pub(super) fn rewind(&mut self, age: usize) {
        while self.history.len() > age
            && let Some(segment) = self.history.pop()
        {
            self.flip(segment);
        }
    }

    /// Makes the tour as it stands the one of age 0.
    pub(super) fn settle(&mut self) {
        self.history.clear();
    }
}
