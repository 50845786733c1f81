//! What is drawn: the flags that describe a case, and the scene that is built from them. It knows
//! no GL.

pub mod case;
pub mod scene;
