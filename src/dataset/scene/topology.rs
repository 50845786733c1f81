//! A mesh as an index list for one kind of primitive.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::{Face, Mesh};
use crate::dataset::case::Primitive;

/// No strip is longer than 8-bit indices can address, so splitting a batch never cuts one.
const LONGEST_STRIP: usize = 256;

/// Indices, in runs that each need a draw of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    /// How the indices are joined.
    pub primitive: Primitive,
    /// Vertex numbers.
    pub indices: Vec<u32>,
    /// One for each strip, fan or loop; one in all for the other primitives.
    pub runs: Vec<Range<usize>>,
}

impl Topology {
    /// No indices yet.
    pub fn empty(primitive: Primitive) -> Self {
        Self { primitive, indices: Vec::new(), runs: Vec::new() }
    }

    /// The whole of `mesh`. Quads need a mesh of quads.
    pub fn of(mesh: &Mesh, primitive: Primitive) -> Self {
        let mut topology = Self::empty(primitive);
        let mut add = |run: &[u32]| topology.push(run);
        let triangles = || mesh.faces.iter().flat_map(Face::triangles);
        match primitive {
            Primitive::Triangles => triangles().for_each(|triangle| add(&triangle)),
            Primitive::Quads | Primitive::TriangleFan | Primitive::LineLoop => {
                mesh.faces.iter().for_each(|face| add(face.corners()));
            }
            Primitive::TriangleStrip => triangle_strips(&triangles().collect::<Vec<_>>(), add),
            Primitive::Lines => edges(mesh).iter().for_each(|edge| add(edge)),
            Primitive::LineStrip => line_strips(mesh, add),
            Primitive::Points => (0..mesh.vertices.len() as u32).for_each(|vertex| add(&[vertex])),
        }
        topology
    }

    /// Appends whole primitives, or one strip, fan or loop.
    pub fn push(&mut self, indices: &[u32]) {
        let start = self.indices.len();
        self.indices.extend_from_slice(indices);
        match self.runs.last_mut() {
            Some(run) if self.primitive.independent_size().is_some() => {
                run.end = self.indices.len()
            }
            _ => self.runs.push(start..self.indices.len()),
        }
    }

    /// The smallest parts that can be drawn apart: primitives, or else runs.
    pub fn parts(&self) -> impl Iterator<Item = &[u32]> {
        let size = self.primitive.independent_size().unwrap_or(usize::MAX);
        self.runs.iter().flat_map(move |run| self.indices[run.clone()].chunks(size))
    }
}

/// Each edge of a face, once.
fn edges(mesh: &Mesh) -> Vec<[u32; 2]> {
    let mut seen = HashSet::new();
    let around = mesh.faces.iter().flat_map(|face| {
        let corners = face.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    });
    around.filter(|&[a, b]| seen.insert((a.min(b), a.max(b)))).collect()
}

/// Walks every edge once. A walk can only end where an odd number of edges meet, so starting
/// there gives the fewest strips.
fn line_strips(mesh: &Mesh, mut add: impl FnMut(&[u32])) {
    let mut neighbours = vec![Vec::new(); mesh.vertices.len()];
    for [a, b] in edges(mesh) {
        neighbours[a as usize].push(b);
        neighbours[b as usize].push(a);
    }
    for only_odd in [true, false] {
        for start in 0..neighbours.len() {
            while !neighbours[start].is_empty() && (!only_odd || neighbours[start].len() % 2 == 1) {
                let (mut strip, mut here) = (vec![start as u32], start as u32);
                while strip.len() < LONGEST_STRIP
                    && let Some(next) = neighbours[here as usize].pop()
                {
                    neighbours[next as usize].retain(|&back| back != here);
                    strip.push(next);
                    here = next;
                }
                add(&strip);
            }
        }
    }
}

/// Covers the triangles with strips, greedily, keeping each one's winding.
fn triangle_strips(triangles: &[[u32; 3]], mut add: impl FnMut(&[u32])) {
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let mut beyond = HashMap::with_capacity(3 * triangles.len());
    for (number, &triangle) in triangles.iter().enumerate() {
        beyond.extend(turns(triangle).map(|[a, b, apex]| ((a, b), (number as u32, apex))));
    }
    let mut used = vec![false; triangles.len()];
    let grow = |first: usize, start: [u32; 3], used: &mut [bool]| {
        let (mut strip, mut members) = (start.to_vec(), vec![first]);
        used[first] = true;
        while let [.., a, b] = strip[..]
            && strip.len() < LONGEST_STRIP
            // Every second triangle of a strip is wound the other way.
            && let Some(&(next, apex)) = beyond.get(&if strip.len() % 2 == 0 { (a, b) } else { (b, a) })
            && !std::mem::replace(&mut used[next as usize], true)
        {
            strip.push(apex);
            members.push(next as usize);
        }
        members.iter().for_each(|&member| used[member] = false);
        (strip, members)
    };
    // A small mesh can afford to try every start, which finds the cube's single strip.
    let starts_tried = if triangles.len() <= 24 { 24 } else { 1 };
    for first in 0..triangles.len() {
        while !used[first] {
            let starts: Vec<_> =
                (first..triangles.len()).take(starts_tried).filter(|&n| !used[n]).collect();
            let tries = starts.into_iter().flat_map(|n| turns(triangles[n]).map(|turn| (n, turn)));
            let grown = tries.map(|(n, turn)| grow(n, turn, &mut used));
            if let Some((strip, members)) =
                grown.min_by_key(|(strip, _)| LONGEST_STRIP - strip.len())
            {
                members.into_iter().for_each(|member| used[member] = true);
                add(&strip);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Shape, Subdivide, Value};
    use crate::dataset::scene::shapes::build;
    use crate::draw::recorder::assemble;

    /// The primitives drawn, each turned to start at its lowest index, sorted.
    fn drawn(mesh: &Mesh, primitive: Primitive) -> Vec<Vec<u32>> {
        let topology = Topology::of(mesh, primitive);
        let size = if primitive.has_faces() { 3 } else { 2 };
        let mut corners = Vec::new();
        for run in &topology.runs {
            assemble(primitive.into(), run.len(), |at| {
                corners.push(topology.indices[run.start + at])
            });
        }
        let mut all: Vec<Vec<u32>> = corners.chunks(size).map(Vec::from).collect();
        for one in &mut all {
            let lowest = (0..size).min_by_key(|&at| one[at]).unwrap();
            one.rotate_left(lowest);
        }
        all.sort();
        all
    }

    #[test]
    fn strips_fans_and_loops_draw_the_same_faces_and_edges() {
        for (shape, parts) in Shape::choices().into_iter().flat_map(|s| [(s, 1), (s, 3), (s, 20)]) {
            let mesh = build(shape, Subdivide(parts));
            let (triangles, lines) =
                (drawn(&mesh, Primitive::Triangles), drawn(&mesh, Primitive::Lines));
            assert_eq!(drawn(&mesh, Primitive::TriangleStrip), triangles);
            assert_eq!(drawn(&mesh, Primitive::TriangleFan), triangles);
            assert_eq!(drawn(&mesh, Primitive::LineStrip), lines);
            let mut looped = drawn(&mesh, Primitive::LineLoop);
            looped.dedup();
            assert_eq!(looped, lines);
        }
    }

    #[test]
    fn the_cube_has_its_textbook_counts() {
        let cube = build(Shape::Cube, Subdivide(1));
        let count = |primitive| Topology::of(&cube, primitive).indices.len();
        use Primitive::*;
        assert_eq!(
            [Triangles, Quads, TriangleStrip, Lines, Points].map(count),
            [36, 24, 14, 24, 8]
        );
    }
}
