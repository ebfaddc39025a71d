"""A parameter sweep on Dask. Each worker opens the same snapshot, and gets the very bits of a local run.

Usage: sweep.py [ADDRESS]. Without a scheduler's address, it starts two workers on this machine.
"""

import sys

from distributed import Client, LocalCluster

import riposte

SPEEDS = [2.0 * index for index in range(8)]


def tower_and_ball() -> bytes:
    """The ball is the first body."""
    ffi, lib = riposte.load()
    world = ffi.gc(lib.r3NewWorld(), lib.r3FreeWorld)
    ground = lib.r3HalfspaceColliderDesc((0, 1, 0))
    lib.r3InsertColliderWithoutParent(world, ffi.addressof(ground))
    ball, box = lib.r3BallColliderDesc(0.75), lib.r3CuboidColliderDesc((0.5, 0.5, 0.5))
    body = lib.r3DynamicRigidBodyDesc()
    for place, collider in [((-4, 0.75, 0), ball)] + [((0, 0.5 + level, 0), box) for level in range(6)]:
        body.position.translation = place
        lib.r3InsertCollider(lib.r3InsertRigidBody(world, ffi.addressof(body)), ffi.addressof(collider))
    for _ in range(10):
        lib.r3Step(world, ffi.NULL, ffi.NULL)
    snapshot = ffi.gc(lib.r3SerializeWorld(world), lib.r3FreeBytes)
    view = lib.r3Bytes_Data(snapshot)
    return bytes(ffi.buffer(view.data, view.count))


def bowl(speed: float, snapshot: bytes) -> tuple[int, float]:
    """The state hash, and the height of the top box, three seconds after the ball sets off."""
    ffi, lib = riposte.load()
    world = ffi.gc(lib.r3DeserializeWorld(snapshot, len(snapshot)), lib.r3FreeWorld)
    riposte.check()
    count = lib.r3RigidBodyCount(world)
    bodies = ffi.new("R3RigidBodyHandle[]", count)
    lib.r3RigidBodyHandles(world, bodies, count)
    lib.r3RigidBody_SetLinvel(bodies[0], (speed, 0, 0), 1)
    for _ in range(180):
        lib.r3Step(world, ffi.NULL, ffi.NULL)
    return lib.r3StateHash(world), lib.r3RigidBody_Translation(bodies[count - 1]).y


def sweep(client: Client) -> None:
    snapshot = tower_and_ball()
    results = client.gather(client.map(bowl, SPEEDS, snapshot=client.scatter(snapshot, broadcast=True)))
    for speed, (state_hash, height) in zip(SPEEDS, results, strict=True):
        print(f"{speed:4.0f} m/s: the top box ends at {height:.2f}, hash {state_hash:016x}")
    if results != [bowl(speed, snapshot) for speed in SPEEDS] or len(set(results)) != len(SPEEDS):
        sys.exit("Each speed should give its own result, the same on a worker as here.")
    print("A local run gives the same hashes.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        with Client(sys.argv[1]) as remote:
            sweep(remote)
    else:
        # Even without a dashboard the scheduler serves its health over HTTP, so that gets an address too.
        cluster = LocalCluster(
            n_workers=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        )
        with cluster, Client(cluster) as local:
            sweep(local)
