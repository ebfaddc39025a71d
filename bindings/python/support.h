/* What the generated entry points need. Each calls one function of the library and reads its status at once,
 * since Python may run a finalizer, and so another call, between any two of its own. */
#include <riposte_recorder.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define RIPOSTE_EXPORT __declspec(dllexport)
#else
#define RIPOSTE_EXPORT __attribute__((visibility("default")))
#endif

typedef struct RiposteOutcome {
    uint32_t status;
    char *message;
} RiposteOutcome;

static void note(RiposteOutcome *outcome, uint32_t status, const char *(*last_error)(void)) {
    if (!outcome || !status)
        return;
    const char *message = last_error();
    size_t size = strlen(message) + 1;
    outcome->status = status;
    outcome->message = malloc(size);
    if (outcome->message)
        memcpy(outcome->message, message, size);
}

RIPOSTE_EXPORT void py_release(RiposteOutcome *outcome) {
    free(outcome->message);
    outcome->message = NULL;
}

#define r2Recorder_SetDebugMode(recorder, mode) ((recorder)->debugMode = (mode))
#define r3Recorder_SetDebugMode r2Recorder_SetDebugMode
