//! The colours and sizes of debug lines.

use crate::body::BodyType;
use crate::capi::prelude::*;
use crate::debug::{Activity, DrawSizes, Line, LineKind, Subdivisions};

/// How debug lines look. A colour is a hue in degrees, then saturation, lightness and alpha from 0 to 1. The
/// two volume colours are unused. No length may be negative.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxDebugRenderStyle {
    /// The pieces of a circle. It must be positive; under 3 counts as 3, and over 4096 as 4096.
    pub subdivisions: u32,
    /// The pieces of each rounded corner. It must be positive; over 4096 counts as 4096.
    pub border_subdivisions: u32,
    pub collider_dynamic_color: [f32; 4],
    pub collider_fixed_color: [f32; 4],
    pub collider_kinematic_color: [f32; 4],
    pub collider_parentless_color: [f32; 4],
    /// From a centre of mass to its anchor.
    pub impulse_joint_anchor_color: [f32; 4],
    /// From anchor to anchor.
    pub impulse_joint_separation_color: [f32; 4],
    pub multibody_joint_anchor_color: [f32; 4],
    pub multibody_joint_separation_color: [f32; 4],
    /// Each multiplier scales a colour number by number.
    pub sleep_color_multiplier: [f32; 4],
    /// For a body that is awake only because its island is.
    pub sleep_eligible_color_multiplier: [f32; 4],
    pub disabled_color_multiplier: [f32; 4],
    pub rigid_body_axes_length: RxReal,
    /// Between a contact's two points.
    pub contact_depth_color: [f32; 4],
    pub contact_normal_color: [f32; 4],
    pub contact_normal_length: RxReal,
    pub soft_body_element_color: [f32; 4],
    pub soft_body_slack_color: [f32; 4],
    pub soft_body_loaded_color: [f32; 4],
    pub soft_body_frame_color: [f32; 4],
    pub collider_aabb_color: [f32; 4],
    pub vertex_pseudo_normal_color: [f32; 4],
    /// Unused in 2D.
    pub edge_pseudo_normal_color: [f32; 4],
    pub pseudo_normal_length: RxReal,
    pub volume_contact_normal_color: [f32; 4],
    pub volume_gradient_color: [f32; 4],
}

c_infallible!(
    /// The style that rxDebugRender uses.
    fn DefaultDebugRenderStyle() -> RxDebugRenderStyle {
        RxDebugRenderStyle {
            subdivisions: 20,
            border_subdivisions: 5,
            collider_dynamic_color: [340.0, 1.0, 0.3, 1.0],
            collider_fixed_color: [30.0, 1.0, 0.4, 1.0],
            collider_kinematic_color: [20.0, 1.0, 0.3, 1.0],
            collider_parentless_color: [30.0, 1.0, 0.4, 1.0],
            impulse_joint_anchor_color: [240.0, 0.5, 0.4, 1.0],
            impulse_joint_separation_color: [0.0, 0.5, 0.4, 1.0],
            multibody_joint_anchor_color: [300.0, 1.0, 0.4, 1.0],
            multibody_joint_separation_color: [0.0, 1.0, 0.4, 1.0],
            sleep_color_multiplier: [1.0, 1.0, 0.2, 1.0],
            sleep_eligible_color_multiplier: [0.35, 1.0, 1.4, 1.0],
            disabled_color_multiplier: [0.0, 0.0, 1.0, 1.0],
            rigid_body_axes_length: 0.5,
            contact_depth_color: [120.0, 1.0, 0.4, 1.0],
            contact_normal_color: [0.0, 1.0, 1.0, 1.0],
            contact_normal_length: 0.3,
            soft_body_element_color: [200.0, 0.8, 0.5, 1.0],
            soft_body_slack_color: [220.0, 0.8, 0.5, 1.0],
            soft_body_loaded_color: [0.0, 1.0, 0.5, 1.0],
            soft_body_frame_color: [40.0, 0.9, 0.6, 1.0],
            collider_aabb_color: [124.0, 1.0, 0.4, 1.0],
            vertex_pseudo_normal_color: [180.0, 1.0, 0.6, 1.0],
            edge_pseudo_normal_color: [280.0, 1.0, 0.6, 1.0],
            pseudo_normal_length: 0.2,
            volume_contact_normal_color: [0.0, 0.9, 0.35, 1.0],
            volume_gradient_color: [270.0, 0.8, 0.3, 1.0],
        }
    }
);

impl RxDebugRenderStyle {
    pub(super) fn checked(&self) -> Result<DrawSizes> {
        macro_rules! finite_colors {
            ($($field:ident),+) => {$(
                for number in self.$field {
                    error::finite(stringify!($field), number as RxReal)?;
                }
            )+};
        }
        finite_colors! {
            collider_dynamic_color, collider_fixed_color, collider_kinematic_color, collider_parentless_color,
            impulse_joint_anchor_color, impulse_joint_separation_color, multibody_joint_anchor_color,
            multibody_joint_separation_color, sleep_color_multiplier, sleep_eligible_color_multiplier,
            disabled_color_multiplier, contact_depth_color, contact_normal_color, soft_body_element_color,
            soft_body_slack_color, soft_body_loaded_color, soft_body_frame_color, collider_aabb_color,
            vertex_pseudo_normal_color, edge_pseudo_normal_color, volume_contact_normal_color,
            volume_gradient_color
        }
        error::positive("subdivisions", self.subdivisions as RxReal)?;
        error::positive("border_subdivisions", self.border_subdivisions as RxReal)?;
        Ok(DrawSizes {
            fineness: Subdivisions::even(self.subdivisions, self.border_subdivisions),
            axis_length: error::non_negative("rigid_body_axes_length", self.rigid_body_axes_length)?,
            contact_normal_length: error::non_negative("contact_normal_length", self.contact_normal_length)?,
            pseudo_normal_length: error::non_negative("pseudo_normal_length", self.pseudo_normal_length)?,
        })
    }

    pub(super) fn color(&self, line: Line) -> [f32; 4] {
        let base = match line.role {
            LineKind::Shape(None) => self.collider_parentless_color,
            LineKind::Shape(Some(BodyType::Dynamic)) => self.collider_dynamic_color,
            LineKind::Shape(Some(BodyType::Fixed)) => self.collider_fixed_color,
            LineKind::Shape(Some(_)) => self.collider_kinematic_color,
            LineKind::Axis(axis) => [120.0 * axis as f32, 1.0, 0.4, 1.0],
            LineKind::JointAnchor { multibody: false } => self.impulse_joint_anchor_color,
            LineKind::JointAnchor { multibody: true } => self.multibody_joint_anchor_color,
            LineKind::JointSeparation { multibody: false } => self.impulse_joint_separation_color,
            LineKind::JointSeparation { multibody: true } => self.multibody_joint_separation_color,
            LineKind::ContactDepth => self.contact_depth_color,
            LineKind::ContactNormal => self.contact_normal_color,
            LineKind::Bounds => self.collider_aabb_color,
            LineKind::VertexNormal => self.vertex_pseudo_normal_color,
            LineKind::EdgeNormal => self.edge_pseudo_normal_color,
            LineKind::SoftEdge => self.soft_body_element_color,
            LineKind::StressedEdge(load) => std::array::from_fn(|at| {
                let (slack, loaded) = (self.soft_body_slack_color[at], self.soft_body_loaded_color[at]);
                slack + (loaded - slack) * load as f32
            }),
            LineKind::ClusterFrame => self.soft_body_frame_color,
        };
        let multiplier = match line.activity {
            Activity::Plain => [1.0; 4],
            Activity::ReadyToSleep => self.sleep_eligible_color_multiplier,
            Activity::Asleep => self.sleep_color_multiplier,
            Activity::Disabled => self.disabled_color_multiplier,
        };
        std::array::from_fn(|at| base[at] * multiplier[at])
    }
}
