//! The table of scene flags. The command line, the planner, the reports and the window's
//! controls all walk it, so a flag is declared once.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::*;

macro_rules! scene_flags {
    ($(#[doc = $about:literal] $(#[serde($serde:meta)])? $field:ident: $flag:ident($type:ty),)*) => {
        /// One thing to draw and time.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        pub struct Case {
            /// The render path.
            pub mode: ModeName,
            $(#[doc = $about] $(#[serde($serde)])? pub $field: $type,)*
            /// Its size and raster, in a run that has several.
            #[serde(default, skip_serializing_if = "Pixels::is_as_the_run")]
            pub pixels: Pixels,
        }

        /// A scene flag. It displays as on the command line, without the dashes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, strum::Display, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum Flag {
            $(#[doc = $about] $flag,)*
        }

        /// A scene flag with a value. It displays as the value.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Setting {
            $(#[doc = $about] $flag($type),)*
        }

        impl Case {
            /// The value of one flag.
            pub fn get(&self, flag: Flag) -> Setting {
                match flag {
                    $(Flag::$flag => Setting::$flag(self.$field.to_owned()),)*
                }
            }

            /// Changes one flag.
            pub fn set(&mut self, setting: Setting) {
                match setting {
                    $(Setting::$flag(value) => self.$field = value,)*
                }
            }
        }

        impl Flag {
            /// Every flag, in the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$flag),*];

            /// One line of help.
            pub fn about(self) -> &'static str {
                match self {
                    $(Self::$flag => $about.trim().trim_end_matches('.'),)*
                }
            }

            /// The values that have names; none for a number.
            pub fn choices(self) -> Vec<Setting> {
                match self {
                    $(Self::$flag => <$type>::choices().into_iter().map(Setting::$flag).collect(),)*
                }
            }

            /// Reads a comma-separated list of values.
            pub fn parse_list(self, text: &str) -> Result<Vec<Setting>, String> {
                Ok(match self {
                    $(Self::$flag => {
                        <$type>::parse_list(text)?.into_iter().map(Setting::$flag).collect()
                    })*
                })
            }

            /// Reads one value.
            pub fn parse(self, text: &str) -> Result<Setting, String> {
                match self {
                    $(Self::$flag => <$type>::parse(text).map(Setting::$flag),)*
                }
            }
        }

        impl Setting {
            /// The flag that this is a value of.
            pub fn flag(&self) -> Flag {
                match self {
                    $(Self::$flag(_) => Flag::$flag,)*
                }
            }
        }

        impl fmt::Display for Setting {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $(Self::$flag(value) => value.fmt(f),)*
                }
            }
        }
    };
}

scene_flags! {
    /// The objects in each draw: one, a count such as 100, or the whole scene.
    batch: Batch(Batching),
    /// How many objects, from 1 to 16M.
    cubes: Cubes(Cubes),
    /// The model: a built-in mesh or an OBJ file.
    mesh: Mesh(MeshName),
    /// Cut each edge of a built-in mesh into this many parts.
    subdivide: Subdivide(Subdivide),
    /// Share the objects out among this many separately stored copies of the mesh.
    #[serde(default)] // format 1 did not have it
    meshes: Meshes(Meshes),
    /// Share the objects out among this many materials that look different.
    #[serde(default)] // older files have none of these three
    materials: Materials(Materials),
    /// What changes from one material to the next.
    #[serde(default)]
    change: Change(Change),
    /// Draw one material after another, or let them take turns.
    #[serde(default)]
    order: Order(Order),
    /// The index type; a batch too big for it is split into draws.
    index: Index(Index),
    /// How the attributes lie in memory.
    layout: Layout(Layout),
    /// Positions as floats or as 16.16 fixed point.
    position_type: PositionType(PositionType),
    /// How vertices are joined.
    primitive: Primitive(Primitive),
    /// What moves besides the camera.
    motion: Motion(Motion),
    /// The usage hint of the buffers that move, or of all if none does.
    usage: Usage(Usage),
    /// How data that has moved gets into its buffer.
    upload: Upload(Upload),
    /// Shaders or the fixed-function pipeline.
    pipeline: Pipeline(Pipeline),
    /// Faces filled, filled and outlined, or outlined only.
    style: Style(Style),
    /// Which faces are thrown away.
    cull: Cull(Cull),
    /// Which winding is the front.
    front_face: FrontFace(FrontFace),
}

impl Flag {
    /// The value that the flag has when it is not given.
    pub fn default_setting(self) -> Setting {
        Case::default().get(self)
    }
}

impl Case {
    /// A copy with one flag changed.
    pub fn with(&self, setting: Setting) -> Self {
        let mut case = self.clone();
        case.set(setting);
        case
    }

    /// The flags that are not at their defaults.
    pub fn changed(&self) -> impl Iterator<Item = Setting> {
        let settings = Flag::ALL.iter().map(|&flag| self.get(flag));
        settings.filter(|setting| *setting != setting.flag().default_setting())
    }

    /// Whether both draw the same mesh equally often into the same pixels, so that a speed-up
    /// means something. How many copies of the mesh are stored is a way of drawing, like the
    /// batching.
    pub fn same_workload(&self, other: &Self) -> bool {
        (&self.mesh, self.subdivide, self.cubes) == (&other.mesh, other.subdivide, other.cubes)
            && self.pixels == other.pixels
    }

    /// The command-line arguments that select this case.
    pub fn arguments(&self) -> Vec<String> {
        [vec!["--mode".into(), self.mode.to_string()], self.flag_arguments()].concat()
    }

    /// The command-line arguments that select its scene.
    pub fn flag_arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        for setting in self.changed() {
            words.push(format!("--{}", setting.flag()));
            words.push(match setting {
                Setting::Mesh(MeshName::File(path)) => path.display().to_string(),
                other => other.to_string(),
            });
        }
        words
    }
}
