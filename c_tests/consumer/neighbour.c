/* Calls the other Rust library, before main. */
#include <stdint.h>
#include <stdlib.h>

uint32_t neighbour_sum_to(uint32_t last);

__attribute__((constructor)) static void the_other_library_works(void) {
    if (neighbour_sum_to(100) != 5050)
        abort();
}
