/* The macros that configure the headers. Include riposte.h, not this. */
#ifndef RIPOSTE_CONFIG_H
#define RIPOSTE_CONFIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Both dimensions are always declared. This chooses the one that RAPIER_FN and its kin spell. */
#if defined(RAPIER_DIM2) && defined(RAPIER_DIM3)
#error "Define only one of RAPIER_DIM2 and RAPIER_DIM3"
#elif !defined(RAPIER_DIM2) && !defined(RAPIER_DIM3)
#define RAPIER_DIM3
#endif

/* The precision has to be the library's; r2CheckAbi and r3CheckAbi tell if it is not. */
#if defined(RAPIER_F32) && defined(RAPIER_F64)
#error "Define only one of RAPIER_F32 and RAPIER_F64"
#elif !defined(RAPIER_F32) && !defined(RAPIER_F64)
#define RAPIER_F32
#endif

#ifdef RAPIER_DIM2
#define RAPIER_FN(name) r2##name
#define RAPIER_TYPE(name) R2##name
#define RAPIER_CONST(name) R2_##name
#else
#define RAPIER_FN(name) r3##name
#define RAPIER_TYPE(name) R3##name
#define RAPIER_CONST(name) R3_##name
#endif

/* The calling convention of every function and callback. */
#ifdef _WIN32
#define RAPIER_CALL __cdecl
#else
#define RAPIER_CALL
#endif

/* Precedes every function. A program may define it first. */
#ifndef RAPIER_API
#if defined(_WIN32) && !defined(RAPIER_STATIC)
#define RAPIER_API __declspec(dllimport)
#else
#define RAPIER_API
#endif
#endif

#endif
