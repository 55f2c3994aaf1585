#include "core/base/memory.h"

#include <malloc.h>

namespace inbetween {

void keepFreedMemory() {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // The largest threshold that glibc accepts.
    mallopt(M_TRIM_THRESHOLD, 96 << 20);
#endif
}

void returnFreedMemory() {
#ifdef M_TRIM_THRESHOLD
    malloc_trim(0);
#endif
}

} // namespace inbetween
