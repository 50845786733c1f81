//! Cuts a model into pieces whose vertices an index type can address.

use hashbrown::HashMap;

use super::Topology;

/// Part of a model, numbered from zero.
#[derive(Clone, Debug)]
pub struct Piece {
    /// For each of the piece's vertices, its number in the whole model.
    pub vertices: Vec<u32>,
    /// The piece's share of each topology.
    pub topologies: Vec<Topology>,
}

impl Piece {
    fn empty(like: &[Topology]) -> Self {
        let topologies = like.iter().map(|topology| Topology::empty(topology.primitive));
        Self { vertices: Vec::new(), topologies: topologies.collect() }
    }
}

/// Pieces of at most `limit` vertices. A vertex on a cut is stored in both pieces; a later
/// topology (the edges) uses the vertices that the first (the faces) has stored.
pub fn split(vertex_count: usize, topologies: Vec<Topology>, limit: usize) -> Vec<Piece> {
    if vertex_count <= limit {
        return vec![Piece { vertices: (0..vertex_count as u32).collect(), topologies }];
    }
    let mut pieces = vec![Piece::empty(&topologies)];
    let mut local: HashMap<(usize, u32), u32> = HashMap::new();
    let mut homes: Vec<Vec<usize>> = vec![Vec::new(); vertex_count];
    let mut renumbered = Vec::new();
    for (pass, topology) in topologies.iter().enumerate() {
        for part in topology.parts() {
            let missing =
                |piece| part.iter().filter(|&&v| !local.contains_key(&(piece, v))).count();
            let complete = homes[part[0] as usize].iter().rev().copied().find(|&p| missing(p) == 0);
            let last = pieces.len() - 1;
            let home = match complete.filter(|_| pass > 0) {
                Some(piece) => piece,
                None if pieces[last].vertices.len() + missing(last) <= limit => last,
                None => {
                    pieces.push(Piece::empty(&topologies));
                    last + 1
                }
            };
            let piece = &mut pieces[home];
            renumbered.clear();
            renumbered.extend(part.iter().map(|&vertex| {
                *local.entry((home, vertex)).or_insert_with(|| {
                    homes[vertex as usize].push(home);
                    piece.vertices.push(vertex);
                    piece.vertices.len() as u32 - 1
                })
            }));
            piece.topologies[pass].push(&renumbered);
        }
    }
    pieces
}

/// For drawing without indices: a piece for each topology, with a vertex for each index.
pub fn unindexed(topologies: &[Topology]) -> Vec<Piece> {
    let expand = |(pass, topology): (usize, &Topology)| {
        let mut piece = Piece { vertices: topology.indices.clone(), ..Piece::empty(topologies) };
        let indices = (0..topology.indices.len() as u32).collect();
        piece.topologies[pass] = Topology { indices, runs: topology.runs.clone(), ..*topology };
        piece
    };
    topologies.iter().enumerate().map(expand).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Primitive, Shape, Subdivide, Value};
    use crate::dataset::scene::shapes::build;

    #[test]
    fn pieces_stay_in_range_and_lose_nothing() {
        let mut random = fastrand::Rng::with_seed(4);
        for primitive in Primitive::choices() {
            let mesh = build(Shape::Cube, Subdivide(random.u32(6..20)));
            let whole = [primitive, Primitive::Lines].map(|kind| Topology::of(&mesh, kind));
            let pieces = split(mesh.vertices.len(), whole.to_vec(), 256);
            assert!(pieces.iter().all(|piece| piece.vertices.len() <= 256));
            for (pass, topology) in whole.iter().enumerate() {
                let restore = |piece: &Piece| -> Vec<Vec<u32>> {
                    let global =
                        |part: &[u32]| part.iter().map(|&i| piece.vertices[i as usize]).collect();
                    piece.topologies[pass].parts().map(global).collect()
                };
                let mut got: Vec<Vec<u32>> = pieces.iter().flat_map(restore).collect();
                let mut expected: Vec<Vec<u32>> = topology.parts().map(Vec::from).collect();
                got.sort();
                expected.sort();
                assert_eq!(got, expected, "{primitive}");
            }
        }
    }
}
