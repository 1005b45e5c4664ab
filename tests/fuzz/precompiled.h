/* Precompiled in the build for fuzzing, most of whose time would go into reading this again for each file. */
#include <gio/gio.h>
