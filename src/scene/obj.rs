//! The user's own model, from a Wavefront OBJ file.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DVec3, Vec3};

use super::{Face, Mesh, Vertex, VertexFormat, locality};

/// The largest file that is read.
pub const MAX_MODEL_BYTES: u64 = 1 << 30;
/// Stands in for a missing colour, because the parser needs one on every vertex or on none.
const NO_COLOR: &str = "-1";

/// Reads a model, centres it and scales it to fit the unit cube.
pub fn read(bytes: &[u8]) -> Result<Mesh> {
    ensure!(bytes.len() as u64 <= MAX_MODEL_BYTES, "it is larger than the limit of 1 GiB");
    parse(&encoding_rs::UTF_8.decode(bytes).0)
}

fn parse(text: &str) -> Result<Mesh> {
    let options = tobj::LoadOptions {
        single_index: true,
        triangulate: false,
        ignore_points: true,
        ignore_lines: true,
    };
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(
        &mut geometry_only(text)?.as_bytes(),
        &options,
        no_materials,
    )
    .map_err(|error| match error {
        tobj::LoadError::FaceVertexOutOfBounds => anyhow!("a face's vertex index is out of range"),
        tobj::LoadError::FaceNormalOutOfBounds => anyhow!("a face's normal index is out of range"),
        other => anyhow!(other),
    })?;

    let all = |field: fn(&tobj::Mesh) -> &Vec<f64>| {
        models
            .iter()
            .flat_map(move |model| field(&model.mesh).chunks_exact(3).map(DVec3::from_slice))
    };
    let low = all(|part| &part.positions).reduce(DVec3::min).context("it has no faces")?;
    let high = all(|part| &part.positions).fold(low, DVec3::max);
    let (centre, size) = (low.midpoint(high), (high - low).max_element());
    ensure!(size.is_normal(), "its vertices are all in one place, or too far apart to scale");
    // Scanners often write colours as 0 to 255.
    let bytes = all(|part| &part.vertex_color).any(|color| color.max_element() > 1.5);

    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    for tobj::Model { mesh: part, .. } in &models {
        let (first_vertex, first_face) = (vertices.len(), faces.len());
        let has_normals = part.normals.len() == part.positions.len();
        for at in (0..part.positions.len()).step_by(3) {
            let read = |values: &[f64]| DVec3::from_slice(&values[at..]);
            let position = ((read(&part.positions) - centre) / size).as_vec3();
            let color = match read(&part.vertex_color).as_vec3() {
                missing if missing == Vec3::NEG_ONE => 0.75 + 0.5 * position,
                given => (given / if bytes { 255.0 } else { 1.0 }).clamp(Vec3::ZERO, Vec3::ONE),
            };
            let normal = if has_normals { read(&part.normals) } else { DVec3::ZERO };
            let normal = normal.normalize_or_zero().as_vec3();
            vertices.push(Vertex { position, color, normal, ..Vertex::default() });
        }
        let indices: Vec<u32> = part.indices.iter().map(|&i| i + first_vertex as u32).collect();
        let mut rest = indices.as_slice();
        let mut arities = part.face_arities.iter();
        while let Some(polygon) = rest.split_off(..arities.next().map_or(3, |&n| n as usize)) {
            add_polygon(polygon, &vertices, &mut faces);
        }
        fill_in_normals(&mut vertices, first_vertex, &faces[first_face..]);
    }
    let (vertices, faces) = locality::reorder(&vertices, faces);
    Ok(Mesh::new(VertexFormat::Lit, vertices, faces))
}

/// Keeps the statements that make the shape, so that nothing else (materials, texture
/// coordinates, comments) can fail the file, and checks their numbers while the line is known.
fn geometry_only(text: &str) -> Result<String> {
    let mut kept = String::with_capacity(text.len());
    let mut words: Vec<&str> = Vec::new();
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let continued = line.strip_suffix('\\').filter(|_| {
            let keyword = words.first().copied().or(line.split_whitespace().next());
            matches!(keyword, Some("v" | "vn" | "f"))
        });
        words.extend(continued.unwrap_or(line).split_whitespace());
        if continued.is_some() {
            continue;
        }
        match words.as_slice() {
            [keyword @ ("v" | "vn"), numbers @ ..] => {
                if let Some(bad) = numbers.iter().find(|n| !n.parse().is_ok_and(f64::is_finite)) {
                    bail!("line {number}: {bad:.40?} is not a finite number");
                }
                ensure!(numbers.len() >= 3, "line {number}: `{keyword}` needs three numbers");
                match (*keyword, numbers.len()) {
                    ("vn", _) => words.truncate(4),
                    (_, 6..) => words.truncate(7),
                    _ => drop(words.splice(4.., [NO_COLOR; 3])),
                }
            }
            ["f", corners @ ..] => {
                let is_index = |part: &str| part.is_empty() || part.parse::<i32>().is_ok();
                if let Some(bad) = corners.iter().find(|corner| !corner.split('/').all(is_index)) {
                    bail!("line {number}: the index {bad:.40?} is out of range or not a number");
                }
                ensure!(corners.len() >= 3, "line {number}: a face needs three corners");
            }
            ["o" | "g", ..] => drop(words.splice(.., ["o", "part"])),
            _ => words.clear(),
        }
        words.drain(..).for_each(|word| kept.extend([word, " "]));
        kept.push('\n');
    }
    Ok(kept)
}

/// Twice a polygon's area, along its normal.
fn area_vector(polygon: &[u32], vertices: &[Vertex]) -> Vec3 {
    let at =
        |corner: u32| vertices[corner as usize].position - vertices[polygon[0] as usize].position;
    polygon[1..].windows(2).map(|pair| at(pair[0]).cross(at(pair[1]))).sum()
}

fn add_polygon(polygon: &[u32], vertices: &[Vertex], faces: &mut Vec<Face>) {
    let normal = area_vector(polygon, vertices);
    let agrees = |triangle: [u32; 3]| area_vector(&triangle, vertices).dot(normal) >= 0.0;
    match *polygon {
        [a, b, c] => faces.push(Face::Triangle([a, b, c])),
        [a, b, c, d] if [[a, b, c], [b, c, d], [c, d, a], [d, a, b]].into_iter().all(agrees) => {
            faces.push(Face::Quad([a, b, c, d]));
        }
        // A fan would cover the notches of a concave polygon.
        _ => {
            let (across, up) = normal.normalize_or(Vec3::Z).any_orthonormal_pair();
            let flat = polygon.iter().map(|&corner| vertices[corner as usize].position);
            let flat: Vec<f64> =
                flat.flat_map(|p| [p.dot(across), p.dot(up)].map(f64::from)).collect();
            for ear in earcutr::earcut(&flat, &[], 2).unwrap_or_default().chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| polygon[ear[corner]]);
                faces.push(Face::Triangle(if agrees([a, b, c]) { [a, b, c] } else { [a, c, b] }));
            }
        }
    }
}

/// Gives each vertex from `first` on that lacks a normal the mean of its faces' normals.
fn fill_in_normals(vertices: &mut [Vertex], first: usize, faces: &[Face]) {
    let mut sums = vec![Vec3::ZERO; vertices.len() - first];
    for face in faces {
        let area = area_vector(face.corners(), vertices);
        face.corners().iter().for_each(|&corner| sums[corner as usize - first] += area);
    }
    for (vertex, sum) in vertices[first..].iter_mut().zip(sums) {
        if vertex.normal == Vec3::ZERO {
            vertex.normal = sum.normalize_or(Vec3::Z);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n";

    #[test]
    fn files_as_people_save_them_give_the_same_mesh() {
        let clean = parse(SQUARE).unwrap();
        assert_eq!(clean.vertices[2].position, Vec3::new(0.5, 0.5, 0.0));
        assert_eq!((clean.vertices[2].normal, clean.faces.len()), (Vec3::Z, 1));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{SQUARE}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let variants: [Vec<u8>; 12] = [
            SQUARE.replace('\n', "\r\n").into(),
            SQUARE.replace('\n', "\r").into(),
            SQUARE.replace(' ', "\t").trim().into(),
            format!("\u{feff}{SQUARE}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            [b"# caf\xe9\ng W\xfcrfel\n", SQUARE.as_bytes()].concat(),
            SQUARE.replace("f 1 2 3 4", "f -4 -3 \\\n -2 -1 # the only face").into(),
            format!("mtllib C:\\gone\\\nusemtl\nvt 0\ns off\n{SQUARE}l 1 2\n").into(),
            SQUARE.replace("f 1 2 3 4", "vn 0 0 7\nf 1/1/1 2/1/1 3/1/1 4/1/1").into(),
            SQUARE.replace(" 0\n", " 0 1.0\n").into(),
            SQUARE.replace("v 0 ", "v 50000000 ").replace("v 2 ", "v 50000002 ").into(),
        ];
        for (number, bytes) in variants.iter().enumerate() {
            assert_eq!(read(bytes).unwrap(), clean, "variant {number}");
        }
    }

    #[test]
    fn each_object_keeps_its_own_colours_and_normals() {
        let second = "o second\nv 0 0 1 255 0 0\nv 1 0 1 0 255 0\nv 0 1 1 0 0 255\nvn 1 0 0\n";
        let mesh = parse(&format!("{SQUARE}{second}f 5//1 6//1 7//1\n")).unwrap();
        assert_eq!((mesh.faces.len(), mesh.vertices.len()), (2, 7));
        for face in &mesh.faces {
            let second = mesh.vertices[face.corners()[1] as usize];
            match face {
                Face::Quad(_) => assert_eq!(second.normal, Vec3::Z),
                Face::Triangle(_) => assert_eq!((second.color, second.normal), (Vec3::Y, Vec3::X)),
            }
        }
    }

    #[test]
    fn a_concave_polygon_keeps_its_notch() {
        let ell = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n";
        let mesh = parse(ell).unwrap();
        let areas =
            mesh.faces.iter().map(|face| area_vector(face.corners(), &mesh.vertices).z / 2.0);
        assert!(areas.clone().all(|area| area > 0.0));
        assert_eq!(areas.sum::<f32>(), 0.75);
    }

    #[test]
    fn a_bad_file_is_named_with_its_cause() {
        for (text, cause) in [
            ("".into(), "no faces"),
            (SQUARE.replace("f 1 2 3 4", "l 1 2"), "no faces"),
            (SQUARE.replace("3 4", "3 5"), "out of range"),
            (SQUARE.replace("3 4", "3 0"), "out of range"),
            (SQUARE.replace("3 4", "3 -9"), "out of range"),
            (SQUARE.replace("f 1", "vn 0 0 1\nf 1//-7"), "out of range"),
            (SQUARE.replace("v 2 2", "v nan 2"), "line 3: \"nan\" is not a finite number"),
            (SQUARE.replace("v 2 2", "v 1e999 2"), "not a finite number"),
            (SQUARE.replace("v 2 2 0", "v 2 2"), "line 3"),
            ("v 1 1 1\nf 1 1 1".into(), "one place"),
        ] {
            let message = format!("{:#}", read(text.as_bytes()).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
