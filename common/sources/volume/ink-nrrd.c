#include "sources/volume/ink-nrrd.h"

#ifdef HAVE_TEEM

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/volume/ink-nrrd-header.h"
#include "sources/volume/ink-teem.h"

/* Returns what comes before the facts in the answer, which unpacks to about so many @bytes. */
static GBytes *
ask (const InkReading *reading, InkSubprocess *teem, guint64 bytes, InkTeemFacts *facts, GError **error)
{
  g_autoptr (GBytes) answer = ink_subprocess_ask (teem, reading->path, bytes);

  if (! answer)
    return ink_refuse (error,
                       _ ("“%s” has a line, a number or a pattern of file names that cannot be read. Correct it, "
                          "or export the volume again."),
                       reading->name);

  const gsize length = g_bytes_get_size (answer) - sizeof *facts;

  memcpy (facts, (const char *) g_bytes_get_data (answer, NULL) + length, sizeof *facts);

  g_autofree char *cause = g_utf8_make_valid (facts->failure, -1);

  return *cause ? ink_refuse (error,
                              _ ("“%s” cannot be read: %s. Check its header and its data file, or copy them again."),
                              reading->name, cause)
                : g_bytes_new_from_bytes (answer, 0, length);
}

/* Without its voxels. */
static InkVolume *
read_header (const InkReading *reading, GBytes *tidy, GError **error)
{
  g_autoptr (InkSubprocess) teem = ink_subprocess_new (ink_teem_read_header, tidy);
  InkTeemFacts              facts;
  g_autoptr (GBytes)        files = ask (reading, teem, 0, &facts, error);

  if (! files)
    return NULL;
  for (gsize at = 0; at < g_bytes_get_size (files);)
    {
      const char *path = (const char *) g_bytes_get_data (files, NULL) + at;

      ink_reads_add_file (reading->job->reads, path);
      at += strlen (path) + 1;
    }
  return facts.is_volume
             ? ink_volume_new (reading->name, facts.size, facts.size[3], facts.volume.type, error)
             : ink_refuse (
                   error,
                   _ ("“%s” is not a volume with one number in each voxel: it is a flat picture, or holds colors, "
                      "vectors or tensors. Save a single component in three dimensions."),
                   reading->name);
}

static gboolean
take_voxels (const InkReading *reading, InkVolume *volume, GBytes *voxels, GError **error)
{
  return voxels && ink_volume_take (volume, reading->name, voxels, 0, G_BYTE_ORDER == G_BIG_ENDIAN, error);
}

InkVolume *
ink_nrrd_read (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes)    file   = ink_file_read_text (reading->path, error);
  g_autoptr (GBytes)    tidy   = file ? ink_nrrd_tidy (reading->path, file, reading->job->reads) : NULL;
  g_autoptr (InkVolume) volume = file ? read_header (reading, tidy, error) : NULL;

  /* For a moment, both processes hold the voxels. */
  if (! volume || ! ink_limits_check_memory (reading->name, 2 * (guint64) ink_volume_length (volume), error))
    return NULL;

  g_autoptr (InkSubprocess) teem = ink_subprocess_new (ink_teem_read_volume, tidy);
  InkTeemFacts              facts;
  g_autoptr (GBytes)        voxels = ask (reading, teem, ink_volume_length (volume), &facts, error);

  if (! take_voxels (reading, volume, voxels, error))
    return NULL;
  memcpy (volume->spacing, facts.volume.spacing, sizeof volume->spacing);
  volume->origin     = facts.volume.origin;
  volume->placed     = facts.volume.placed;
  volume->unit       = facts.volume.unit;
  volume->anatomical = ink_volume_orient (volume, facts.volume.axes) && facts.volume.anatomical;
  return g_steal_pointer (&volume);
}

InkSubprocess *
ink_nrrd_slicer_new (void)
{
  return ink_subprocess_new (ink_teem_read_picture, NULL);
}

InkVolume *
ink_nrrd_read_slice (const InkReading *reading, InkSubprocess *slicer, guint64 pixels, GError **error)
{
  InkTeemFacts          facts;
  g_autoptr (GBytes)    voxels = ask (reading, slicer, pixels, &facts, error);
  g_autoptr (InkVolume) slice = voxels ? ink_volume_new (reading->name, facts.size, 1, facts.volume.type, error) : NULL;

  return slice && take_voxels (reading, slice, voxels, error) ? g_steal_pointer (&slice) : NULL;
}

#else

InkVolume *
ink_nrrd_read (const InkReading *reading, GError **error)
{
  ink_fail_without (error, reading->path, "teem");
  return NULL;
}

InkSubprocess *
ink_nrrd_slicer_new (void)
{
  return NULL;
}

InkVolume *
ink_nrrd_read_slice (const InkReading *reading, G_GNUC_UNUSED InkSubprocess *slicer, G_GNUC_UNUSED guint64 pixels,
                     GError **error)
{
  return ink_nrrd_read (reading, error);
}

#endif
