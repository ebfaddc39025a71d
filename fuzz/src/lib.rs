//! The way from the targets into the C harness, and from there back to the engine's own checks.

unsafe extern "C" {
    fn r2FuzzCalls(data: *const u8, size: usize);
    fn r3FuzzCalls(data: *const u8, size: usize);
    fn r2FuzzShapes(data: *const u8, size: usize);
    fn r3FuzzShapes(data: *const u8, size: usize);
    fn r2FuzzSnapshot(snapshot: *const u8, length: usize, data: *const u8, size: usize);
    fn r3FuzzSnapshot(snapshot: *const u8, length: usize, data: *const u8, size: usize);
}

macro_rules! validator {
    ($name:ident, $engine:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name(world: *mut $engine::capi::prelude::RxWorld, is_just_stepped: u32) {
            let outcome = $engine::capi::prelude::read(world, |world| {
                if is_just_stepped == 1 {
                    world.validate()
                } else {
                    world.validate_between_steps()
                }
                Ok(())
            });
            outcome.expect("the world is at rest");
        }
    };
}

validator!(r2FuzzValidate, riposte2d);
validator!(r3FuzzValidate, riposte3d);

/// The first byte chooses the dimension.
fn run(targets: [unsafe extern "C" fn(*const u8, usize); 2], data: &[u8]) {
    if let [first, rest @ ..] = data {
        // SAFETY: the harness reads only these bytes, and libFuzzer runs one input at a time.
        unsafe { targets[usize::from(first % 2)](rest.as_ptr(), rest.len()) }
    }
}

pub fn calls(data: &[u8]) {
    run([r2FuzzCalls, r3FuzzCalls], data);
}

pub fn shapes(data: &[u8]) {
    run([r2FuzzShapes, r3FuzzShapes], data);
}

/// Mends the length and both checksums of the header in `docs/snapshots.md`, and opens the result.
pub fn snapshot(data: &[u8]) {
    let mut bytes = data.to_vec();
    let Some((header, body)) = bytes.split_at_mut_checked(32) else { return };
    let checksum = crc32fast::hash(body);
    header[16..24].copy_from_slice(&(data.len() as u64).to_le_bytes());
    header[24..28].copy_from_slice(&checksum.to_le_bytes());
    let own_checksum = crc32fast::hash(&header[..28]);
    header[28..].copy_from_slice(&own_checksum.to_le_bytes());
    let target = if header[12] == 2 { r2FuzzSnapshot } else { r3FuzzSnapshot };
    // The queries are the same for each snapshot of a size, so that new coverage is owed to the snapshot.
    let choices: [u8; 256] =
        std::array::from_fn(|index| crc32fast::hash(&(index + 256 * data.len()).to_le_bytes()) as u8);
    // SAFETY: as in `run`.
    unsafe { target(bytes.as_ptr(), bytes.len(), choices.as_ptr(), choices.len()) }
}
