/* The build defines KINEREEL_VERSION_STRING, from the project's version. */
#pragma once

#define PRODUCT "kinereel " KINEREEL_VERSION_STRING
