//! Writes one argument.

use super::formula::Formula;
use super::pattern::Quantity::{Count, Instances, Start};
use super::pattern::Term;
use super::write::{Operands, Writer};
use super::{ArrayId, DRAWING_EDGES_UNIFORM, Language, TRANSLATION_UNIFORM};
use crate::draw::arrays::{SLOTS, TRANSLATION_SLOT};
use crate::gl::Arg;
use crate::scene::Attribute;

/// The shader's attributes with their slots, in the order of the slots.
pub fn slots() -> impl Iterator<Item = (&'static str, u32)> {
    let mut slots: Vec<_> = SLOTS.into_iter().chain([("translation", TRANSLATION_SLOT)]).collect();
    slots.sort_by_key(|slot| slot.1);
    slots.into_iter()
}

/// `vao` if there is just one, else `vaos[number]`.
pub fn one_of(noun: &str, total: usize, number: impl std::fmt::Display) -> String {
    if total > 1 { format!("{noun}s[{number}]") } else { noun.into() }
}

impl Writer<'_> {
    pub fn term(&mut self, term: Term, operands: &mut Operands) -> String {
        let rings = self.objects.rings.len();
        match term {
            Term::Enum(value) => Arg::Enum(value).to_string(),
            Term::Bits(bits) => Arg::Bits(bits).to_string(),
            Term::Primitive(primitive) => primitive.to_string(),
            Term::Text(text) => text.into(),
            Term::Int(value) => value.to_string(),
            Term::Float(bits) => f32::from_bits(bits).to_string(),
            Term::Slot(slot) => match slots().find(|named| named.1 == slot) {
                Some((name, _)) => name.to_uppercase(),
                None => slot.to_string(),
            },
            Term::Uniform(TRANSLATION_UNIFORM) => "u_translation".into(),
            Term::Uniform(DRAWING_EDGES_UNIFORM) => "u_drawing_edges".into(),
            Term::Uniform(location) => self.own(&location.to_string()),
            Term::Own(text) => self.own(text),
            Term::NoObject => self.language.pick("0", "NULL").into(),
            Term::Buffer(array) => {
                let noun = format!("{}_buffer", self.arrays.noun(array));
                one_of(&noun, self.objects.buffer_count(array), self.next(operands, Start))
            }
            Term::Vao => one_of("vao", self.objects.vaos.len(), self.next(operands, Start)),
            Term::List => {
                let first = Formula::multiple(1, self.list_name());
                first.plus(&self.next(operands, Start)).to_string()
            }
            Term::Fence { of_last_frame } => {
                let ring = self.next(operands, Start);
                let ring = if rings > 1 { format!("[{ring}]") } else { String::new() };
                format!("fences{ring}[{}]", if of_last_frame { "last" } else { "region" })
            }
            Term::Number(kind) => {
                let number = self.next(operands, kind);
                match kind {
                    Start => number.to_string(),
                    Count => self.count(number).to_string(),
                    Instances => self.per_cube(number).to_string(),
                }
            }
            Term::Stride(array) => self.bytes(array, &Formula::number(1)).to_string(),
            Term::Size(array) => {
                let elements = self.next(operands, Count);
                self.size(array, &elements).to_string()
            }
            Term::RingSize(array) => {
                let elements = self.next(operands, Count);
                format!("REGIONS * {}", self.size(array, &elements))
            }
            Term::Address(array, field) => self.address(array, field, operands),
            Term::Offset { array, field, in_region } => {
                let offset = self.offset(array, field, in_region, operands).to_string();
                match self.language {
                    Language::C if offset.contains(['*', '+']) => format!("(void *)({offset})"),
                    Language::C if offset != "0" => format!("(void *){offset}"),
                    _ => offset,
                }
            }
            Term::Mapping { array, is_ring, in_region } => {
                let total = if is_ring { rings } else { 1 };
                let start = one_of("mapping", total, self.next(operands, Start));
                let offset = self.offset(array, None, in_region, operands);
                Formula::multiple(1, start).plus(&offset).to_string()
            }
            Term::Translation(axis) => {
                let axis = axis.map_or_else(String::new, |axis| format!("[{axis}]"));
                format!("translations[{}]{axis}", self.next(operands, Start))
            }
        }
    }

    /// `list`, or `first_list` if there are several.
    pub fn list_name(&self) -> &'static str {
        if self.objects.list_ranges == [1] { "list" } else { "first_list" }
    }

    /// Some elements of an array, as JavaScript passes them.
    pub fn subarray(&mut self, array: ArrayId, first: Formula, length: Formula) -> String {
        let name = self.flat_name(array);
        if self.arrays.length(array).is_none() || self.is_whole(array, &length) {
            return name;
        }
        let first = first.scaled(self.arrays.javascript_type(array).1 as i64);
        let end = first.clone().plus(&length.scaled(self.arrays.javascript_type(array).1 as i64));
        format!("{name}.subarray({first}, {end})")
    }

    /// In JavaScript, `translations` is a list of views of one typed array.
    pub fn flat_name(&self, array: ArrayId) -> String {
        match (self.language, array) {
            (Language::JavaScript, ArrayId::Translations) => "all_translations".into(),
            _ => self.arrays.name(array),
        }
    }

    fn own(&mut self, text: &str) -> String {
        self.is_complete = false;
        text.into()
    }

    fn address(
        &mut self,
        array: ArrayId,
        field: Option<Attribute>,
        operands: &mut Operands,
    ) -> String {
        let (name, element) = (self.arrays.name(array), self.next(operands, Start));
        self.is_complete &= self.arrays.length(array).is_some();
        match field {
            Some(field) => format!("{name}[{element}].{field}"),
            None => Formula::multiple(1, name).plus(&element).to_string(),
        }
    }

    fn offset(
        &mut self,
        array: ArrayId,
        field: Option<Attribute>,
        in_region: bool,
        operands: &mut Operands,
    ) -> Formula {
        let element = self.next(operands, Start);
        let mut offset = self.bytes(array, &element);
        if in_region {
            let region = self.next(operands, Count);
            offset = Formula::multiple(1, format!("region * {}", self.size(array, &region)))
                .plus(&offset);
        } else {
            operands.skip();
        }
        offset.plus(&field.map_or_else(Formula::default, |field| {
            let constant = format!("{}_OFFSET", field.to_string().to_uppercase());
            Formula::multiple(1, self.language.pick(format!("offsetof(Vertex, {field})"), constant))
        }))
    }

    fn is_whole(&self, array: ArrayId, elements: &Formula) -> bool {
        self.arrays.length(array).is_some_and(|all| elements.as_number() == Some(all as i64))
    }

    /// The size of some elements, which may be the whole array.
    fn size(&self, array: ArrayId, elements: &Formula) -> Formula {
        let name = self.flat_name(array);
        let whole = self.language.pick(format!("sizeof {name}"), format!("{name}.byteLength"));
        if self.is_whole(array, elements) {
            Formula::multiple(1, whole)
        } else {
            self.bytes(array, elements)
        }
    }

    fn bytes(&self, array: ArrayId, elements: &Formula) -> Formula {
        match (self.language, self.arrays.c_type(array)) {
            _ if array == ArrayId::Own => elements.clone(),
            (Language::C, (_, Some(_))) => {
                elements.times(&format!("sizeof {}[0]", self.arrays.name(array)))
            }
            (Language::C, (name, None)) => elements.times(&format!("sizeof({name})")),
            (_, (_, Some(numbers))) => elements.clone().scaled(numbers as i64).times("FLOAT_BYTES"),
            (_, ("Vertex", None)) => elements.times("VERTEX_BYTES"),
            _ => elements.times("INDEX_BYTES"),
        }
    }
}
