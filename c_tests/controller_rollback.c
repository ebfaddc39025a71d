/* With their states, character and PID controllers replay exactly: after a restore, and for a late joiner. */
#include "random_scenes/simulation.h"

#define kcc(name) rx(KinematicCharacterController_##name)

enum { FRAMES = 240, DELAY = 5, SEEDS = 40 };

typedef struct Extras {
    Rx(CharacterState) character;
    Rx(PidState) pid;
    Pose pose;
    Real rise_speed;
} Extras;

typedef struct Game {
    World *world;
    /* Any may be the invalid handle. */
    Body own, drone, lift;
    int teleports;
    double size, gravity, mass;
    Shape *shape;
    Rx(KinematicCharacterController) * character;
    Rx(PidController) * pid;
    Pose pose;
    Real rise_speed;
} Game;

static void make_controllers(Game *game) {
    game->character = rx(NewKinematicCharacterController)();
    kcc(SetAutostep)(game->character, 1, (Rx(CharacterLength)){0.2f, 1}, (Rx(CharacterLength)){0.2f, 1}, 1);
    game->pid = rx(NewPidController)();
    rx(PidController_SetAxes)(game->pid, RX(AXES_MASK_LIN_Y) | RX(AXES_MASK_ANG_Z));
    Rx(PidGains) gains = rx(PidController_Gains)(game->pid);
    gains.lin_kp = vec(5, 5, 5), gains.ang_kp = about_z(5);
    rx(PidController_SetGains)(game->pid, gains);
}

static void free_game(Game *game) {
    rx(FreeKinematicCharacterController)(game->character);
    rx(FreePidController)(game->pid);
    rx(FreeWorld)(game->world);
}

static Extras save(const Game *game) {
    return (Extras){kcc(State)(game->character), rx(PidController_State)(game->pid), game->pose,
                    game->rise_speed};
}

static void restore(Game *game, Extras extras) {
    kcc(SetState)(game->character, game->world, extras.character);
    rx(PidController_SetState)(game->pid, extras.pid);
    game->pose = extras.pose, game->rise_speed = extras.rise_speed;
}

static int is_valid(Body body) {
    return body.world != NULL;
}

/* Returns a hash of all that the game could see. A wrong guess walks the other way. */
static uint64_t play(Game *game, int frame, int is_wrong) {
    Real dt = rx(TimeStep)(game->world);
    if (is_valid(game->lift) && frame % 20 < 12)
        rx(RigidBody_SetNextKinematicTranslation)(
            game->lift, plus(place_of(game->lift), vec(0.01, frame % 40 < 20 ? 0.02 : -0.02, 0)));
    Rx(CharacterGround) ground = kcc(Ground)(game->character);
    CHECK(!ground.found || ground.collider.world == game->world);
    if (ground.found && frame % 70 == 50)
        game->rise_speed = (Real)(2 * game->size) + ground.velocity.y;
    game->rise_speed -= (Real)game->gravity * dt;

    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.flags = RX(QUERY_EXCLUDE_SENSORS), options.filter.exclude_rigid_body = game->own;
    Vector wish = vec((is_wrong ? -3 : 3) * game->size * dt, game->rise_speed * dt, 0);
    Rx(CharacterMovement) moved =
        kcc(MoveShape)(game->world, &options, game->character, dt, game->shape, game->pose, wish);
    kcc(SolveCharacterCollisionImpulses)(game->character, game->shape, dt, (Real)game->mass, &options);
    game->pose.translation = plus(game->pose.translation, moved.translation);
    if (moved.grounded)
        game->rise_speed = 0;
    if (is_valid(game->own) && game->teleports)
        rx(RigidBody_SetTranslation)(game->own, game->pose.translation, 1);
    else if (is_valid(game->own))
        rx(RigidBody_SetNextKinematicTranslation)(game->own, game->pose.translation);

    if (is_valid(game->drone)) {
        Pose target = rx(Pose)(vec(0, is_wrong ? 9 : 8, 0), rotation_z(1));
        Rx(VelocityCorrection) change =
            rx(PidController_RigidBodyCorrection)(game->pid, dt, game->drone, target, ZERO, about_z(0));
        rx(RigidBody_SetLinvel)(game->drone, plus(velocity_of(game->drone), change.linear), 1);
        rx(RigidBody_SetAngvel)(game->drone, about_z(spin_of(game->drone) + z_part(change.angularVelocity)),
                                1);
    }
    run(game->world, 1);
    uint32_t part = kcc(GroundPart)(game->character);
    uint64_t hash = hash_bytes(rx(StateHash)(game->world), &moved.translation, sizeof(Vector));
    return hash_bytes(hash_bytes(hash, &ground.velocity, sizeof(Vector)), &part, sizeof part);
}

static Game join_late(const Game *server) {
    Game peer = *server;
    Rx(Bytes) *snapshot = rx(SerializeWorld)(server->world);
    Rx(ByteView) bytes = rx(Bytes_Data)(snapshot);
    peer.world = rx(DeserializeWorld)(bytes.data, bytes.count);
    rx(FreeBytes)(snapshot);
    Body *handles[] = {&peer.own, &peer.drone, &peer.lift};
    for (size_t i = 0; i < COUNT(handles); i++)
        if (is_valid(*handles[i]))
            handles[i]->world = peer.world;
    make_controllers(&peer);
    restore(&peer, save(server));
    return peer;
}

/* Every few frames a new peer joins. It guesses wrong, goes back, and must then agree with the server.
 * Returns the number of peers that joined during a shove. */
static int check_replays(Game *server, int frames) {
    Rx(Checkpoint) *checkpoint = rx(NewCheckpoint)();
    int shoves = 0;
    for (int start = 0; start < frames; start += DELAY) {
        Game peer = join_late(server);
        rx(SaveCheckpoint)(peer.world, checkpoint);
        Extras extras = save(&peer);
        shoves += length(extras.character.shove_velocity) > 0;
        for (int frame = start; frame < start + DELAY; frame++)
            play(&peer, frame, 1);
        rx(RestoreCheckpoint)(peer.world, checkpoint);
        restore(&peer, extras);
        for (int frame = start; frame < start + DELAY; frame++)
            CHECK(play(&peer, frame, 0) == play(server, frame, 0));
        free_game(&peer);
    }
    rx(FreeCheckpoint)(checkpoint);
    return shoves;
}

static void add_character(Game *game, Vector place, int has_body) {
    double size = game->size;
    game->shape = rx(CapsuleSharedShape)(vec(0, -0.6 * size, 0), vec(0, 0.6 * size, 0), (Real)(0.3 * size));
    game->pose = rx(TranslationPose)(place);
    ColliderDesc desc = rx(CapsuleYColliderDesc)((Real)(0.6 * size), (Real)(0.3 * size));
    game->own = has_body ? add_body(game->world, rx(KinematicPositionBasedRigidBodyDesc)(), place, desc)
                         : RX(INVALID_RIGID_BODY_HANDLE);
    make_controllers(game);
}

/* From a lift that starts and stops, up a slope and three steps, and into a wagon that comes the other way.
 */
static void a_course_replays_exactly(void) {
    for (int kind = 0; kind < 3; kind++) {
        Game game = {
            .world = rx(NewWorld)(), .teleports = kind == 2, .size = 1, .gravity = GRAVITY, .mass = 80};
        add_floor(game.world);
        game.lift = add_body(game.world, rx(KinematicPositionBasedRigidBodyDesc)(), vec(0, 0.2, 0),
                             rx(CuboidColliderDesc)(vec(2, 0.1, 2)));
        ColliderDesc slope = rx(CuboidColliderDesc)(vec(1.5, 0.1, 2));
        slope.position.rotation = rotation_z(0.3);
        add_parentless(game.world, 4, 0.2, slope);
        for (int i = 0; i < 3; i++)
            add_parentless(game.world, 25.4 + 0.5 * i, 0.4 + 0.2 * i,
                           rx(CuboidColliderDesc)(vec(20, 0.5, 2)));
        ColliderDesc heavy = rx(CuboidColliderDesc)(vec(1, 1, 1));
        heavy.massMode = RX(MASS_TOTAL), heavy.mass = 600;
        heavy.friction = 0, heavy.frictionCombineRule = RX(COMBINE_MIN);
        rx(RigidBody_SetLinvel)(add_dynamic(game.world, 16, 2.3, heavy), vec(-2, 0, 0), 1);
        game.drone = add_cube(game.world, -9, 6);
        add_character(&game, vec(-0.5, 1.22, 0), kind > 0);
        CHECK(check_replays(&game, FRAMES) > 0);
        rx(FreeSharedShape)(game.shape);
        free_game(&game);
    }
}

static void random_scenes_replay_exactly(void) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Scene *scene = generate(seed);
        Simulation simulation = new_simulation(scene);
        insert_scene(&simulation);
        rx(SetTimeStep)(simulation.world, (Real)scene->dt);
        Game game = {.world = simulation.world, .size = scene->size, .gravity = scene->gravity};
        game.drone = game.lift = RX(INVALID_RIGID_BODY_HANDLE);
        int last = scene->body_count - 1;
        game.mass = rx(RigidBody_Mass)(simulation.bodies[last]) * (seed % 3 ? 0.25 : 4);
        add_character(&game, plus(start_of(scene, last), along(0, -1.5 * scene->size)), seed % 2);
        check_replays(&game, 4 * DELAY);
        rx(FreeSharedShape)(game.shape);
        free_game(&game);
        rx(FreeEventCollector)(simulation.events);
        free_scene(scene);
    }
}

static void a_state_can_give_a_shove_and_a_bad_one_changes_nothing(void) {
    Game game = {.world = rx(NewWorld)(), .size = 1};
    add_character(&game, ZERO, 0);
    Rx(CharacterState) state = {.shove_velocity = vec(3, 0, 0), .recovery_acceleration = 10};
    kcc(SetState)(game.character, game.world, state);
    state.mass = -1;
    CHECK_FAILS(kcc(SetState)(game.character, game.world, state), RX(INVALID_ARGUMENT), "state.mass");
    CHECK_NEAR(
        kcc(MoveShape)(game.world, NULL, game.character, 0.1f, game.shape, game.pose, ZERO).translation.x,
        (3 - 10 * 0.1) * 0.1, 1e-6);
    rx(FreeSharedShape)(game.shape);
    free_game(&game);
}

int main(void) {
    RUN(a_course_replays_exactly);
    RUN(random_scenes_replay_exactly);
    RUN(a_state_can_give_a_shove_and_a_bad_one_changes_nothing);
}
