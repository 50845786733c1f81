//! The stored vertices as a table, read from the very bytes that GL is given.

use super::reader::IndexReader;
use crate::dataset::scene::{Field, VertexArray};

/// A stretch of a stored vertex: an attribute, or padding.
pub struct Column<'a> {
    pub array: &'a VertexArray,
    pub field: Option<Field>,
    pub offset: usize,
    pub bytes: usize,
}

impl IndexReader {
    /// In the order of memory.
    pub fn columns(&self) -> Vec<Column<'_>> {
        let mut columns = Vec::new();
        for array in &self.scene.arrays {
            let mut end = 0;
            for &field in &array.layout.fields {
                let (offset, bytes) = (field.offset, 4 * field.components);
                if offset > end {
                    columns.push(Column { array, field: None, offset: end, bytes: offset - end });
                }
                columns.push(Column { array, field: Some(field), offset, bytes });
                end = offset + bytes;
            }
        }
        columns
    }

    /// The size of all the vertex arrays.
    pub fn vertex_bytes(&self) -> usize {
        self.scene.arrays.iter().map(|array| array.bytes().len()).sum()
    }
}

impl Column<'_> {
    pub fn name(&self) -> String {
        self.field.map_or("padding".into(), |field| field.attribute.to_string())
    }

    pub fn address(&self, vertex: usize) -> usize {
        vertex * self.array.layout.stride + self.offset
    }

    pub fn bytes_of(&self, vertex: usize) -> &[u8] {
        &self.array.bytes()[self.address(vertex)..][..self.bytes]
    }

    /// The numbers, rounded.
    pub fn values(&self, vertex: usize) -> Vec<String> {
        let Some(field) = self.field else { return vec!["·".into(); 2] };
        let (words, _) = self.bytes_of(vertex).as_chunks::<4>();
        let value = |&word: &[u8; 4]| match field.fixed_point {
            true => i32::from_ne_bytes(word) as f32 / 65536.0,
            false => f32::from_ne_bytes(word),
        };
        // Adding zero turns -0 into 0.
        words.iter().map(|word| ((value(word) * 100.0).round() / 100.0 + 0.0).to_string()).collect()
    }
}
