//! The user's own model, from a Wavefront OBJ file.

mod left_out;
mod text;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};

use super::{Face, Mesh, Vertex, VertexFormat, locality};
use crate::dataset::case::OtherModelFormat;
use text::{Corner, Statements};

/// The largest file that is read.
pub const MAX_MODEL_BYTES: u64 = 1 << 30;
/// A model with this many vertices or fewer keeps the order of its file, for the Step view. Another
/// order would save it few shader runs.
pub const SMALL_MODEL_VERTICES: usize = 64;

/// Reads a model, centres it and scales it to fit the unit cube. With it comes a note on what
/// the file has that the mesh does not.
pub fn read(bytes: &[u8]) -> Result<(Mesh, Option<String>)> {
    ensure!(bytes.len() as u64 <= MAX_MODEL_BYTES, "it is larger than the limit of 1 GiB");
    let model = Statements::parse(&encoding_rs::UTF_8.decode(bytes).0).and_then(|file| {
        let note = file.left_out.note();
        Ok((mesh_of(file)?, note))
    });
    model.map_err(|error| OtherModelFormat::of_contents(bytes).map_or(error, Into::into))
}

fn mesh_of(mut file: Statements) -> Result<Mesh> {
    file.check_corners()?;
    // A point makes a vertex for each normal that it is used with.
    let mut distinct = file.corners.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let mut vertices = vertices_of(&distinct, &file)?;

    let mut faces = Vec::new();
    for polygon in &file.polygons {
        let corners = file.corners[polygon.corners.clone()].iter();
        let indices = corners.map(|corner| distinct.partition_point(|other| other < corner) as u32);
        add_polygon(&indices.collect::<Vec<_>>(), &vertices, &mut faces);
    }
    ensure!(!faces.is_empty(), "it has no faces");
    fill_in_normals(&mut vertices, &faces);
    if vertices.len() > SMALL_MODEL_VERTICES {
        (vertices, faces) = locality::reorder(&vertices, faces);
    }
    Ok(Mesh::new(VertexFormat::Lit, vertices, faces))
}

/// A vertex for each of some checked corners. One without a normal gets zero for it.
fn vertices_of(corners: &[Corner], file: &Statements) -> Result<Vec<Vertex>> {
    let points = || corners.iter().map(|corner| &file.points[corner.point as usize]);
    let positions = || points().flat_map(|point| point.position);
    let low = positions().reduce(DVec3::min).context("it has no faces")?;
    let high = positions().fold(low, DVec3::max);
    let (centre, size) = (low.midpoint(high), (high - low).max_element());
    ensure!(size.is_normal(), "its vertices are all in one place, or too far apart to scale");
    // Scanners often write colours as 0 to 255.
    let in_bytes = points().flat_map(|point| point.color).any(|color| color.max_element() > 1.5);
    let white = if in_bytes { 255.0 } else { 1.0 };

    let vertices = corners.iter().zip(points()).zip(positions()).map(|((corner, point), at)| {
        let position = ((at - centre) / size).as_vec3();
        let color = point.color.map_or(0.75 + 0.5 * position, |given| given.as_vec3() / white);
        let normal = corner.normal.and_then(|at| file.normals[at as usize]).unwrap_or_default();
        let (color, normal) = (color.clamp(Vec3::ZERO, Vec3::ONE), normal.as_vec3());
        Vertex { position, color, normal, ..Vertex::default() }
    });
    Ok(vertices.collect())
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

/// Gives each vertex that lacks a normal the mean of its faces' normals.
fn fill_in_normals(vertices: &mut [Vertex], faces: &[Face]) {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for face in faces {
        let area = area_vector(face.corners(), vertices);
        face.corners().iter().for_each(|&corner| sums[corner as usize] += area);
    }
    for (vertex, sum) in vertices.iter_mut().zip(sums) {
        if vertex.normal == Vec3::ZERO {
            vertex.normal = sum.normalize_or(Vec3::Z);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n";

    fn parse(text: &str) -> Result<Mesh> {
        Ok(read(text.as_bytes())?.0)
    }

    #[test]
    fn what_is_left_out_is_told() {
        let note = |more: &str| read(format!("{more}\n{SQUARE}{more}").as_bytes()).unwrap().1;
        assert_eq!(note("# plain\no only\ng empty\ns off\nvt 0 0\n"), None);
        assert_eq!(note("usemtl red").unwrap(), "Left out: its materials and textures.");
        assert_eq!(note("l 1 2 3\nf 1 2\np 1").unwrap(), "Left out: 4 lines, 2 points.");
        let parts = note("o wheel\nf 1 2 3\ng rim\nf 1 2 4\no body\n");
        assert_eq!(parts.unwrap(), "Its 3 parts are joined into one mesh.");
    }

    #[test]
    fn a_renamed_file_of_another_format_is_named_as_what_it_is() {
        let binary_stl = [&[b'x'; 80][..], &2u32.to_le_bytes(), &[0; 100]].concat();
        for (bytes, name) in [
            (&b"ply\nformat ascii 1.0\nend_header\n0 0 0\n"[..], "a PLY"),
            (b"solid cube\n facet normal 0 0 1\n  vertex 0 0 0\n", "an STL"),
            (&binary_stl, "an STL"),
            (b"{\n \"asset\": {\"version\": \"2.0\"}}", "a glTF"),
            (b"glTF\x02\0\0\0\nf \xff \xff \xff", "a glTF"),
        ] {
            let message = read(bytes).unwrap_err().to_string();
            assert!(message.contains(name) && message.contains("Blender"), "{message}");
        }
    }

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
            assert_eq!(read(bytes).unwrap().0, clean, "variant {number}");
        }
    }

    #[test]
    fn files_as_exporters_write_them_give_the_same_mesh() {
        let roof = "v 0 0 0\nv 1.5 0 0\nv 0 2.25 -0.5\nv 1 1 1\nf 1 2 3\nf 3 2 4\n";
        let with_normal =
            |normal: &str| roof.replace("f 1 2 3", &format!("vn {normal}\nf 1//1 2//1 3//1"));
        let variants = [
            roof.replace('.', ","),
            roof.replace(' ', ", ").replace("v,", "v").replace("f,", "f"),
            roof.replace(' ', ","),
            roof.replace('.', ",").replace(' ', " , "),
            format!("{roof}v nan nan nan\nv 1.#INF 0 0\nv\n"),
            format!("{roof}f 1 2\nf 4\n"),
            roof.replace("v 1 1 1", "v 1 1 1 nan nan nan").replace("f 3", "g other\nf 3"),
            roof.replace("f 1 2 3", "f 1//9 2//-9 3//x"),
            with_normal("NaN NaN NaN"),
            with_normal("0 1 -1.#IND00"),
            with_normal("0 1 1,#QNAN0 # a comment"),
            with_normal("-nan(ind) 0 0"),
            with_normal("0 0 0"),
        ];
        for variant in variants {
            assert_eq!(parse(&variant).unwrap(), parse(roof).unwrap(), "{variant}");
        }
    }

    #[test]
    fn a_small_model_keeps_the_order_of_its_file() {
        let mesh = parse(&SQUARE.replace("f 1 2 3 4", "f 4 3 2\nf 1 2 3")).unwrap();
        assert_eq!(mesh.faces, [Face::Triangle([3, 2, 1]), Face::Triangle([0, 1, 2])]);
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
            (SQUARE.replace("3 4", "3 x"), "line 5: the index \"x\""),
            (SQUARE.replace("v 2 2 0", "v 2,0,2,0,0,0"), "line 3: this vertex has no position"),
            (SQUARE.replace("v 2 2 0", "v 2 2 -1.#IND"), "line 3: this vertex has no position"),
            (SQUARE.replace("v 2 2", "v nan 2"), "the face on line 5 uses it"),
            (SQUARE.replace("v 2 2", "v 1e999 2"), "three finite numbers"),
            (SQUARE.replace("v 2 2 0", "v 2 2"), "line 3"),
            ("v 1 1 1\nf 1 1 1".into(), "one place"),
        ] {
            let message = format!("{:#}", read(text.as_bytes()).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
