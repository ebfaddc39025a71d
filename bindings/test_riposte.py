"""The bindings hold all that the headers declare."""

import re
import unittest
from pathlib import Path

from cffi import FFI

import csharp
import riposte


def declared_functions():
    headers = (riposte.find_sdk() / "include" / "riposte").glob("riposte[23]d.h")
    return {
        name for header in headers for name in re.findall(r"RAPIER_CALL (r[23]\w+)\(", header.read_text())
    }


class Bindings(unittest.TestCase):
    def test_python_reaches_every_function(self):
        _, lib = riposte.load()
        self.assertGreater(len(declared_functions()), 1000)
        self.assertTrue(all(callable(getattr(lib, name)) for name in declared_functions()))

    def test_csharp_has_every_function(self):
        self.assertEqual(
            set(re.findall(r" (r[23]\w+)\(", csharp.source(riposte.find_sdk()))), declared_functions()
        )

    def test_structs_have_the_librarys_sizes(self):
        ffi, lib = riposte.load()
        self.assertEqual(ffi.sizeof("R2ColliderDesc"), lib.r2PodLayout().colliderDesc)
        self.assertEqual(ffi.sizeof("R3IntegrationParameters"), lib.r3PodLayout().integrationParameters)

    def test_either_precision_can_be_declared(self):
        for double, size in [(False, 4), (True, 8)]:
            ffi = FFI()
            ffi.cdef(riposte.declarations(riposte.find_sdk(), 3, double=double))
            self.assertEqual((ffi.sizeof("R3Vector"), ffi.sizeof("R3VoxelCoord")), (3 * size, size))

    def test_a_failure_raises_its_message_and_status(self):
        ffi, lib = riposte.load()
        lib.r2SetTimeStep(ffi.NULL, 1)
        with self.assertRaises(riposte.Error) as raised:
            riposte.check(2)
        self.assertEqual(raised.exception.args, ("r2SetTimeStep: world is null", lib.R2_NULL_POINTER))

    def test_a_folder_without_a_library_is_named(self):
        with self.assertRaisesRegex(FileNotFoundError, "nowhere"):
            riposte.find_library(Path("nowhere"))
