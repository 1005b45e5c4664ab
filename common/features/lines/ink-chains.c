#include "features/lines/ink-chains.h"

InkChains *
ink_chains_new (void)
{
  return g_memdup2 (
      &(InkChains) { g_array_new (FALSE, FALSE, sizeof (InkLink)), g_array_new (FALSE, FALSE, sizeof (InkChain)) },
      sizeof (InkChains));
}

InkChains *
ink_chains_copy (const InkChains *chains)
{
  return g_memdup2 (&(InkChains) { g_array_copy (chains->links), g_array_copy (chains->chains) }, sizeof (InkChains));
}

void
ink_chains_add (InkChains *chains, InkChain chain, const InkLink *links)
{
  chain.first = chains->links->len;
  g_array_append_val (chains->chains, chain);
  g_array_append_vals (chains->links, links, chain.count);
}

void
ink_chains_add_all (InkChains *chains, const InkChains *others)
{
  for (guint i = 0; i < others->chains->len; i++)
    ink_chains_add (chains, *ink_chains_get (others, i), ink_chain_link (others, ink_chains_get (others, i), 0));
}

/* A place at which a run starts, so that none wraps around the end of a closed chain; or -1 if all is one run. */
static int
first_change (const InkChain *chain, const guint8 *kept)
{
  const guint8 *other = memchr (kept, ! kept[0], chain->count);

  return ! other ? -1 : chain->closed ? (int) (other - kept) : 0;
}

/* Where the run that holds @from ends, counted on past the chain's end, but not past @limit. */
static int
run_end (const InkChain *chain, const guint8 *kept, int from, int limit)
{
  const int    count = chain->count;
  const guint8 own   = kept[from < count ? from : from - count];

  while (from < limit && kept[from < count ? from : from - count] == own)
    from++;
  return from;
}

void
ink_chain_tidy_runs (const InkChain *chain, guint8 *kept, int gap, int run)
{
  const int count = chain->count;

  for (int state = 0; state < 2; state++)
    for (int start = first_change (chain, kept), from = start, to; start >= 0 && from < start + count; from = to)
      {
        to = run_end (chain, kept, from, start + count);
        if (kept[from % count] == state && to - from < (state ? run : gap) &&
            (state || chain->closed || (from > 0 && to < count)))
          for (int n = from; n < to; n++)
            kept[n % count] = ! state;
      }
}

void
ink_chains_add_runs (InkChains *chains, const InkChains *from, const InkChain *chain, const guint8 *kept,
                     gboolean meets)
{
  const int count = chain->count, start = first_change (chain, kept);

  if (start < 0 && kept[0])
    ink_chains_add (chains, *chain, ink_chain_link (from, chain, 0));
  for (int first = start, end; start >= 0 && first < start + count; first = end)
    {
      InkChain run = *chain;

      end = run_end (chain, kept, first, start + count);
      if (! kept[first % count] || end - first < 2)
        continue;
      run.first    = chains->links->len;
      run.count    = end - first;
      run.closed   = FALSE;
      run.meets[0] = chain->closed || first > 0 ? meets : chain->meets[0];
      run.meets[1] = chain->closed || end < count ? meets : chain->meets[1];
      g_array_append_val (chains->chains, run);
      g_array_append_vals (chains->links, ink_chain_link (from, chain, first),
                           MIN (end, first < count ? count : end) - first);
      if (first < count && end > count)
        g_array_append_vals (chains->links, ink_chain_link (from, chain, 0), end - count);
    }
}

void
ink_chains_free (InkChains *chains)
{
  if (! chains)
    return;
  g_array_unref (chains->links);
  g_array_unref (chains->chains);
  g_free (chains);
}
