#include "base/ink-memory.h"

#include "base/ink-job.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((gsize) 2 << 20)

/* A block of this size comes straight from the system, which clears each page on the thread that first touches it. */
#define FRESH ((gsize) 32 << 20)

static _Thread_local int helpers;

void
ink_memory_keep_freed (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, FRESH);
  mallopt (M_TRIM_THRESHOLD, 256 << 20);
  /* Else what one thread frees cannot serve another. */
  mallopt (M_ARENA_MAX, 1);
#endif
}

void
ink_memory_use_threads (int threads)
{
  helpers = threads - 1;
}

static char *
on_huge_pages (char *block, G_GNUC_UNUSED gsize bytes)
{
#ifdef MADV_HUGEPAGE
  const gsize skipped = -(guintptr) block % HUGE_PAGE;

  if (bytes >= skipped + HUGE_PAGE)
    madvise (block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return block;
}

/* Without @from, with zeros. */
static gpointer
filled (const char *from, gsize bytes)
{
  const InkJob job   = { 1 + helpers };
  char        *block = on_huge_pages (g_malloc (bytes), bytes);

  INK_PARALLEL_FOR (&job, page, (bytes + HUGE_PAGE - 1) / HUGE_PAGE)
    {
      const gsize first = page * HUGE_PAGE, length = MIN (HUGE_PAGE, bytes - first);

      if (from)
        memcpy (block + first, from + first, length);
      else
        memset (block + first, 0, length);
    }
  return block;
}

gpointer
ink_alloc_large (gsize count, gsize size)
{
  const double bytes = (double) count * size;

#ifdef __GLIBC__
  /* What is kept of smaller blocks cannot serve this one, and would only add to the peak. */
  if (bytes > 4 * FRESH)
    malloc_trim (0);
#endif

  return helpers && bytes > HUGE_PAGE && bytes < FRESH ? filled (NULL, count * size)
                                                       : on_huge_pages (g_malloc0_n (count, size), count * size);
}

gpointer
ink_copy_large (gconstpointer block, gsize bytes)
{
  return filled (block, bytes);
}
