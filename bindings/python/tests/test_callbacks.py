"""Python callables inside the library's calls."""

import gc
import sys
import threading
import time
import unittest
import weakref

from scenes import ARM, DOWN, balls, fail

import riposte
from riposte import r3


class Callbacks(unittest.TestCase):
    def test_a_predicate_chooses_and_its_context_ends(self):
        world, _ = balls()
        contexts = []

        def is_floor(read, collider):
            contexts.append(read)
            return not read.collider_parent(collider)

        hit = world.cast_ray((0, 3, 0), DOWN, 9, query_options=r3.QueryOptions(predicate=is_floor))
        self.assertEqual(hit.time_of_impact, 3)
        self.assertRaisesRegex(riposte.InvalidHandleError, "callback", contexts[0].collider_count)

    def test_an_exception_comes_back_in_place_of_the_calls_own(self):
        world, _ = balls()
        with self.assertRaisesRegex(KeyError, "from the callback"):
            world.cast_ray((0, 3, 0), DOWN, 9, query_options=r3.QueryOptions(predicate=fail))
        with self.assertRaisesRegex(TypeError, "the answer of <lambda>: expected a bool, got NoneType"):
            world.select_each(lambda *_: None)

    def test_a_hook_that_raises_drops_no_contact(self):
        world, bodies = balls(3, active_hooks=r3.FILTER_CONTACT_PAIRS)
        for _ in range(20):
            self.assertRaises(KeyError, world.step, r3.PhysicsHooks(filter_contact_pair=fail))
        self.assertTrue(all(body.translation().y > 0.49 for body in bodies))

    def test_hooks_edit_contacts_and_actions(self):
        def disable(read, first, second, contact):
            contact.enabled = False

        def unsolved(first, second, actions):
            actions.value &= ~r3.PAIR_ACTION_SOLVE
            return r3.PAIR_DEFAULT

        for hooks, filtering in [
            (r3.PhysicsHooks(modify_solver_contacts=disable), None),
            (None, r3.PairFiltering(shader=unsolved)),
        ]:
            world, [body] = balls(active_hooks=r3.MODIFY_SOLVER_CONTACTS)
            world.set_pair_filtering(filtering)
            for _ in range(30):
                world.step(hooks)
            self.assertLess(body.translation().y, 0)

    def test_an_observer_keeps_its_callback_until_it_is_removed(self):
        world, [body] = balls()
        heard = []

        def hear(read, event):
            heard.append(event.kind)
            read.defer(lambda world: world.set_gravity((0, len(heard), 0)))

        selector = r3.Selector(regions=[r3.Region.ball((0, 9, 0), 1)])
        observer = world.insert_observer(r3.ObserverDesc(selector, callback=hear))
        observer.set_selector(selector)
        hear = weakref.ref(hear)
        gc.collect()
        body.set_translation((0, 9, 0))
        self.assertEqual((heard, world.gravity().y), ([r3.OBSERVER_START], 1))
        observer.remove()
        self.assertIsNone(hear())

    def test_an_exception_comes_back_from_other_threads(self):
        worlds = [balls(20)[0] for _ in range(8)]
        worlds[0].set_num_threads(3)
        for index in range(1, 8):
            worlds[index].set_pair_filtering(r3.PairFiltering(shader=fail))
            worlds[index].reset_filtering()
            self.assertRaises(KeyError, r3.step_worlds, worlds, 5)

    def test_a_resolver_supplies_files(self):
        source = r3.FileSource("made up.xml", resolver=lambda path: ARM.read_bytes())
        self.assertEqual(r3.MjcfRobot.from_source(source).model().count(r3.ROBOT_JOINTS), 3)
        source.resolver = fail
        self.assertRaises(KeyError, r3.MjcfRobot.from_source, source)

    def test_other_threads_run_during_a_step(self):
        world, _ = balls(300)
        stop, deadline = threading.Event(), time.monotonic() + 30

        def step():
            while not stop.is_set() and time.monotonic() < deadline:
                world.step()

        # Threads now take turns only where one lets go of the interpreter.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(100)
        stepper = threading.Thread(target=step)
        stepper.start()
        try:
            with self.assertRaises(riposte.WorldBusyError):
                while stepper.is_alive():
                    world.gravity()
        finally:
            stop.set()
            stepper.join()
