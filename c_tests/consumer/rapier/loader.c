/* Finds a function in a library by their names, as FFI code does. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    void *library = count == 3 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    if (library && dlsym(library, arguments[2]))
        return 0;
    fprintf(stderr, "%s\n", count == 3 ? dlerror() : "usage: loader LIBRARY FUNCTION");
    return 1;
}
