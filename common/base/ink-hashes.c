#include "base/ink-hashes.h"

#include "base/ink-file.h"

/* Nettle uses the processor's instructions for this, and is several times as fast as GLib. */
#include <nettle/base16.h>
#include <nettle/sha2.h>

struct _InkHashes
{
  GHashTable *by_path;
  GMutex      lock;
};

char *
ink_hash_files (const char *const *paths, guint count)
{
  struct sha256_ctx sum;
  guint8            digest[SHA256_DIGEST_SIZE];
  char             *text = g_malloc0 (2 * sizeof digest + 1);

  sha256_init (&sum);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GBytes) bytes = ink_file_read (paths[i], NULL);

      if (bytes)
        sha256_update (&sum, g_bytes_get_size (bytes), g_bytes_get_data (bytes, NULL));
    }
  sha256_digest (&sum, sizeof digest, digest);
  base16_encode_update (text, sizeof digest, digest);
  return text;
}

InkHashes *
ink_hashes_new (void)
{
  InkHashes *hashes = g_new (InkHashes, 1);

  hashes->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_mutex_init (&hashes->lock);
  return hashes;
}

void
ink_hashes_free (InkHashes *hashes)
{
  g_hash_table_unref (hashes->by_path);
  g_mutex_clear (&hashes->lock);
  g_free (hashes);
}

const char *
ink_hashes_get (InkHashes *hashes, const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hashes->lock);

  if (! g_hash_table_contains (hashes->by_path, path))
    g_hash_table_insert (hashes->by_path, g_strdup (path), ink_hash_files (&path, 1));
  return g_hash_table_lookup (hashes->by_path, path);
}
