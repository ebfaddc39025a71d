//! Empty stand-ins for the engine's types, until the boundary is joined to them.

pub struct Body;
pub struct Collider;
pub struct Objects {
    pub bodies: crate::arena::Arena<Body>,
    pub colliders: crate::arena::Arena<Collider>,
}
pub struct World(Objects);

impl World {
    pub fn objects(&self) -> &Objects {
        &self.0
    }
}
