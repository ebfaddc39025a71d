/* Makers of the types for which random fields would nearly always be refused. build.rs derives the others. */

static int is(Name name, const char *part) {
    return strstr(name, part) != NULL;
}

static uint32_t make_uint32_t(Name name) {
    size_t choice = byte();
    uint32_t value = choice < 176   ? choice % 4
                     : choice < 216 ? below(64)
                     : choice < 232 ? 1u << below(32)
                     : choice < 248 ? UINT32_MAX
                                    : word();
    /* Fine tessellation is rightly slow. */
    if (value < 1 << 24 && (is(name, "subdivisions") || is(name, "ntheta") || is(name, "nphi")))
        value %= 16;
    if (is(name, "joint_axis"))
        value = (uint32_t)choice % 7;
    trace(" %s=%u", name, value);
    return value;
}

#define MAKER_OF_INTEGER(Type)                                                                               \
    static Type make_##Type(Name name) {                                                                     \
        return (Type)make_uint32_t(name);                                                                    \
    }
MAKER_OF_INTEGER(uint64_t)
MAKER_OF_INTEGER(int32_t)
MAKER_OF_INTEGER(uint16_t)
MAKER_OF_INTEGER(int8_t)

static uint8_t make_uint8_t(Name name) {
    uint8_t value = (uint8_t)below(DIM == 2 && !is(name, "axes") ? 8 : 64);
    trace(" %s=%u", name, value);
    return value;
}

/* Of the arrays made last, for the arguments that have to agree with them. */
static size_t rows, columns, vertex_count;

/* Small, since most are counts of iterations. */
static size_t make_size_t(Name name) {
    size_t value = is(name, "rows") ? rows : is(name, "columns") ? columns : below(6);
    trace(" %s=%zu", name, value);
    return value;
}

static Bool make_Bool(Name name) {
    Bool value = (Bool)below(2);
    trace(" %s=%u", name, value);
    return value;
}

static Real make_Real(Name name) {
    int is_signed = !name[1] || is(name, "target") || is(name, "min") || is(name, "angle") ||
                    is(name, "heights") || is(name, "values") || is(name, "displacements");
    Real value = number(is_signed);
    trace(" %s=%.9g", name, value);
    return value;
}

static float make_float(Name name) {
    return make_Real(name);
}

static double make_double(Name name) {
    return make_Real(name);
}

static Vector make_Vector(Name name) {
    int is_size = is(name, "half_extents") || is(name, "scale") || is(name, "size") || is(name, "inertia");
    Real factor = is(name, "vel") && below(4) == 3 ? 50 : 1, parts[DIM];
    trace(" %s=(", name);
    for (int i = 0; i < DIM; i++)
        trace("%.9g%s", parts[i] = number(!is_size) * factor, i + 1 < DIM ? ", " : ")");
    Vector value;
    memcpy(&value, parts, sizeof value);
    return value;
}

static Rotation make_Rotation(Name name) {
    return below(2) ? derive_Rotation(name) : rx(TranslationPose)((Vector){0}).rotation;
}

static VectorView make_VectorView(Name name) {
    vertex_count = below(4) == 3 ? below(40) : 3 + below(6);
    return (VectorView){MANY(Vector, "", vertex_count), vertex_count};
}

static RealView make_RealView(Name name) {
    rows = 2 + below(4), columns = DIM == 2 ? 1 : 2 + below(4);
    return (RealView){MANY(Real, "heights", rows * columns), rows * columns};
}

static uint32_t corner(size_t usual) {
    size_t choice = byte();
    uint32_t index = (uint32_t)((choice < 128 ? usual : choice) % (vertex_count + !vertex_count));
    trace(" %u", index);
    return index;
}

/* Starts from a closed loop. */
static EdgeView make_EdgeView(Name name) {
    size_t count = below(2) ? below(12) : vertex_count;
    Edge *edges = room(count * sizeof(Edge));
    trace(" %s:", name);
    for (size_t i = 0; i < count; i++)
        edges[i].a = corner(i), edges[i].b = corner(i + 1);
    return (EdgeView){edges, count};
}

/* Starts from a closed tetrahedron, and goes on with a strip. */
static TriangleView make_TriangleView(Name name) {
    static const size_t CLOSED[4][3] = {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}};
    size_t count = below(2) ? below(16) : 4;
    Triangle *triangles = room(count * sizeof(Triangle));
    trace(" %s:", name);
    for (size_t i = 0; i < count; i++) {
        triangles[i].a = corner(i < 4 ? CLOSED[i][0] : i);
        triangles[i].b = corner(i < 4 ? CLOSED[i][1] : i + 1);
        triangles[i].c = corner(i < 4 ? CLOSED[i][2] : i + 2);
    }
    return (TriangleView){triangles, count};
}

static ShapeDesc make_ShapeDesc(Name name) {
    static const uint32_t MESH_FLAGS[] = {0, 8, 144, 656, 152, 127, 16, 32, 64, 7, 1, 2, 256, 767};
    static int depth;
    ShapeDesc it = rx(DefaultShapeDesc)();
    it.kind = (uint32_t)below(20);
    if (it.kind > (DIM == 2 ? 11 : 16) && it.kind != RX(SHAPE_DESC_COMPOUND))
        it.kind %= 12;
    if (it.kind == RX(SHAPE_DESC_COMPOUND) && depth == 2)
        it.kind = RX(SHAPE_DESC_SHARED);
    trace(" %s{kind=%u", name, it.kind);
    switch (it.kind) {
    case RX(SHAPE_DESC_SHARED):
        it.sharedShape = pick_SharedShape();
        break;
    case RX(SHAPE_DESC_CONVEX_HULL):
        it.vertices = make_VectorView("vertices");
        break;
    case RX(SHAPE_DESC_TRIMESH):
        it.vertices = make_VectorView("vertices"), it.triangles = make_TriangleView("triangles");
        trace(" flags=%u", it.flags = MESH_FLAGS[below(COUNT(MESH_FLAGS))]);
        break;
    case RX(SHAPE_DESC_POLYLINE):
        it.vertices = make_VectorView("vertices"), it.edges = make_EdgeView("edges");
        it.flags = make_uint32_t("flags");
        break;
    case RX(SHAPE_DESC_HEIGHTFIELD):
        it.heights = make_RealView("heights"), it.scale = make_Vector("scale");
        it.rows = make_size_t("rows"), it.columns = make_size_t("columns"), it.flags = make_Bool("flags");
        break;
    case RX(SHAPE_DESC_COMPOUND):
        depth++, it.children = make_CompoundShapeView("children"), depth--;
        break;
    case RX(SHAPE_DESC_CUBOID):
    case RX(SHAPE_DESC_ROUND_CUBOID):
        it.a = make_Vector("half_extents"), it.radius = it.borderRadius = make_Real("border");
        break;
    case RX(SHAPE_DESC_TRIANGLE):
        it.c = make_Vector("c"); /* fall through */
    case RX(SHAPE_DESC_CAPSULE):
    case RX(SHAPE_DESC_SEGMENT):
        it.b = make_Vector("b"); /* fall through */
    case RX(SHAPE_DESC_HALFSPACE):
        it.a = make_Vector("a"); /* fall through */
    case RX(SHAPE_DESC_BALL):
        it.radius = make_Real("radius");
        break;
    default:
        it.radius = make_Real("radius"), it.halfHeight = make_Real("halfHeight");
        it.borderRadius = make_Real("border");
    }
    trace(" }");
    return it;
}

/* Changes a few fields of `it`, and returns it. */
#define RETURN_VARIED(Type)                                                                                  \
    for (size_t changes = below(4); changes--;)                                                              \
        set_##Type(&it, below(FIELDS_##Type));                                                               \
    return it

static RigidBodyDesc make_RigidBodyDesc(Name name) {
    RigidBodyDesc it = rx(DynamicRigidBodyDesc)();
    size_t choice = below(10);
    trace(" bodyType=%u", it.bodyType = choice < 7 ? RX(DYNAMIC) : (uint32_t)choice - 6);
    it.position = make_Pose("position");
    RETURN_VARIED(RigidBodyDesc);
}

static ColliderDesc make_ColliderDesc(Name name) {
    ColliderDesc it = rx(DefaultColliderDesc)();
    size_t choice = byte();
    it.shape = make_ShapeDesc("shape");
    trace(" activeEvents=%u", it.activeEvents = choice % 4);
    trace(" activeHooks=%u", it.activeHooks = choice < 128 ? 0 : choice / 4 % 8);
    RETURN_VARIED(ColliderDesc);
}

static JointDesc make_JointDesc(Name name) {
    JointDesc it = rx(DefaultJointDesc)();
    size_t choice = below(6), all = (1 << RX(JOINT_DOF_COUNT)) - 1;
    size_t locked[] = {all, RX(JOINT_REVOLUTE_AXES), RX(JOINT_PRISMATIC_AXES), (1 << DIM) - 1};
    if (choice < 4)
        trace(" lockedAxes=%u", it.lockedAxes = (uint8_t)locked[choice]);
    else if (choice == 4)
        it = rx(RopeJointDesc)(make_Real("rope"));
    if (below(2))
        it.localFrame1 = make_Pose("localFrame1");
    RETURN_VARIED(JointDesc);
}

static SoftBodyMaterial make_SoftBodyMaterial(Name name) {
    SoftBodyMaterial it = rx(DefaultSoftBodyMaterial)();
    RETURN_VARIED(SoftBodyMaterial);
}

/* Fine meshing is rightly slow, so the cells follow the size of the input's numbers. */
static VolumeMeshParameters make_VolumeMeshParameters(Name name) {
    return rx(NewVolumeMeshParameters)(magnitude * (Real)(1 + below(4)));
}

static SoftBodyDesc make_SoftBodyDesc(Name name) {
    static int depth;
    SoftBodyDesc it = rx(DefaultSoftBodyDesc)();
    if (depth == 2)
        return it;
    depth++;
    trace(" %s{kind=%u", name, it.kind = (uint32_t)below(13));
    trace(" cellModel=%u", it.cellModel = (uint32_t)below(3));
    it.a = make_Vector("a"), it.b = make_Vector("half_extents");
    it.nx = 2 + below(it.kind == RX(SOFT_DESC_ROPE) ? 12 : 2), it.ny = 2 + below(3);
    it.meshing = make_VolumeMeshParameters("meshing"), it.material = make_SoftBodyMaterial("material");
    if (below(2))
        it.positions = make_VectorView("positions"), it.surface = make_SurfaceElementView("surface");
    for (size_t changes = below(4); changes--;)
        set_SoftBodyDesc(&it, below(FIELDS_SoftBodyDesc));
    trace(" }");
    depth--;
    return it;
}

static IntegrationParameters make_IntegrationParameters(Name name) {
    IntegrationParameters it = rx(DefaultIntegrationParameters)();
    RETURN_VARIED(IntegrationParameters);
}

static QueryFilter make_QueryFilter(Name name) {
    QueryFilter it = rx(DefaultQueryFilter)();
    RETURN_VARIED(QueryFilter);
}

static QueryOptions make_QueryOptions(Name name) {
    return below(4) == 3 ? derive_QueryOptions(name) : rx(DefaultQueryOptions)();
}

static DebugRenderStyle make_DebugRenderStyle(Name name) {
    DebugRenderStyle it = rx(DefaultDebugRenderStyle)();
    RETURN_VARIED(DebugRenderStyle);
}

static Region make_Region(Name name) {
    Region it = rx(BallRegion)((Vector){0}, 1);
    trace(" region=%u", it.kind = (uint32_t)below(5));
    it.a = make_Vector("a"), it.b = make_Vector("size"), it.extent = make_Real("extent");
    if (it.kind == RX(REGION_SHAPE))
        it.shape = pick_SharedShape();
    if (it.kind == RX(REGION_FRUSTUM))
        it.planes = make_PlaneView("planes");
    RETURN_VARIED(Region);
}

static Selector make_Selector(Name name) {
    Selector it = rx(DefaultSelector)();
    size_t count = below(3);
    it.regions = (RegionView){MANY(Region, "region", count), count};
    RETURN_VARIED(Selector);
}

static ObserverDesc make_ObserverDesc(Name name) {
    ObserverDesc it = rx(DefaultObserverDesc)();
    it.selector = make_Selector("selector"), it.callback = make_ObserverCallback("callback");
    RETURN_VARIED(ObserverDesc);
}

/* Mostly a live handle. The list is from the last time that the world could be asked, so some are stale. */
#define MAKER_OF_HANDLE(Type)                                                                                \
    static Type Type##s[MOST_OBJECTS];                                                                       \
    static size_t Type##_count;                                                                              \
    static Type make_##Type(Name name) {                                                                     \
        size_t choice = byte();                                                                              \
        Type it = choice < 248 && Type##_count ? Type##s[Type##_count - 1 - choice % Type##_count]           \
                                               : (Type){world, choice % 4, choice / 4 % 2};                  \
        trace(" %s=#%u.%u", name, it.index, it.generation);                                                  \
        return it;                                                                                           \
    }
MAKER_OF_HANDLE(RigidBodyHandle)
MAKER_OF_HANDLE(ColliderHandle)
MAKER_OF_HANDLE(ImpulseJointHandle)
MAKER_OF_HANDLE(MultibodyJointHandle)
MAKER_OF_HANDLE(ObserverHandle)
MAKER_OF_HANDLE(SoftBodyHandle)
MAKER_OF_HANDLE(TendonHandle)
MAKER_OF_HANDLE(CouplingHandle)
MAKER_OF_HANDLE(ActuatorHandle)

static Coordinate make_Coordinate(Name name) {
    size_t choice = below(3);
    uint32_t axis = make_uint32_t("joint_axis");
    return choice == 0   ? rx(MultibodyJointCoordinate)(make_MultibodyJointHandle(name), axis)
           : choice == 1 ? rx(ImpulseJointCoordinate)(make_ImpulseJointHandle(name), axis)
                         : rx(TendonCoordinate)(make_TendonHandle(name));
}

static TendonDynamics make_TendonDynamics(Name name) {
    TendonDynamics it = rx(DefaultTendonDesc)().dynamics;
    RETURN_VARIED(TendonDynamics);
}

static TendonDesc make_TendonDesc(Name name) {
    size_t terms = below(2), spans = below(3);
    return (TendonDesc){MANY(TendonTerm, "terms", terms), terms, MANY(TendonSpan, "spans", spans), spans,
                        make_TendonDynamics("dynamics")};
}

static ActuatorDesc make_ActuatorDesc(Name name) {
    ActuatorDesc it = rx(MotorActuatorDesc)(make_Coordinate("coordinate"));
    RETURN_VARIED(ActuatorDesc);
}
