#include "targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t count)
{
    const char *target = getenv("FUZZ_TARGET");
    fuzz(target ? target : "scene", bytes, count);
    return 0;
}
