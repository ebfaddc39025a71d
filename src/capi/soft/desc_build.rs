//! Checks a soft body's description, and builds what it describes.

use std::sync::Arc;

use super::desc::*;
use super::material::if_enabled;
use crate::capi::base::check::array;
use crate::capi::prelude::*;
use crate::capi::world::RxSpringCoefficients;
use crate::collider::ColliderDesc;
use crate::math::{DIM, Real, Vector};
use crate::memory;
use crate::settings::{MAX_ITERATIONS, Spring};
use crate::shape::Shape;
use crate::soft::build::{BuiltSoftBody, Draft, MAX_ELEMENTS, check_indices, edges_between};
use crate::soft::mesher::Meshing;
use crate::soft::{CellModel, Edge, SoftSettings, generate};

/// A borrowed array in a description.
pub(super) trait View: Copy {
    type Element;

    /// Checks the pointer and the count, and reads nothing.
    fn checked(self, argument: &'static str) -> Result<Self>;

    /// # Safety
    /// If its pointer is neither NULL nor misaligned, the view points to as many elements as it says.
    unsafe fn copied(self, argument: &'static str) -> Result<Vec<Self::Element>>;
}

macro_rules! views {
    ($($(#[$meta:meta])* $view:ty => $element:ty, $convert:expr;)+) => {$(
        $(#[$meta])*
        impl View for $view {
            type Element = $element;

            fn checked(self, argument: &'static str) -> Result<Self> {
                array(argument, self.data, self.count).map(|()| self)
            }

            unsafe fn copied(self, argument: &'static str) -> Result<Vec<$element>> {
                if self.checked(argument)?.count > MAX_ELEMENTS {
                    let problem = format_args!("must have a count of at most {MAX_ELEMENTS}, got {}", self.count);
                    return Err(Error::invalid(argument, problem));
                }
                memory::admit_each(self.count, size_of::<$element>())?;
                // SAFETY: the caller's promise.
                Ok(unsafe { slice(argument, self.data, self.count) }?.iter().map($convert).collect())
            }
        }
    )+};
}

views! {
    RxVectorView => Vector, |&vector| vector.into();
    RxRealView => Real, |&value| value;
    RxIndexView => [u32; 1], |&index| [index];
    RxEdgeView => [u32; 2], |edge| [edge.a, edge.b];
    RxTriangleView => [u32; 3], |triangle| [triangle.a, triangle.b, triangle.c];
    #[cfg(feature = "dim3")]
    RxTetrahedronView => [u32; 4], |cell| [cell.a, cell.b, cell.c, cell.d];
    #[cfg(feature = "dim3")]
    RxDihedralView => [u32; 4], |dihedral| [dihedral.a, dihedral.b, dihedral.c, dihedral.d];
    RxSoftEdgeSoftnessView => RxSoftEdgeSoftness, |&entry| entry;
    RxSoftEdgeTearView => RxSoftEdgeTear, |&entry| entry;
    RxSoftBodyDescView => RxSoftBodyDesc, |&piece| piece;
}

/// A description whose views can be read.
struct Readable<'a>(&'a RxSoftBodyDesc);

type Skin = (Vec<Vector>, Vec<[u32; DIM]>);

impl RxSoftBodyDesc {
    /// Errors name the field, but not the description.
    ///
    /// # Safety
    /// Its views, and those of its pieces, point to what they say, if they are neither NULL nor misaligned.
    pub unsafe fn build(&self) -> Result<BuiltSoftBody> {
        let _kind = memory::charge_as(memory::Kind::SoftBodies);
        let (mut built, draft) = Readable(self).parts()?;
        built.body = draft.into_body(built.body.settings)?;
        Ok(built)
    }

    /// The particles and elements that `build` starts from.
    ///
    /// # Safety
    /// As `build`.
    pub(super) unsafe fn preview(&self) -> Result<Draft> {
        Readable(self).parts().map(|(_, draft)| draft)
    }
}

fn spring(name: &'static str, value: RxSpringCoefficients) -> Result<Spring> {
    let spring = Spring::from(value);
    spring.check().map(|()| spring).map_err(|error| error.within(name))
}

fn mass(name: &'static str, value: Real) -> Result<Real> {
    match error::positive(name, value)?.is_normal() {
        true => Ok(value),
        false => Err(Error::invalid(name, "is too small to divide by")),
    }
}

impl Readable<'_> {
    /// `view` is one of the description's own.
    fn list<V: View>(&self, name: &'static str, view: V) -> Result<Vec<V::Element>> {
        // SAFETY: only `build` and `preview` make a `Readable`, and their callers vouch for its views.
        unsafe { view.copied(name) }
    }

    fn points(&self, name: &'static str, view: RxVectorView) -> Result<Vec<Vector>> {
        let points = self.list(name, view)?;
        for (place, &point) in points.iter().enumerate() {
            error::finite_vector(name, point).map_err(|error| error.element(name, place))?;
        }
        Ok(points)
    }

    /// All but the body's particles and elements, and the draft of those.
    fn parts(&self) -> Result<(BuiltSoftBody, Draft)> {
        let desc = self.0;
        let mut settings = self.settings()?;
        let radius = if_enabled("particleRadius", desc.particleRadius.enabled, desc.particleRadius.value)?;
        let radius = radius.map(|radius| error::non_negative("particleRadius.value", radius)).transpose()?;
        let flag = |name: &'static str, flag: RxOptionalBool| {
            let value = if_enabled(name, flag.enabled, flag.value)?;
            value.map(|value| value.checked("value").map_err(|error| error.within(name))).transpose()
        };
        let (matches_shape, is_oriented) =
            (flag("shapeMatching", desc.shapeMatching)?, flag("oriented", desc.oriented)?);
        let collider = self.collider().map_err(|error| error.within("collider"))?;
        let skin = self.skin()?;

        let draft = self.merged(settings.cell_model)?;
        settings.particle_radius = radius.unwrap_or(draft.particle_radius);
        let skin = skin.filter(|_| !draft.cells.is_empty());
        let built = BuiltSoftBody {
            body: crate::soft::SoftBody { settings, ..Default::default() },
            skin_collides: desc.skinCollision.checked("skinCollision")? && skin.is_some(),
            skin,
            matches_shape: matches_shape.unwrap_or(draft.matches_shape),
            is_oriented: is_oriented.unwrap_or(true),
            has_self_contacts: desc.selfContacts.checked("selfContacts")?,
            collider: desc.collisionEnabled.checked("collisionEnabled")?.then_some(collider),
        };
        Ok((built, draft))
    }

    fn settings(&self) -> Result<SoftSettings> {
        let desc = self.0;
        let models = [CellModel::Volume, CellModel::Corotational, CellModel::NeoHookean];
        let iterations =
            |name, count| error::within_range(name, count, 0, MAX_ITERATIONS).map(|count| count as u16);
        Ok(SoftSettings {
            material: desc.material.checked("material")?,
            cell_model: choice("cellModel", desc.cellModel, &models)?,
            is_fem: choice("solver", desc.solver, &[false, true])?,
            particle_radius: 0.0,
            preserves_volume: desc.volumePreservation.checked("volumePreservation")?,
            volume_factor: error::positive("volumeFactor", desc.volumeFactor)?,
            linear_damping: error::non_negative("linearDamping", desc.linearDamping)?,
            gravity_scale: error::finite("gravityScale", desc.gravityScale)?,
            additional_solver_iterations: iterations(
                "additionalSolverIterations",
                desc.additionalSolverIterations,
            )?,
            additional_pgs_iterations: iterations("additionalPgsIterations", desc.additionalPgsIterations)?,
            can_sleep: desc.canSleep.checked("canSleep")?,
            dominance_group: desc.dominanceGroup,
            user_data: desc.userData.into(),
        })
    }

    /// The mesh will take the place of its shape, which is therefore not read.
    fn collider(&self) -> Result<ColliderDesc> {
        let collider = self.0.collider.build_with(|| Shape::ball(1.0).map(Arc::new))?;
        collider.check().map(|()| collider)
    }

    fn skin(&self) -> Result<Option<Skin>> {
        let mut vertices = self.points("skinVertices", self.0.skinVertices)?;
        let elements = self.list("skinIndices", self.0.skinIndices)?;
        check_indices("skinIndices", &elements, vertices.len())?;
        translate(&mut vertices, self.0.translation)?;
        Ok((!vertices.is_empty()).then_some((vertices, elements)))
    }

    /// Its own particles and elements, then each piece's, then the seams.
    fn merged(&self, model: CellModel) -> Result<Draft> {
        let mut draft = self.piece(model)?;
        for (place, piece) in self.list("appended", self.0.appended)?.iter().enumerate() {
            let piece = match (piece.appended.count, piece.skinVertices.count, piece.skinIndices.count) {
                (0, 0, 0) => Readable(piece).merged(model),
                (0, 0, _) => Err(Error::invalid("skinIndices", "must be empty in a piece")),
                (0, _, _) => Err(Error::invalid("skinVertices", "must be empty in a piece")),
                _ => Err(Error::invalid("appended", "must be empty in a piece")),
            };
            draft.append(piece.map_err(|error| error.within(format_args!("appended[{place}]")))?)?;
        }
        draft.add_edges(self.list("addedEdges", self.0.addedEdges)?)?;
        Ok(draft)
    }

    fn piece(&self, model: CellModel) -> Result<Draft> {
        let desc = self.0;
        let mut draft = self.generated()?;
        self.replace_elements(&mut draft)?;
        draft.pinned = draft.adopt("pinned", self.list("pinned", desc.pinned)?)?.into_flattened();
        draft.masses = self.masses(draft.positions.len())?;
        draft.drop_unused_vertices();
        if let Some(total) = if_enabled("totalMass", desc.totalMass.enabled, desc.totalMass.value)? {
            let each = mass("totalMass.value", total)? / draft.masses.len() as Real;
            draft.masses.fill(mass("totalMass.value", each)?);
        }
        translate(&mut draft.positions, desc.translation)?;
        draft.check_shape()?;
        draft.complete_from_cells(model)?;
        self.override_edges(&mut draft)?;
        Ok(draft)
    }

    fn generated(&self) -> Result<Draft> {
        let desc = self.0;
        let (a, b) = (|| desc.a.checked("a"), || desc.b.checked("b"));
        let positions = || self.points("positions", desc.positions);
        let surface = || self.list("surface", desc.surface);
        #[cfg(feature = "dim3")]
        let cloth = |softness| {
            generate::cloth(
                a()?,
                [desc.du.checked("du")?, desc.dv.checked("dv")?],
                [desc.nx, desc.ny],
                softness,
            )
        };
        match desc.kind {
            RX_SOFT_DESC_PARTICLES => generate::particles(positions()?),
            RX_SOFT_DESC_ROPE => generate::rope(a()?, b()?, desc.nx),
            RX_SOFT_DESC_SURFACE => generate::surface(positions()?, surface()?),
            RX_SOFT_DESC_VOLUMETRIC => generate::volumetric(&positions()?, surface()?, &self.meshing()?),
            #[cfg(feature = "dim2")]
            RX_SOFT_DESC_GRID => generate::grid(a()?, b()?, [desc.nx, desc.ny]),
            #[cfg(feature = "dim2")]
            RX_SOFT_DESC_DISK => generate::disk(a()?, desc.radius, desc.nx),
            #[cfg(feature = "dim2")]
            RX_SOFT_DESC_POLYGON => generate::polygon(positions()?),
            #[cfg(feature = "dim2")]
            RX_SOFT_DESC_TRIMESH => generate::trimesh(positions()?, self.list("cells", desc.cells)?),
            #[cfg(feature = "dim3")]
            RX_SOFT_DESC_CUBOID => generate::cuboid(a()?, b()?, [desc.nx, desc.ny, desc.nz]),
            #[cfg(feature = "dim3")]
            RX_SOFT_DESC_SPHERE => generate::sphere(a()?, desc.radius, desc.nx),
            #[cfg(feature = "dim3")]
            RX_SOFT_DESC_CLOTH_TUBE => {
                generate::tube(a()?, b()?, [desc.radius, desc.radiusEnd], [desc.nx, desc.ny])
            }
            #[cfg(feature = "dim3")]
            RX_SOFT_DESC_CLOTH => cloth(None),
            #[cfg(feature = "dim3")]
            RX_SOFT_DESC_CLOTH_ANISOTROPIC => cloth(Some([
                spring("warpSoftness", desc.warpSoftness)?,
                spring("weftSoftness", desc.weftSoftness)?,
                spring("shearSoftness", desc.shearSoftness)?,
            ])),
            other => Err(Error::invalid(
                "kind",
                format_args!("must be a kind of soft body in {DIM}D, got {other}"),
            )),
        }
    }

    fn meshing(&self) -> Result<Meshing> {
        let meshing = self.0.meshing;
        Ok(Meshing {
            cell_size: meshing.cell_size,
            #[cfg(feature = "dim2")]
            min_angle: meshing.min_angle,
            #[cfg(feature = "dim3")]
            is_crust: choice("meshing.enclosure", meshing.enclosure, &[false, true])?,
            #[cfg(feature = "dim3")]
            smoothing: meshing.cover_smoothing,
            #[cfg(feature = "dim3")]
            guard: meshing.cover_guard,
            #[cfg(feature = "dim3")]
            subdivisions: meshing.cover_subdivisions,
        })
    }

    /// Each view that has elements replaces its kind, unless it was the generator's input.
    fn replace_elements(&self, draft: &mut Draft) -> Result<()> {
        fn replace<T>(generated: &mut Vec<T>, given: Vec<T>) {
            if !given.is_empty() {
                *generated = given;
            }
        }
        let desc = self.0;
        let edges = draft.adopt("edges", self.list("edges", desc.edges)?)?;
        let bends = draft.adopt("bendEdges", self.list("bendEdges", desc.bendEdges)?)?;
        if !edges.is_empty() || !bends.is_empty() {
            memory::admit_each(edges.len() + bends.len(), size_of::<Edge>())?;
            draft.edges.iter_mut().for_each(|edge| edge.softness = None);
        }
        replace(&mut draft.edges, edges_between(edges));
        replace(&mut draft.bends, edges_between(bends));

        #[cfg(feature = "dim2")]
        let cells_were_input = desc.kind == RX_SOFT_DESC_TRIMESH;
        #[cfg(feature = "dim3")]
        let cells_were_input = false;
        if !cells_were_input {
            let cells = draft.adopt("cells", self.list("cells", desc.cells)?)?;
            replace(&mut draft.cells, cells);
        }
        if !matches!(desc.kind, RX_SOFT_DESC_SURFACE | RX_SOFT_DESC_VOLUMETRIC) {
            let surface = self.list("surface", desc.surface)?;
            if !surface.is_empty() {
                draft.set_boundary(surface)?;
            }
        }
        #[cfg(feature = "dim3")]
        {
            let dihedrals = draft.adopt("dihedrals", self.list("dihedrals", desc.dihedrals)?)?;
            let wire = draft.adopt("wire", self.list("wire", desc.wire)?)?;
            replace(&mut draft.dihedrals, dihedrals);
            replace(&mut draft.wire, wire);
        }
        Ok(())
    }

    fn masses(&self, count: usize) -> Result<Vec<Real>> {
        let each = mass("particleMass", self.0.particleMass)?;
        let masses = self.list("masses", self.0.masses)?;
        if masses.is_empty() {
            return Ok(vec![each; count]);
        }
        if masses.len() != count {
            let problem =
                format_args!("must have one mass for each of {count} particles, got {}", masses.len());
            return Err(Error::invalid("masses", problem));
        }
        for (place, &value) in masses.iter().enumerate() {
            mass("masses", value).map_err(|error| error.element("masses", place))?;
        }
        Ok(masses)
    }

    fn override_edges(&self, draft: &mut Draft) -> Result<()> {
        let desc = self.0;
        for (place, [index]) in self.list("tensionOnlyEdges", desc.tensionOnlyEdges)?.into_iter().enumerate()
        {
            draft
                .edge_mut(index)
                .map_err(|error| error.element("tensionOnlyEdges", place))?
                .is_tension_only = true;
        }
        for (place, entry) in self.list("edgeSoftness", desc.edgeSoftness)?.into_iter().enumerate() {
            let within = |error: Error| error.within(format_args!("edgeSoftness[{place}]"));
            let softness = spring("softness", entry.softness).map_err(within)?;
            draft.edge_mut(entry.edge).map_err(within)?.softness = Some(softness);
        }
        for (place, entry) in
            self.list("edgeTearResistance", desc.edgeTearResistance)?.into_iter().enumerate()
        {
            let within = |error: Error| error.within(format_args!("edgeTearResistance[{place}]"));
            let resistance = error::non_negative("resistance", entry.resistance).map_err(within)?;
            draft.edge_mut(entry.edge).map_err(within)?.tear_resistance = resistance;
        }
        Ok(())
    }
}

fn translate(points: &mut [Vector], translation: RxVector) -> Result<()> {
    let translation = translation.checked("translation")?;
    // Adding zero would lose the sign of a zero, and positions are to read back exactly.
    if translation != Vector::ZERO {
        points.iter_mut().for_each(|point| *point += translation);
    }
    Ok(())
}
