/* replay TARGET FILE... gives each file to that target, with no need of libFuzzer. */
#include "targets.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static unsigned char bytes[1 << 20];
    for (int k = 2; k < argc; k++) {
        FILE *file = fopen(argv[k], "rb");
        if (!file)
            return 1;
        fprintf(stderr, "%s\n", argv[k]);
        fuzz(argv[1], bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
    }
    return argc < 3;
}
