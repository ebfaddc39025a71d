/* What the manual's snippets take for granted. They are only compiled, so nothing here is defined. */
#include <riposte.h>
#include <riposte_recorder.h>
#ifdef __cplusplus
#include <riposte.hpp>
#endif

#include <math.h>
#include <stdio.h>

enum { ENEMY = 1, DEAD = 2, INTRUDER = 4, TRIANGLES = 4, MOST_BODIES = 256 };

extern R3World *world;
extern R3RigidBodyHandle body, post, door, upper_arm, forearm, shooter, guard;
extern R3RigidBodyHandle chassis, wheel;
extern R3ColliderHandle platform, belt, ball, terrain;
extern R3ImpulseJointHandle joint, rail, spindle;
extern R3SharedShape *shape;
extern R3EventCollector *events;
extern R3KinematicCharacterController *controller;
extern R3PidController *pid;
extern R3Vector here, muzzle, aim, velocity;
extern R3Vector cursor;
extern R3Pose pose, target;
extern R3Real dt, radius;
extern R3HitEvent *hits;
extern R3ObserverCallback raise_alarm;
extern size_t capacity, workers;
extern uint64_t my_team;
extern void *pool;

R3Bool my_pool_try_push(void *pool, R3Job job, void *job_data);
void move_sprite(uint64_t sprite, R3Pose pose);
