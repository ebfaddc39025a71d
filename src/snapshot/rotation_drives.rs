//! The section of the joints' rotation drives.

use crate::codec::{ensure, record};
use crate::error::{self, Result};
use crate::joint::{DriveState, JointId, Joints, RotationDrive};
use crate::math::{AngVector, Rotation};

pub(super) struct DriveRecord {
    joint: JointId,
    drive: RotationDrive,
    present_target: Rotation,
    torque: AngVector,
}

record!(RotationDrive { target, frequency, damping_ratio, max_torque });
record!(DriveRecord { joint, drive, present_target, torque });

pub(super) fn records(joints: &Joints) -> Vec<DriveRecord> {
    let record = |joint| {
        let DriveState { drive, present_target, torque, .. } = joints[joint].drives().rotation;
        joints[joint].drives().rotation.is_set().then_some(DriveRecord {
            joint,
            drive,
            present_target,
            torque,
        })
    };
    joints.ids().filter_map(record).collect()
}

pub(super) fn apply(joints: &mut Joints, records: Vec<DriveRecord>) -> Result<()> {
    for DriveRecord { joint, drive, present_target, torque } in records {
        ensure(joints.get(joint).is_some(), "a rotation drive", "is of no joint")?;
        drive.check()?;
        error::finite_angular("a drive's torque", torque)?;
        joints[joint].set_rotation_drive(drive, present_target);
        joints[joint].drives_mut().into_iter().for_each(|drives| drives.rotation.torque = torque);
    }
    Ok(())
}
