//! What one draw reads for each of its program's attributes, and what that is to the scene.

use glam::Vec4;
use itertools::Itertools;

use super::expected::{Expected, POSITION, Role};
use super::layout;
use super::state::{State, position_as_0};
use crate::dataset::scene::Attribute;
use crate::draw::own::shadow::{Array, Input, Pointer, Shadow};
use crate::draw::own::{Line, OwnCall};

pub struct Reading<'a> {
    pub input: &'a Input,
    pub role: Option<Role>,
    /// For each vertex, the value and the line that gave it. Empty if nothing gave one.
    pub values: Vec<(Vec4, Line)>,
    pub array: Option<ReadArray<'a>>,
}

/// An enabled array.
pub struct ReadArray<'a> {
    pub state: Array,
    /// Its start is an offset into `bytes`.
    pub pointer: Pointer,
    /// The whole buffer, or as much of the program's memory as the draw reads.
    pub bytes: &'a [u8],
    pub filled_on: Line,
}

impl<'a> ReadArray<'a> {
    /// `last` is the last element that the draw reads, if it is known to be readable.
    pub fn new(
        state: Array,
        last: Option<u64>,
        call: &OwnCall<'a>,
        shadow: &'a Shadow,
    ) -> Option<Self> {
        let pointer = state.pointer.filter(|_| state.is_enabled)?;
        Some(match shadow.buffers.get(&pointer.buffer) {
            Some(it) => Self { state, pointer, bytes: it.contents(), filled_on: it.filled_on },
            None => {
                let bytes = call.memory(pointer.start, pointer.bytes_up_to(last?) as usize);
                Self {
                    state,
                    pointer: Pointer { start: 0, ..pointer },
                    bytes,
                    filled_on: pointer.line,
                }
            }
        })
    }

    pub fn get(&self, element: u64) -> Option<Vec4> {
        self.pointer.read(self.bytes.get(usize::try_from(self.pointer.start).ok()?..)?, element)
    }

    pub fn all(&self) -> impl Iterator<Item = Vec4> {
        (0..self.bytes.len() as u64).map_while(|element| self.get(element))
    }
}

impl<'a> Reading<'a> {
    /// That of an attribute whose array is off: every vertex gets its present value.
    pub fn constant(input: &'a Input, vertices: usize, state: &State) -> Self {
        let value = state.attributes.get(&position_as_0(input.array));
        let values = value.map_or_else(Vec::new, |&value| vec![value; vertices]);
        Self { input, role: None, values, array: None }
    }

    /// Whether most of its first values are ones that the scene has in a role.
    fn mostly_has(&self, role: Role, expected: &Expected) -> bool {
        const LOOKED_AT: usize = 24;
        let values = match &self.array {
            Some(array) => array.all().take(LOOKED_AT).collect_vec(),
            None => self.values.iter().take(LOOKED_AT).map(|it| it.0).collect(),
        };
        let fitting = values.iter().filter(|&&value| expected.has_or_had(role, value));
        // One value over and over, such as zero, tells nothing of an array.
        let tells = self.array.is_none() || values.len() == 1 || !values.iter().all_equal();
        tells && 2 * fitting.count() > values.len()
    }

    /// What is wrong with its array's pointer or divisor, if anything is.
    pub fn array_mistake(&self, is_instanced: bool, expected: &Expected) -> Option<String> {
        let (array, role) = (self.array.as_ref()?, self.role?);
        let (Array { divisor, divisor_on, .. }, noun) = (array.state, role.noun());
        match (role, divisor) {
            (Role::Translation, 0) if is_instanced => Some(format!(
                "{}: this array has a translation for each object, but it moves on with each \
                 vertex. Give its attribute a divisor of 1.",
                array.pointer.line
            )),
            (Role::Translation, 2..) => Some(format!(
                "{divisor_on}: with a divisor of {divisor}, that many objects share a translation. \
                 It must be 1."
            )),
            (Role::Of(_), 1..) => Some(format!(
                "{divisor_on}: this divisor gives all the vertices of an object one {noun}. Only \
                 the translations need a divisor."
            )),
            _ => {
                let starts_well = self.mostly_has(role, expected);
                layout::mistake(&array.pointer, array.bytes, role, starts_well, expected)
            }
        }
    }
}

/// Says whether an attribute seems to have a role.
type Sign<'a> = &'a dyn Fn(&Reading, Role) -> bool;

/// What each attribute holds. A path's own attributes have any names, so their data must tell.
pub fn roles(readings: &[Reading], expected: &Expected) -> Vec<Option<Role>> {
    let color = Role::Of(Attribute::Color);
    let all = [
        POSITION,
        color,
        Role::Translation,
        Role::Of(Attribute::Normal),
        Role::Of(Attribute::TexCoord),
    ];
    let found = |reading: &Reading, role| {
        let array = reading.array.as_ref()?;
        let found = layout::find(&array.pointer, array.bytes, role, expected)?;
        Some(found.start == array.pointer.start)
    };
    // The surest sign comes first. Each role is given once.
    let signs: [Sign; 4] = [
        &|reading, role| reading.mostly_has(role, expected),
        &|reading, role| all[..3].contains(&role) && found(reading, role) == Some(true),
        &|reading, role| all[..3].contains(&role) && found(reading, role).is_some(),
        &|_, role| all[..2].contains(&role),
    ];
    let mut roles = readings.iter().map(|it| it.input.attribute.map(Role::Of)).collect_vec();
    for (sign, (at, reading)) in signs.into_iter().cartesian_product(readings.iter().enumerate()) {
        if roles[at].is_none() {
            roles[at] = all.into_iter().find(|&it| !roles.contains(&Some(it)) && sign(reading, it));
        }
    }
    roles
}
