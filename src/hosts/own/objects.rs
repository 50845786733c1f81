//! The GL objects that a user's path has made. It may use no others: they are the other cases'.

use hashbrown::HashSet;

use crate::gl::ObjectKind::{self, *};

/// A path may number its lists itself, from 1 up to below this.
pub const OWN_LISTS: u32 = 1 << 15;

#[derive(Default)]
pub struct Objects(HashSet<(ObjectKind, u32)>);

/// The names at an address.
///
/// # Safety
/// GL must be about to read `count` names there, or have written them.
unsafe fn names(count: i64, address: i64) -> impl Iterator<Item = u32> {
    // SAFETY: the caller's promise.
    (0..count.max(0) as usize).map(move |at| unsafe { (address as *const u32).add(at).read() })
}

/// The objects that a call deletes.
///
/// # Safety
/// The arguments must be those of the call.
unsafe fn deleted(function: &str, args: &[i64]) -> Vec<(ObjectKind, u32)> {
    // SAFETY: the caller's promise.
    let listed = |kind| unsafe { names(args[0], args[1]) }.map(|name| (kind, name)).collect();
    match function {
        "glDeleteBuffers" => listed(Buffer),
        "glDeleteVertexArrays" => listed(VertexArray),
        "glDeleteLists" => (0..args[1]).map(|nth| (List, (args[0] + nth) as u32)).collect(),
        "glDeleteProgram" => vec![(Program, args[0] as u32)],
        "glDeleteShader" => vec![(Shader, args[0] as u32)],
        _ => Vec::new(),
    }
}

impl Objects {
    /// `Ok` if a call that is about to be made names only the path's own objects, else why not.
    ///
    /// # Safety
    /// The arguments must be those of the call.
    pub unsafe fn check(&self, function: &str, args: &[i64], ours: u32) -> Result<(), String> {
        let used = match function {
            "glBindBuffer" => Some((Buffer, args[1] as u32)),
            "glBindBufferBase" | "glBindBufferRange" => Some((Buffer, args[2] as u32)),
            "glBindVertexArray" => Some((VertexArray, args[0] as u32)),
            "glNewList" | "glCallList" => Some((List, args[0] as u32)),
            "glUseProgram" if args[0] == i64::from(ours) => None,
            "glUseProgram" | "glAttachShader" | "glDetachShader" | "glLinkProgram" => {
                Some((Program, args[0] as u32))
            }
            _ => None,
        };
        // SAFETY: the caller's promise.
        let mut named = used.into_iter().chain(unsafe { deleted(function, args) });
        let is_allowed = |&(kind, name): &(ObjectKind, u32)| {
            name == 0
                || self.0.contains(&(kind, name))
                || kind == List && name < OWN_LISTS && function != "glCallList"
        };
        match named.find(|object| !is_allowed(object)) {
            None => Ok(()),
            Some((Program, name)) if name == ours => {
                Err("that is our program, and only yours may be changed".into())
            }
            Some((List, name)) if name < OWN_LISTS => Err(format!("no list has the number {name}")),
            Some((kind, name)) => {
                let maker = match kind {
                    Buffer => "glGenBuffers",
                    VertexArray => "glGenVertexArrays",
                    List => "glGenLists",
                    Program => "glCreateProgram",
                    Shader => "glCreateShader",
                };
                Err(format!("{name} is not a name that {maker} gave you, or you have deleted it"))
            }
        }
    }

    /// Notes what a call has made or deleted.
    ///
    /// # Safety
    /// The arguments and the result must be those of the call.
    pub unsafe fn note(&mut self, function: &str, args: &[i64], result: i64) {
        // SAFETY: the caller's promise.
        let listed = |kind| unsafe { names(args[0], args[1]) }.map(move |name| (kind, name));
        match function {
            "glGenBuffers" => self.0.extend(listed(Buffer)),
            "glGenVertexArrays" => self.0.extend(listed(VertexArray)),
            "glGenLists" if result != 0 => {
                self.0.extend((0..args[0]).map(|nth| (List, (result + nth) as u32)))
            }
            "glNewList" => _ = self.0.insert((List, args[0] as u32)),
            "glCreateProgram" if result != 0 => _ = self.0.insert((Program, result as u32)),
            "glCreateShader" if result != 0 => _ = self.0.insert((Shader, result as u32)),
            // SAFETY: the caller's promise.
            _ => unsafe { deleted(function, args) }.iter().for_each(|it| _ = self.0.remove(it)),
        }
    }

    /// Those that are left, but for the lists that the path has numbered itself.
    pub fn all(&self) -> impl Iterator<Item = (ObjectKind, u32)> {
        self.0.iter().copied().filter(|&(kind, name)| kind != List || name >= OWN_LISTS)
    }
}
