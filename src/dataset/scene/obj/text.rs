//! The statements of an OBJ file that make its shape. Nothing else in it can fail the file.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::left_out::LeftOut;

/// A `v` statement. Exporters write broken ones that no face uses, so those are kept too.
pub struct Point {
    pub line: usize,
    pub position: Option<DVec3>,
    pub color: Option<DVec3>,
}

/// A corner of a face, by places in [`Statements::points`] and [`Statements::normals`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    pub point: u32,
    pub normal: Option<u32>,
}

/// An `f` statement with at least three corners.
pub struct Polygon {
    pub line: usize,
    /// Its part of [`Statements::corners`].
    pub corners: Range<usize>,
}

#[derive(Default)]
pub struct Statements {
    pub points: Vec<Point>,
    /// Unit vectors; `None` for one that cannot be used.
    pub normals: Vec<Option<DVec3>>,
    pub polygons: Vec<Polygon>,
    pub corners: Vec<Corner>,
    pub left_out: LeftOut,
}

impl Statements {
    pub fn parse(text: &str) -> Result<Self> {
        let mut statements = Self::default();
        let mut statement = String::new();
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            statement += without_comment(line).trim();
            let (keyword, rest) = statement.split_once(is_separator).unwrap_or((&statement, ""));
            // A backslash continues a statement, but it also ends a Windows folder's name.
            if matches!(keyword, "v" | "vn" | "f") && rest.ends_with('\\') {
                statement.replace_range(statement.len() - 1.., " ");
                continue;
            }
            statements.add(keyword, rest, number).with_context(|| format!("line {number}"))?;
            statement.clear();
        }
        Ok(statements)
    }

    fn add(&mut self, keyword: &str, rest: &str, line: usize) -> Result<()> {
        match keyword {
            "v" => {
                let numbers = numbers(rest);
                let [position, color] = [0, 3].map(|first| vector(&numbers, first));
                self.points.push(Point { line, position, color });
            }
            "vn" => self.normals.push(vector(&numbers(rest), 0).and_then(DVec3::try_normalize)),
            "f" => {
                let words = rest.split(is_separator);
                let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
                self.left_out.add_face(words.len());
                // Fewer corners make a line or a point, and those are left out.
                if words.len() >= 3 {
                    let first = self.corners.len();
                    for word in words {
                        self.corners.push(self.corner(word)?);
                    }
                    self.polygons.push(Polygon { line, corners: first..self.corners.len() });
                }
            }
            _ => self.left_out.add_statement(keyword, rest),
        }
        Ok(())
    }

    /// Reads `7`, `7/2`, `7//3` or `7/2/3`. The middle number is a texture coordinate.
    fn corner(&self, word: &str) -> Result<Corner> {
        let mut parts = word.split('/');
        let point = place(parts.next().unwrap_or_default(), self.points.len())
            .with_context(|| format!("the index {word:.40?} is out of range or not a number"))?;
        let normal = parts.nth(1).and_then(|index| place(index, self.normals.len()));
        Ok(Corner { point, normal })
    }

    /// Checks that every face has positions for its corners, and forgets unusable normals.
    pub fn check_corners(&mut self) -> Result<()> {
        for Polygon { line, corners } in &self.polygons {
            for corner in &mut self.corners[corners.clone()] {
                let (number, count) = (u64::from(corner.point) + 1, self.points.len());
                let point = self.points.get(corner.point as usize).with_context(|| {
                    format!("line {line}: vertex {number} is out of range, as there are {count}")
                })?;
                ensure!(
                    point.position.is_some(),
                    "line {}: this vertex has no position, and the face on line {line} uses it; \
                     it needs three finite numbers with spaces between them",
                    point.line
                );
                corner
                    .normal
                    .take_if(|at| !matches!(self.normals.get(*at as usize), Some(Some(_))));
            }
        }
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// The text before a `#`, unless that is inside a Windows NaN such as `1.#QNAN`.
fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|&at| !line[..at].ends_with("1.") && !line[..at].ends_with("1,"));
    &line[..comment.unwrap_or(line.len())]
}

/// An index counts from 1, or if it is negative, back from the `so_far` items before it.
fn place(index: &str, so_far: usize) -> Option<u32> {
    let index: i64 = index.parse().ok()?;
    u32::try_from(if index < 0 { so_far as i64 + index } else { index - 1 }).ok()
}

/// The numbers of a statement, with NaN for a word that is none. A comma inside a word is a
/// decimal comma, unless there would then be too few numbers.
fn numbers(text: &str) -> Vec<f64> {
    let words = text.split_whitespace().map(|word| word.trim_matches(','));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    // `0,5,0,5,0,5` could be read both ways, so it stays one word, which is no number.
    let commas_separate =
        text.contains('.') || matches!(*words, [only] if only.split(',').count() == 3);
    if words.len() < 3 && commas_separate {
        words = words.iter().flat_map(|word| word.split(',')).collect();
    }
    let number = |word: &&str| word.parse().or_else(|_| word.replace(',', ".").parse());
    words.iter().map(|word| number(word).unwrap_or(f64::NAN)).collect()
}

fn vector(numbers: &[f64], first: usize) -> Option<DVec3> {
    Some(DVec3::from_slice(numbers.get(first..first + 3)?)).filter(|vector| vector.is_finite())
}
