"""What the declarations do not say. Names are C's without `r3` or `R3`."""

# Exceptions replace the first three. The allocator and the job system are called from any thread at any time,
# even while the interpreter ends. The rest check or serve a program in C.
LEFT_OUT = {
    "LastStatus",
    "LastError",
    "SetErrorHandler",
    "SetAllocator",
    "SetJobSystem",
    "CheckAbi",
    "PodLayout",
    "MjcfRobotHandles_ContactHooks",
    "MjcfContactHooks_PhysicsHooks",
}
LEFT_OUT_TYPES = {"ErrorHandler", "Allocator", "JobSystem", "PodLayout", "MjcfContactHooks"}

# The package's own code calls these, and each type's Free function.
INTERNAL = {"Bytes_Data", "NewRecorder"}

BASES = {"World": "_o.BaseWorld", "SharedShape": "_o.Saved", "Recorder": "_recording.BaseRecorder"}

# Structs that are rows of an array of indices.
INDEX_ROWS = {"Edge", "Triangle", "Tetrahedron", "Dihedral"}

# What a struct starts from, if it has no Default function.
STARTS = {"RigidBodyDesc": "DynamicRigidBodyDesc"}

# Pointers for which NULL is the usual choice, and those for which it has a meaning.
USUALLY_NULL = {"QueryOptions", "Selector", "PhysicsHooks", "EventCollector", "InverseKinematicsOptions"}
MAY_BE_NULL = {
    "SoftBody_SetClusterShapeMatchingTarget",
    "SoftBody_SetClusterEdgeSoftness",
    "SetProfiler",
    "SetPairFiltering",
    "EventCollector_SetCallbacks",
    "DebugRenderWithStyle",
    "Observer_SetCallbacks",
}
MAY_RETURN_NULL = {"SoftBody_Tear", "CutSoftBody"}

# By a parameter's name and its type in Python.
DEFAULTS = {
    ("wake_up", "bool"): "True",
    ("strong", "bool"): "True",
    ("solid", "bool"): "True",
    ("remove_attached_colliders", "bool"): "True",
    ("flags", "int"): "0",
    ("trimesh_flags", "int"): "0",
    ("options", "int"): "0",
    ("gain", "float"): "1.0",
}
OPTIONAL_PARAMETERS = {"can_move", "mesh_dir"}

# A callback's answer once it has raised an exception, where 0 would drop a contact.
NEUTRAL = {"PairFilter": "1", "PairShader": "PAIR_DEFAULT", "PairFound": "PAIR_DEFAULT"}

# The shapes of results that C lists flat.
SHAPES = {
    "Robot_Jacobian": "(6, -1)",
    "Robot_MassMatrix": '"square"',
    "MjcfVisualMesh_Uvs": "(-1, 2)",
    "MjcfVisualMesh_Normals": "(-1, 3)",
    "TriMeshData_Indices": "(-1, 3)",
    "SoftBody_Edges": "(-1, 2)",
    "SoftBody_Cells": "(-1, DIMENSION + 1)",
    "SoftBodyDesc_CellIndices": "(-1, DIMENSION + 1)",
    "SoftBody_Boundary": "(-1, DIMENSION)",
}
