/* A server tells each of 2,000 players who comes into view and who leaves it. Every player has an observer
 * that follows their body, and the server turns the queued events into messages once a tick. */
#include <riposte.h>
#include <riposte_recorder.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 2000, PER_ROW = 50, TICKS = 30 };
enum { PLAYER = 1, HIDDEN = 2 };

/* In metres. The slack spares a client the messages about someone who hovers at the edge of its view. */
enum { SPACING = 12, VIEW = 30, SLACK = 3 };

typedef struct Client {
    R3RigidBodyHandle body;
    R3ObserverHandle view;
    /* How many others it has been told to show. */
    size_t shown;
} Client;

static void RAPIER_CALL connect_all(void *data, R3World *world) {
    Client *clients = data;
    for (int id = 0; id < PLAYERS; id++) {
        R3RigidBodyDesc body = r3KinematicVelocityBasedRigidBodyDesc();
        body.position.translation =
            r3Vector((R3Real)(id % PER_ROW * SPACING), 0, (R3Real)(id / PER_ROW * SPACING));
        body.linvel = r3Vector(5 * r3Cos((R3Real)id), 0, 5 * r3Sin((R3Real)id));
        body.userData.low = (uint64_t)id;
        clients[id].body = r3InsertRigidBody(world, &body);
        r3RigidBody_SetTags(clients[id].body, PLAYER);
        R3ColliderDesc capsule = r3CapsuleYColliderDesc(0.5, 0.5);
        r3InsertCollider(clients[id].body, &capsule);

        R3Region around = r3BallRegion(r3Vector(0, 0, 0), VIEW);
        around.anchor = clients[id].body;
        around.boundsOnly = 1;
        R3ObserverDesc view = r3DefaultObserverDesc();
        view.selector.regions = (R3RegionView){&around, 1};
        view.selector.allTags = PLAYER;
        view.selector.noTags = HIDDEN;
        view.selector.options.filter.exclude_rigid_body = clients[id].body;
        view.flags = R3_OBSERVE_BODIES;
        view.slack = SLACK;
        view.key = (uint64_t)id;
        clients[id].view = r3InsertObserver(world, &view);
    }
}

/* Returns how many messages went out. The key says whom to tell, and the user data about whom. */
static size_t send_messages(R3World *world, Client *clients) {
    size_t count = r3ObserverEvents(world, NULL, 0);
    R3ObserverEvent *events = malloc(count * sizeof *events);
    if (count && !events)
        abort();
    r3ObserverEvents(world, events, count);
    r3ClearObserverEvents(world);
    for (size_t i = 0; i < count; i++) {
        int appears = events[i].kind == R3_OBSERVER_START;
        Client *client = &clients[events[i].key];
        client->shown = appears ? client->shown + 1 : client->shown - 1;
        if (events[i].key == 0)
            printf("to player 0: %s player %d\n", appears ? "show" : "drop", (int)events[i].userData.low);
    }
    free(events);
    return count;
}

static void record_view(R3Recorder *page, const Client *client) {
    R3Region around = r3BallRegion(r3RigidBody_Translation(client->body), VIEW);
    R3ObserverDesc desc = r3DefaultObserverDesc();
    desc.selector.regions = (R3RegionView){&around, 1};
    desc.flags = R3_OBSERVE_BODIES;
    r3Recorder_Observer(page, client->view, &desc, 0xe0353f);
    r3Recorder_Label(page, around.a, "player 0");
}

int main(void) {
    static Client clients[PLAYERS];
    R3World *world = r3NewWorld();
    r3SetTimeStep(world, (R3Real)0.05);
    r3Batch(world, connect_all, clients);
    printf("%zu messages as the players join\n", send_messages(world, clients));

    R3Recorder *page = r3NewRecorder("interest_management.html", "Who player 0 is told of");
    r3Recorder_Focus(page, (R3Aabb){{-VIEW, 0, -VIEW}, {2 * VIEW, 0, 2 * VIEW}});
    size_t messages = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 10)
            r3RigidBody_SetTags(clients[1].body, PLAYER | HIDDEN);
        /* A player who leaves disappears from every view, and their own empties with its anchor gone. */
        if (tick == 20)
            r3RemoveRigidBody(clients[PER_ROW].body, 1);
        r3Step(world, NULL, NULL);
        messages += send_messages(world, clients);
        record_view(page, &clients[0]);
        r3Recorder_Frame(page, world, tick * r3TimeStep(world));
    }

    size_t shown = 0, out_of_step = 0;
    for (int id = 0; id < PLAYERS; id++) {
        shown += clients[id].shown;
        out_of_step += clients[id].shown != r3Observer_RigidBodies(clients[id].view, NULL, 0);
    }
    printf("%zu messages a tick keep up %zu sightings; %zu clients are out of step\n", messages / TICKS,
           shown, out_of_step);

    r3FreeRecorder(page);
    r3FreeWorld(world);
    return shown == 0 || out_of_step != 0;
}
