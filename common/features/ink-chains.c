#include "features/ink-chains.h"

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
ink_chains_free (InkChains *chains)
{
  if (! chains)
    return;
  g_array_unref (chains->links);
  g_array_unref (chains->chains);
  g_free (chains);
}
