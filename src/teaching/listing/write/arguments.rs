//! An argument gets every form that is true of it now: the names that the loops give to numbers
//! of its kind, where they have its value, and last the value itself.

use itertools::Itertools;

use super::{CallWriter, Context, each, numbers, only, plain, slots};
use crate::dataset::scene::{Attribute, Draw, tint};
use crate::draw::RING_REGIONS;
use crate::gl::Arg::{self, *};
use crate::gl::{Function as F, Meaning};
use crate::teaching::listing::number::Number;
use crate::teaching::listing::ranges::{Table, prefix};
use crate::teaching::listing::tree::Forms;
use crate::teaching::listing::{ArrayId, Language};

impl CallWriter<'_> {
    pub(super) fn argument(&mut self, arg: Arg, context: &Context) -> Forms {
        let draws = matches!(context.call.args[0], Primitive(_));
        match arg {
            Int(value, meaning) => match usize::try_from(value) {
                Ok(value) => self.integer(value, meaning, context),
                Err(_) => only(value),
            },
            Enum(_) if draws && context.array == ArrayId::RecordedIndices => {
                only(format!("{}.index_type", self.recorded_list()))
            }
            Text("texels") if self.scope.new_material().is_some() => only("tint_texels(texels, m)"),
            Ints(values, meaning) => {
                let values = values.iter().map(|&value| value as usize);
                match meaning {
                    Meaning::First => {
                        self.list(values, Table::DrawFirst, |draw| draw.first as usize)
                    }
                    _ => self.list(values, Table::DrawCount, |draw| draw.count as usize),
                }
            }
            Offsets(values) => self.list(values.iter().copied(), Table::DrawOffset, |it| it.offset),
            Floats(values) => self.floats(values, context),
            Pointer(pointer) if context.buffer.is_some() => self.offset(pointer.addr(), context),
            Pointer(pointer) => self.address(pointer.addr(), context),
            Data(data) => self.data(data, context),
            Mapped(_, start) => {
                let mapping = Number::named(self.of_mesh("mapping", "mappings"), 0);
                let starts = self.in_buffer(start, context).into_iter();
                starts.map(|start| (mapping.clone() + start).to_string()).collect()
            }
            _ => only(arg),
        }
    }

    /// One number for each of the current draws. WebGL takes an array, and where to start in it.
    fn list(
        &self,
        values: impl Iterator<Item = usize>,
        table: Table,
        of: fn(&Draw) -> usize,
    ) -> Forms {
        let scope = &self.scope;
        let is_ours = scope.draws().is_some_and(|draws| values.eq(draws.iter().map(of)));
        let (Some(name), Some(first), true) =
            (scope.table(table), scope.first_draw_row(0), is_ours)
        else {
            return only("own_data");
        };
        let start = Number::named(&name, 0) + first.clone();
        only(match (self.language, table) {
            (Language::JavaScript, _) => format!("{name}, {first}"),
            (_, Table::DrawOffset) => format!("(const void *const *)({start})"),
            _ => start.to_string(),
        })
    }

    fn integer(&self, value: usize, meaning: Meaning, context: &Context) -> Forms {
        let scope = &self.scope;
        let named = match (meaning, context.array) {
            (Meaning::Created | Meaning::Object, _) => return self.object(value),
            (Meaning::Size, _) => return plain(self.sizes(context.array, value)),
            (Meaning::List, _) => {
                let after_first = numbers([scope.batch_number()], value.saturating_sub(1));
                let first = Number::named(self.list_name(), 1);
                return each(after_first, |number| (first.clone() + number).to_string());
            }
            (Meaning::First, ArrayId::RecordedVertices) => {
                return only(format!("{}.first", self.recorded_draw()));
            }
            (Meaning::Count, ArrayId::RecordedVertices) => {
                return only(format!("{}.count", self.recorded_draw()));
            }
            (Meaning::Count, ArrayId::RecordedIndices) => {
                return only(format!("{}.count", self.recorded_list()));
            }
            (Meaning::Offset, _) => return plain(self.in_buffer(value, context)),
            (Meaning::Draws, _) => scope.draws_in_list(),
            (Meaning::Commands, _) if scope.commands().is_some() => scope.commands(),
            (Meaning::Commands, ArrayId::Commands(pass)) => {
                return only(format!("{}command_count", prefix(pass.into())));
            }
            (Meaning::Slot, _) => {
                let slot = slots().find(|slot| slot.1 as usize == value);
                slot.map(|(name, _)| Number::named(name, value))
            }
            (Meaning::Stride, _) => {
                let stored = match context.call.args {
                    [.., Pointer(at)] if context.buffer.is_none() => self.arrays.locate(at.addr()),
                    _ => None,
                };
                Some(self.bytes(stored.map_or(context.array, |it| it.0), Number::literal(1)))
            }
            (Meaning::First, _) => scope.draw_first(),
            (Meaning::Count, _) => scope.draw_count(),
            (Meaning::LastIndex, _) => scope.last_index(),
            (Meaning::Instances, _) => Some(scope.objects()),
            (Meaning::Plain | Meaning::Length | Meaning::Commands, _) => None,
        };
        plain(numbers(named, value))
    }

    fn object(&self, name: usize) -> Forms {
        match self.objects.all.get(&(name as i64)) {
            None if name == 0 => only(self.language.pick("0", "NULL")),
            None => Vec::new(),
            Some(object) if self.objects.count(&object.noun) == 1 => only(&object.noun),
            Some(object) => {
                let number = match object.of_material {
                    true => numbers(self.scope.material(), object.number),
                    false => numbers([self.scope.mesh(), self.scope.batch_number()], object.number),
                };
                each(number, |number| format!("{}s[{number}]", object.noun))
            }
        }
    }

    fn floats(&mut self, values: &[f32], context: &Context) -> Forms {
        let view = self.view;
        let in_view = [
            (&view.block.camera[..], "view.camera"),
            (&view.block.light, "view.light"),
            (&view.projection_matrix, "projection_matrix"),
            (&view.view_matrix, "view_matrix"),
        ];
        if let Some((_, name)) = in_view.iter().find(|named| std::ptr::eq(named.0, values)) {
            return only(name);
        }
        if let Some(material) = self.scope.material().filter(|it| tint(it.value) == values)
            && self.arrays.locate(values.as_ptr().addr()).is_none()
        {
            return only(format!("tints[{material}]"));
        }
        // A parameter such as a light's colour: C++ takes no array that is written in the call.
        if let &[.., parameter @ Enum(_), _] = context.call.args {
            let name = format!("{}_values", parameter.to_string()[3..].to_lowercase());
            self.constants.push((name.clone(), values.iter().join(", ")));
            return only(name);
        }
        match self.arrays.locate(values.as_ptr().addr()) {
            Some((array @ ArrayId::Translations, bytes)) => {
                each(self.element(array, bytes).0, |object| format!("translations[{object}]"))
            }
            _ => self.address(values.as_ptr().addr(), context),
        }
    }

    /// The element that some bytes into an array lead to, and the attribute within it. There is no
    /// form if they lead to neither.
    fn element(&self, array: ArrayId, bytes: usize) -> (Vec<Number>, Option<Attribute>) {
        let Some((element, field)) = self.arrays.place(array, bytes) else {
            return Default::default();
        };
        let scope = &self.scope;
        let places = match array {
            ArrayId::Vertices(_) => scope.vertex_places(),
            ArrayId::Indices(pass) => scope.index_places(pass.into()),
            ArrayId::Translations => {
                scope.object().into_iter().chain([scope.first_object()]).collect()
            }
            ArrayId::Commands(_) => scope.first_command().into_iter().collect(),
            _ => Vec::new(),
        };
        // A path may also pick something by its number within its mesh.
        let mesh = places.last().filter(|mesh| mesh.value <= element);
        let within = mesh.map(|mesh| mesh.clone() + Number::literal(element - mesh.value));
        (numbers(places, element).into_iter().chain(within).collect(), field)
    }

    /// An address in the program's own memory.
    fn address(&self, address: usize, context: &Context) -> Forms {
        let Some((array, bytes)) = self.arrays.locate(address) else { return only("own_data") };
        let (name, (elements, field)) = (self.arrays.name(array), self.element(array, bytes));
        let field = field.filter(|_| context.call.function != F::InterleavedArrays);
        each(elements, |element| match field {
            Some(field) => self
                .language
                .pick(format!("{name}[{element}].{field}"), format!("{field}_of({element})")),
            None => (Number::named(&name, 0) + element).to_string(),
        })
    }

    /// What a buffer is filled from.
    fn data(&self, data: &[u8], context: &Context) -> Forms {
        let (array, name) = (context.array, self.arrays.flat_name(context.array, self.language));
        let per_element = self.arrays.javascript_type(array).1;
        let Some((_, bytes)) = self.arrays.locate(data.as_ptr().addr()) else {
            return only(match (array, self.language) {
                (ArrayId::View, _) => "&view".into(),
                (ArrayId::RecordedVertices, Language::JavaScript) => {
                    format!("{name}.subarray(0, {per_element} * recorded_count)")
                }
                _ => name,
            });
        };
        let firsts = self.element(array, bytes).0;
        if self.language == Language::C {
            return each(firsts, |first| (Number::named(&name, 0) + first).to_string());
        } else if data.len() == self.bytes(array, self.arrays.length(array)).value {
            return only(name);
        }
        let lengths = numbers([self.share(array)], data.len() / self.arrays.element_bytes(array));
        let subarray = |(first, length): (Number, Number)| {
            let end = (first.clone() + length) * per_element;
            format!("{name}.subarray({}, {end})", first * per_element)
        };
        firsts.into_iter().cartesian_product(lengths).map(subarray).collect()
    }

    /// An offset into the bound buffer, as a pointer.
    fn offset(&self, bytes: usize, context: &Context) -> Forms {
        each(self.in_buffer(bytes, context), |offset| match (offset.to_string(), self.language) {
            (offset, Language::C) if offset.contains(['*', '+']) => format!("(void *)({offset})"),
            (offset, Language::C) if offset != "0" => format!("(void *){offset}"),
            (offset, _) => offset,
        })
    }

    fn in_buffer(&self, bytes: usize, context: &Context) -> Vec<Number> {
        let array = context.array;
        let ring = context.buffer.as_ref().filter(|buffer| buffer.is_ring);
        // The frame that is traced uses a ring's second region, and the set-up its first.
        let (regions, rest) = match ring.and_then(|ring| ring.contents) {
            Some((_, size)) if bytes / size == 1 => {
                let regions = self.sizes(array, size).into_iter();
                (
                    regions.map(|size| Number::named(format!("region * {size}"), 0)).collect(),
                    bytes - size,
                )
            }
            _ => (vec![Number::literal(0)], bytes),
        };
        let (elements, field) = self.element(array, rest);
        let is_whole =
            matches!(context.call.function, F::InterleavedArrays | F::Memcpy | F::MapBufferRange);
        let field = field.filter(|_| !is_whole).map_or_else(Number::default, |field| {
            let constant = format!("{}_OFFSET", field.to_string().to_uppercase());
            let in_c = format!("offsetof({}, {field})", self.arrays.c_type(array).0);
            Number::named(self.language.pick(in_c, constant), 0)
        });
        let named = elements.into_iter().map(|element| self.bytes(array, element) + field.clone());
        let within: Vec<Number> = named.chain([Number::literal(rest)]).collect();
        regions.into_iter().cartesian_product(within).map(|(region, rest)| region + rest).collect()
    }

    /// The elements of an array that the current mesh has, or a streamed batch.
    fn share(&self, array: ArrayId) -> Number {
        let scope = &self.scope;
        match (array, scope.batch_vertices()) {
            (ArrayId::Vertices(_), Some(vertices)) if scope.scene.is_streamed() => vertices,
            (ArrayId::Translations, _) => scope.cubes(),
            _ => scope.copies() * self.arrays.per_copy(array),
        }
    }

    /// The size of an array, of a mesh's share of it, or of a ring for either.
    fn sizes(&self, array: ArrayId, bytes: usize) -> Vec<Number> {
        let name = self.arrays.flat_name(array, self.language);
        let counted = |count: &str| vec![self.bytes(array, Number::named(count, 0))];
        let whole = match array {
            ArrayId::RecordedVertices => return counted("recorded_count"),
            ArrayId::RecordedIndices => return vec![Number::named("recorded_index_bytes", 0)],
            ArrayId::Commands(pass) => {
                return counted(&format!("{}command_count", prefix(pass.into())));
            }
            ArrayId::Own => return vec![Number::literal(bytes)],
            ArrayId::View => bytes,
            _ => self.bytes(array, self.arrays.length(array)).value,
        };
        let whole = Number::named(
            self.language.pick(format!("sizeof {name}"), format!("{name}.byteLength")),
            whole,
        );
        let sizes = [whole, self.bytes(array, self.share(array))];
        let ring =
            |size: Number| Number::named(format!("REGIONS * {size}"), RING_REGIONS * size.value);
        numbers(sizes.clone().into_iter().chain(sizes.map(ring)), bytes)
    }

    fn bytes(&self, array: ArrayId, elements: Number) -> Number {
        let size = self.arrays.element_bytes(array);
        match (self.language, self.arrays.c_type(array)) {
            _ if array == ArrayId::Own => elements,
            (Language::C, (_, Some(_))) => {
                elements.times(&format!("sizeof {}[0]", self.arrays.name(array)), size)
            }
            (Language::C, (name, None)) => elements.times(&format!("sizeof({name})"), size),
            (_, (_, Some(numbers))) => (elements * numbers).times("FLOAT_BYTES", 4),
            (_, ("Vertex", None)) => elements.times("VERTEX_BYTES", size),
            _ => elements.times("INDEX_BYTES", size),
        }
    }
}
