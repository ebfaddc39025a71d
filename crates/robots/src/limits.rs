//! What a load refuses, so that no file can take much memory or time. Totals count everything that one load reads.

/// The size of one file.
pub const MAX_FILE_BYTES: usize = 128 << 20;
/// The size of all files together, and of what DAE files expand to.
pub const MAX_TOTAL_BYTES: usize = 512 << 20;
/// Paths that are tried in the search for files.
pub const MAX_PROBES: usize = 1 << 17;
/// The length of a name or a file name, in bytes.
pub const MAX_NAME_BYTES: usize = 1024;

/// Included files and sub-models, in total.
pub const MAX_INCLUDES: usize = 1024;
/// How deeply includes and sub-models nest. Also how deeply `<replicate>` and `<attach>` do.
pub const MAX_INCLUDE_DEPTH: usize = 32;

/// How deeply the elements of one XML file nest. Also how deeply DAE nodes do, through instances.
pub const MAX_XML_DEPTH: usize = 1024;
/// Opening and closing tags in a model's XML files together, or in one DAE file.
pub const MAX_XML_TAGS: usize = 1 << 19;
/// Attributes, counted over the same files.
pub const MAX_XML_ATTRIBUTES: usize = 1 << 21;
/// Attributes of one element.
pub const MAX_ELEMENT_ATTRIBUTES: usize = 256;
/// Namespace declarations in one file.
pub const MAX_NAMESPACE_DECLARATIONS: usize = 4096;
/// Distinct namespace prefixes in one file.
pub const MAX_NAMESPACES: usize = 64;
/// Bytes of XML that are examined. What is inherited, replicated or attached counts each time that it is used.
pub const MAX_EXPANDED_BYTES: usize = 256 << 20;

/// Bodies, with the world. Also URDF links.
pub const MAX_BODIES: usize = 4096;
pub const MAX_DEGREES_OF_FREEDOM: usize = 4096;
/// Each of: geoms, sites, pairs, exclusions, the terms of all tendons, and the meshes of one file.
pub const MAX_PARTS: usize = 1 << 16;
/// Each of: tendons, equalities, actuators, sensors, keyframes and default classes.
pub const MAX_ITEMS: usize = 4096;
/// The numbers that one sensor gives.
pub const MAX_SENSOR_LEN: usize = 1024;
/// Copies that `<replicate>` and `<attach>` make, in total.
pub const MAX_REPLICAS: usize = 1 << 14;
/// Defaults that one element inherits from.
pub const MAX_DEFAULT_LAYERS: usize = 64;

/// Vertices, triangles and height samples of one mesh file or height field.
pub const MAX_MESH_SIZE: usize = 1 << 22;
/// The same in total, where each scaled copy counts again.
pub const MAX_TOTAL_MESH_SIZE: usize = 1 << 24;

/// The magnitude of a length, in metres.
pub const MAX_LENGTH: f64 = 1e9;
/// The magnitude of any other number. A bound of a range that is larger counts as infinite.
pub const MAX_NUMBER: f64 = 1e30;

/// Lines in [`Model::ignored`](crate::Model::ignored). One more line counts the rest.
pub const MAX_IGNORED_LINES: usize = 1024;
