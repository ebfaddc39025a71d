"""Nothing is freed while it can be used, and everything is freed afterwards."""

import gc
import html
import unittest
import weakref

import numpy as np
from scenes import ARM, DOWN, balls

import riposte
from riposte import r2, r3


def churn():
    """Has freed memory overwritten."""
    gc.collect()
    return [np.full(size, np.nan, r3.Real) for size in range(1, 200)]


class Lifetimes(unittest.TestCase):
    def test_a_handle_keeps_its_world_and_no_longer(self):
        handles = balls()[0].rigid_body_handles()
        churn()
        body = handles[0]
        del handles
        world = weakref.ref(body.world)
        self.assertEqual(body.translation().y, 0.5)
        del body
        self.assertIsNone(world())

    def test_a_closed_world_refuses(self):
        world, [body] = balls()
        with world:
            pass
        self.assertRaisesRegex(riposte.InvalidHandleError, "closed", world.step)
        self.assertRaises(riposte.InvalidHandleError, body.mass)

    def test_descriptions_own_their_arrays_and_shapes(self):
        mesh = r3.ShapeDesc()
        mesh.set_trimesh([(-1, 1, -1), (0, 1, 2), (1, 1, -1)], [(0, 1, 2)])
        ball = r3.ShapeDesc(kind=r3.SHAPE_DESC_SHARED, shared_shape=r3.SharedShape.ball(1))
        compound = r3.ShapeDesc(kind=r3.SHAPE_DESC_COMPOUND, children=[r3.CompoundShapeDesc(shape=ball)])
        selector = r3.Selector(regions=[r3.Region.from_shape(r3.SharedShape.ball(2), r3.Pose())])
        del ball
        churn()
        for shape in (mesh, compound):
            world = r3.World()
            collider = world.insert_collider_without_parent(r3.ColliderDesc(shape))
            self.assertEqual(world.cast_ray((0, 3, 0), DOWN, 9).time_of_impact, 2)
            self.assertEqual(world.select(selector), [collider])

    def test_a_part_outlives_its_whole(self):
        with (
            r3.MjcfRobot.from_file(ARM) as loaded,
            loaded.insert_using_multibody_joints(r3.World()) as handles,
        ):
            model, robot = loaded.model(), handles.robot()
        del loaded, handles
        churn()
        self.assertGreater(robot.body(model.find(r3.ROBOT_BODIES, "forearm")).mass(), 0)

    def test_a_past_world_gives_the_presents_handles(self):
        world, [body] = balls()
        world.set_history_length(4)
        world.step()
        body.set_translation((5, 0.5, 0))
        world.step()
        past = world.past(1)
        del world, body
        churn()
        collider = past.cast_ray((0, 3, 0), DOWN, 9).collider
        self.assertEqual(collider.in_world(past).translation().x, 0)
        del past
        self.assertEqual(collider.translation().x, 5)

    def test_closing_inside_a_callback_waits_for_the_call(self):
        world, [body] = balls(active_events=r3.COLLISION_EVENTS)
        events = r3.EventCollector()
        events.set_callbacks(r3.EventCallbacks(lambda *_: (events.close(), world.close())))
        world.step(events=events)
        self.assertRaises(riposte.InvalidHandleError, body.mass)

    def test_a_world_that_its_callback_holds_is_collected(self):
        world = r3.World()
        world.insert_observer(r3.ObserverDesc(callback=lambda *_, world=world: None))
        world = weakref.ref(world)
        gc.collect()
        self.assertIsNone(world())


class Recordings(unittest.TestCase):
    def test_it_shows_itself(self):
        for module in (r2, r3):
            world, recorder = module.World(), module.Recorder(title="A title")
            world.insert_collider_without_parent(module.ColliderDesc.ball(1))
            recorder.ray(module.Vector(), module.Vector(1), 1, None)
            recorder.frame(world, 0)
            self.assertIn(html.escape(recorder.html()), recorder._repr_html_())
            self.assertGreater(len(recorder.html()), len(module.Recorder(title="A title").html()))
            self.assertRaisesRegex(riposte.InvalidHandleError, "closed", recorder.frame, world, 1)

    def test_a_file_that_cannot_be_written_is_named(self):
        self.assertRaisesRegex(OSError, "nowhere", r3.Recorder, "nowhere/at/all.html")
