"""A parameter sweep on Dask. Each worker opens the same snapshot, and gets the very bits of a local run.

Usage: sweep.py [ADDRESS]. Without a scheduler's address, it starts two workers on this machine.
"""

import sys

from distributed import Client, LocalCluster

from riposte import r3

SPEEDS = [2.0 * index for index in range(8)]


def tower_and_ball() -> bytes:
    """The ball is the first body."""
    world = r3.World()
    world.insert_collider_without_parent(r3.ColliderDesc.halfspace((0, 1, 0)))
    ball, box = r3.ColliderDesc.ball(0.75), r3.ColliderDesc.cuboid((0.5, 0.5, 0.5))
    for place, collider in [((-4, 0.75, 0), ball)] + [((0, 0.5 + level, 0), box) for level in range(6)]:
        world.insert_rigid_body(r3.RigidBodyDesc.dynamic(position=r3.Pose(place))).insert_collider(collider)
    for _ in range(10):
        world.step()
    return world.serialize()


def bowl(speed: float, snapshot: bytes) -> tuple[int, float]:
    """The state hash, and the height of the top box, three seconds after the ball sets off."""
    world = r3.World.deserialize(snapshot)
    ball, *_, top = world.rigid_body_handles()
    ball.set_linvel((speed, 0, 0))
    r3.step_worlds([world], 180)
    return world.state_hash(), top.translation().y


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
