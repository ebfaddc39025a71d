/* Names in the dimension RIPOSTE_DIMENSION, for the headers that are included once for each. */
#ifndef RIPOSTE_SPELLING_H
#define RIPOSTE_SPELLING_H

#define RIPOSTE_JOIN_NOW(a, b, c) a##b##c
#define RIPOSTE_JOIN(a, b, c) RIPOSTE_JOIN_NOW(a, b, c)

#define RIPOSTE_FN(name) RIPOSTE_JOIN(r, RIPOSTE_DIMENSION, name)
#define RIPOSTE_TYPE(name) RIPOSTE_JOIN(R, RIPOSTE_DIMENSION, name)
#define RIPOSTE_CONST(name) RIPOSTE_JOIN(R, RIPOSTE_DIMENSION, _##name)
#define RIPOSTE_OWN(name) RIPOSTE_JOIN(riposte_, RIPOSTE_DIMENSION, d_##name)
#define RIPOSTE_NAMESPACE RIPOSTE_JOIN(dim, RIPOSTE_DIMENSION, )

#endif
