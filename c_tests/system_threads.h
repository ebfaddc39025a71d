/* Threads, locks and conditions, on POSIX and on Windows. */
#ifndef SYSTEM_THREADS_H
#define SYSTEM_THREADS_H

#include "harness.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOMINMAX
#define NOUSER
#include <windows.h>
#undef near
#undef far

typedef HANDLE Thread;
typedef SRWLOCK Mutex;
typedef CONDITION_VARIABLE Condition;
#define NEW_MUTEX SRWLOCK_INIT
#define NEW_CONDITION CONDITION_VARIABLE_INIT

#define lock_mutex AcquireSRWLockExclusive
#define unlock_mutex ReleaseSRWLockExclusive
#define wait_for(condition, mutex) SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define wake_one WakeConditionVariable
#define wake_all WakeAllConditionVariable
#define yield_thread SwitchToThread

typedef struct ThreadStart {
    void *(*work)(void *);
    void *data;
} ThreadStart;

static inline DWORD WINAPI enter_thread(void *allocated) {
    ThreadStart start = *(ThreadStart *)allocated;
    free(allocated);
    start.work(start.data);
    return 0;
}

static inline Thread start_thread(void *(*work)(void *), void *data) {
    ThreadStart *start = malloc(sizeof *start);
    CHECK(start);
    *start = (ThreadStart){work, data};
    Thread thread = CreateThread(NULL, 0, enter_thread, start, 0, NULL);
    CHECK(thread);
    return thread;
}

static inline void join_thread(Thread thread) {
    CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
}
#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t Thread;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
#define NEW_MUTEX PTHREAD_MUTEX_INITIALIZER
#define NEW_CONDITION PTHREAD_COND_INITIALIZER

#define lock_mutex pthread_mutex_lock
#define unlock_mutex pthread_mutex_unlock
#define wait_for pthread_cond_wait
#define wake_one pthread_cond_signal
#define wake_all pthread_cond_broadcast
#define yield_thread sched_yield

static inline Thread start_thread(void *(*work)(void *), void *data) {
    Thread thread;
    CHECK(pthread_create(&thread, NULL, work, data) == 0);
    return thread;
}

static inline void join_thread(Thread thread) {
    CHECK(pthread_join(thread, NULL) == 0);
}
#endif

#endif
