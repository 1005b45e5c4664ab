#include "base/ink-memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

gpointer
ink_alloc_large (gsize count, gsize size)
{
  char *block = g_malloc0_n (count, size);

#ifdef MADV_HUGEPAGE
  const gsize huge = 2 << 20, skipped = -(guintptr) block % huge;

  if (count * size >= skipped + huge)
    madvise (block + skipped, (count * size - skipped) / huge * huge, MADV_HUGEPAGE);
#endif
  return block;
}
