"""Values, arrays and errors."""

import copy
import pickle
import unittest

import numpy as np
from scenes import ARM, DOWN, balls

import riposte
from riposte import r2, r3


class Values(unittest.TestCase):
    def test_fields_of_results_outlive_them(self):
        _, bodies = balls(50)
        places = [body.position().translation for body in bodies]
        self.assertEqual(places, [(2 * x, 0.5, 0) for x in range(50)])

    def test_every_struct_has_defaults_that_cross_to_c_and_back(self):
        from riposte._calls import Call
        from riposte._engine import ffi

        for module in (r2, r3):
            kinds = [
                kind for kind in vars(module).values() if isinstance(kind, type) and hasattr(kind, "_codec")
            ]
            self.assertGreater(len(kinds), 100)
            for kind in kinds:
                call, codec = Call(), kind._codec
                data = ffi.new(codec.c_name + " *", codec.pack(kind(), call))
                self.assertEqual(codec.unpack(data[0], call), kind())
                self.assertEqual(pickle.loads(pickle.dumps(kind())), kind().copy())

    def test_two_dimensions(self):
        world = r2.World()
        body = world.insert_rigid_body(r2.RigidBodyDesc.dynamic(position=r2.Pose((1, 2), 0.5), angvel=1))
        self.assertEqual((body.translation(), body.rotation().angle, body.angvel()), ((1, 2), 0.5, 1))
        poses = world.rigid_body_read_states([body]).array["position"]
        self.assertEqual((poses["translation"].tolist(), poses["rotation"].tolist()), ([[1, 2]], [0.5]))
        with self.assertRaisesRegex(TypeError, "desc: expected r2.ColliderDesc, got r3.ColliderDesc"):
            body.insert_collider(r3.ColliderDesc.ball(1))

    def test_poses_compose_as_the_librarys(self):
        for module, outer, inner in [
            (r2, r2.Pose((1, 2), 0.7), r2.Pose((3, 1), -0.2)),
            (
                r3,
                r3.Pose((1, 2, 3), r3.Rotation.from_axis_angle((1, 2, 0), 1)),
                r3.Pose((3, 1, 2), (0.6, 0, 0, 0.8)),
            ),
        ]:
            body = module.World().insert_rigid_body(module.RigidBodyDesc(outer))
            pose = body.insert_collider(module.ColliderDesc.ball(1, position=inner)).position()
            np.testing.assert_allclose(np.hstack(outer * inner), np.hstack(pose), atol=1e-5)
            np.testing.assert_allclose(np.hstack(outer.inverse() * pose), np.hstack(inner), atol=1e-5)

    def test_handles_compare_hash_and_travel_with_their_world(self):
        world, bodies = balls(2)
        self.assertEqual(world.rigid_body_handles(), bodies)
        self.assertEqual(set(bodies), set(world.rigid_body_handles()))
        self.assertEqual(sorted([bodies[1], bodies[0]]), bodies)
        self.assertNotEqual(bodies[0], balls()[1][0])
        self.assertFalse(world.collider_handles()[0].parent())
        twin, twins = copy.deepcopy((world, bodies))
        self.assertEqual(twins, [body.in_world(twin) for body in bodies])
        self.assertEqual((twin.state_hash(), twins[1].translation().x), (world.state_hash(), 2))

    def test_user_data_is_one_number(self):
        _, [body] = balls()
        body.set_user_data(3 << 100 | 5)
        self.assertEqual(body.user_data(), 3 << 100 | 5)

    def test_a_description_edits_itself(self):
        desc = r3.JointDesc.revolute((0, 0, 1))
        desc.set_limits(r3.AXIS_ANG_X, -1, 2)
        self.assertEqual(desc.limits[r3.AXIS_ANG_X], r3.JointLimits(-1, 2))


class Arrays(unittest.TestCase):
    def test_states_in_bulk(self):
        world, bodies = balls(600)
        handles = world.rigid_body_handles()
        states = world.rigid_body_read_states(handles)
        states.array["linvel"][:, 2] = np.arange(600)
        world.rigid_body_write_states(handles, states, r3.STATE_LINVEL)
        self.assertEqual((bodies[599].linvel(), states[-1].linvel), ((0, 0, 599),) * 2)
        with self.assertRaisesRegex(AttributeError, "copy"):
            states[0].linvel = (1, 1, 1)
        states[0].copy().linvel = (1, 1, 1)

    def test_rays_in_bulk(self):
        world, _ = balls()
        rays = np.zeros(6, r3.Ray.dtype)[::2]
        rays["origin"], rays["direction"], rays["max_toi"] = (0, 3, 0), DOWN, [9, 1, 9]
        hits = world.cast_rays(rays)
        self.assertEqual(hits.array["found"].tolist(), [1, 0, 1])
        self.assertEqual((hits[0].time_of_impact, hits[1]), (2, None))
        self.assertEqual(len(world.select_nearest((0, 3, 0), 9, 1)), 1)

    def test_a_robots_state_and_names(self):
        loaded = r3.MjcfRobot.from_file(ARM)
        robot = loaded.insert_using_multibody_joints(r3.World()).robot()
        robot.set_positions(np.array([0.25, 0.5, 0.75]))
        np.testing.assert_allclose(robot.positions(), [0.25, 0.5, 0.75], atol=1e-6)
        self.assertEqual((robot.mass_matrix().shape, robot.jacobian(3, (0, 0, 0)).shape), ((3, 3), (6, 3)))
        self.assertEqual(loaded.model().name(r3.ROBOT_JOINTS, 2), "elbow")
        joint, guess = robot.multibody_joint(2), np.zeros(robot.multibody_joint(2).ndofs(), r3.Real)
        self.assertTrue(joint.inverse_kinematics(r3.Pose((0.2, 0.2, 0.2)), guess).any())
        self.assertFalse(guess.any())

    def test_a_cloth(self):
        cloth = r3.World().insert_soft_body(r3.SoftBodyDesc.cloth((0, 0, 0), (1, 0, 0), (0, 0, 1), 4, 4))
        self.assertEqual((cloth.particle_positions().shape, cloth.edges().shape[1]), ((16, 3), 2))
        self.assertIsNone(cloth.cut(np.eye(3) + 50))
        with self.assertRaisesRegex(ValueError, "blade: expected 3 points, got 2"):
            cloth.cut(np.zeros((2, 3)))

    def test_arrays_that_do_not_fit_are_refused(self):
        for vertices, indices, message in [
            (np.zeros((3, 2)), [[0, 1, 2]], r"vertices: .* \(n, 3\), got \(3, 2\)"),
            (np.eye(3), [[0, 1, -2]], "indices: .* got -2"),
            (np.eye(3), [[0, 1, 1.5]], "indices: .* whole numbers"),
        ]:
            with self.assertRaisesRegex((TypeError, ValueError), message):
                r3.SharedShape.trimesh(vertices, indices)


class Errors(unittest.TestCase):
    def test_each_failure_raises_its_own(self):
        world, [body] = balls()
        with self.assertRaisesRegex(riposte.InvalidArgumentError, "linearDamping") as raised:
            world.insert_rigid_body(r3.RigidBodyDesc(linear_damping=-1))
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).status, r3.INVALID_ARGUMENT)
        self.assertRaises(riposte.NotFoundError, world.cast_ray, (0, 3, 0), (0, 1, 0), 9)
        self.assertIsNone(world.try_cast_ray((0, 3, 0), (0, 1, 0), 9))
        self.assertRaises(riposte.Error, r3.World.deserialize, b"no snapshot")
        body.remove()
        self.assertRaises(riposte.InvalidHandleError, body.mass)

    def test_a_bad_value_names_its_place(self):
        _, [body] = balls()
        self.assertRaisesRegex(ValueError, "value: expected 3 numbers, got 2", body.set_linvel, (1, 2))
        self.assertRaisesRegex(ValueError, "-128 to 127, got 300", body.set_dominance_group, 300)
        self.assertRaisesRegex(TypeError, "friction: expected a number", r3.ColliderDesc, friction="1")
        self.assertRaisesRegex(AttributeError, "no field 'frction'", setattr, r3.ColliderDesc(), "frction", 1)
        self.assertRaisesRegex(TypeError, "no constructor", r3.SharedShape)
