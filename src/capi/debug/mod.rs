//! Debug lines, and shapes as meshes to draw.

mod meshes;
mod style;

pub use meshes::*;
pub use style::*;

use super::prelude::*;
use crate::debug::{DebugDraw, Layers, Line};
use crate::memory;

/// The outline of each collider.
pub const RX_DEBUG_COLLIDER_SHAPES: u32 = 1;
/// Each dynamic body's axes, from its centre of mass: X red, Y green and Z blue.
pub const RX_DEBUG_RIGID_BODY_AXES: u32 = 2;
/// For each multibody joint, a line from each centre of mass to its anchor, and one between the anchors.
pub const RX_DEBUG_MULTIBODY_JOINTS: u32 = 4;
/// The same lines for each impulse joint.
pub const RX_DEBUG_IMPULSE_JOINTS: u32 = 8;
/// The normal at each point that the solver acts on.
pub const RX_DEBUG_SOLVER_CONTACTS: u32 = 16;
/// For each contact, the line between its two points, and its normal.
pub const RX_DEBUG_CONTACTS: u32 = 32;
/// The box around each collider.
pub const RX_DEBUG_COLLIDER_AABBS: u32 = 64;
/// Each soft body's structural edges and its cells' edges, and the axes of each cluster but the first.
pub const RX_DEBUG_SOFT_BODIES: u32 = 128;
/// The normals at the vertices and edges of 3D meshes, at the vertices of 2D polylines, and on height fields.
pub const RX_DEBUG_PSEUDO_NORMALS: u32 = 256;
/// Accepted, and draws nothing: overlaps of soft bodies are not resolved by volume.
pub const RX_DEBUG_SOFT_VOLUME_CONTACTS: u32 = 512;
/// The lines of RX_DEBUG_SOFT_BODIES, with each edge coloured by how near it is to tearing.
pub const RX_DEBUG_SOFT_BODY_STRESS: u32 = 1024;

/// A line between two points in the world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxDebugLine {
    pub a: RxVector,
    pub b: RxVector,
    /// Hue in degrees, then saturation, lightness and alpha from 0 to 1.
    pub color: [f32; 4],
}

fn render(
    world: *const RxWorld,
    mode: u32,
    style: &RxDebugRenderStyle,
    output: Output<RxDebugLine>,
) -> Result<Listed> {
    let layers: Layers = flags("mode", mode)?;
    let sizes = style.checked().map_err(|error| error.within("style"))?;
    read(world, |world| {
        let (mut lines, mut result) = (Vec::new(), Ok(()));
        let canvas = &mut |line: Line| {
            if result.is_ok() {
                let [a, b] = line.ends.map(RxVector::from);
                result = memory::try_push(&mut lines, RxDebugLine { a, b, color: style.color(line) });
            }
        };
        world.draw(&mut DebugDraw { layers, sizes, canvas });
        result?;
        Ok(output.fill_counted(lines.len(), lines.into_iter()))
    })
}

c_functions!(
    /// Lists the lines that the RX_DEBUG_* bits of `mode` ask for, in the default style.
    fn DebugRender(world: *const RxWorld, mode: u32, buffer: *mut RxDebugLine, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        render(world, mode, &DefaultDebugRenderStyle(), unsafe { Output::new("buffer", buffer, capacity) }?)
    }

    /// As rxDebugRender, in a style of your own. NULL means the default.
    fn DebugRenderWithStyle(
        world: *const RxWorld,
        mode: u32,
        style: *const RxDebugRenderStyle,
        buffer: *mut RxDebugLine,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a style or NULL, and a buffer of this capacity.
        let (style, output) =
            unsafe { (optional("style", style)?, Output::new("buffer", buffer, capacity)?) };
        render(world, mode, style.unwrap_or(&DefaultDebugRenderStyle()), output)
    }
);
