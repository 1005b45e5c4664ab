#include "sources/passes/ink-exr.h"

#include <glib/gstdio.h>
#include <openexr.h>

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/passes/ink-channels.h"
#include "sources/passes/ink-cryptomatte.h"
#include "sources/passes/ink-exr-zip.h"

#define MOST_CHANNELS 1024
#define LONGEST_HEADER (1 << 19)

/* The codecs that came with OpenEXR 3.4. */
#define HTJ2K_256 10
#define HTJ2K_32 11

typedef struct
{
  exr_context_t context;
  const char   *path;
  int           parts;
} File;

/* Where a channel's numbers go. */
typedef struct
{
  InkPlane *plane;
  int       channel;
} Target;

typedef struct
{
  int                      index;
  exr_attr_box2i_t         window, display;
  const exr_attr_chlist_t *channels;
  GArray                  *groups;
} Part;

static void
close_file (File *file)
{
  exr_finish (&file->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, close_file)

static void
clear_part (Part *part)
{
  g_clear_pointer (&part->groups, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Part, clear_part)

/* The library would print what we report ourselves. */
static void
keep_quiet (G_GNUC_UNUSED exr_const_context_t context, G_GNUC_UNUSED exr_result_t code,
            G_GNUC_UNUSED const char *message)
{
}

static gboolean
check (const File *file, exr_result_t result, GError **error)
{
  g_autofree char *name = g_filename_display_name (file->path);

  return result == EXR_ERR_SUCCESS ||
         ink_fail (error, INK_ERROR_INPUT, _ ("“%s” is cut off or damaged (%s). Render or copy it again."), name,
                   exr_get_default_error_message (result));
}

gboolean
ink_exr_has_magic (const char *path)
{
  FILE *file     = g_fopen (path, "rb");
  char  start[4] = { 0 };

  if (! file)
    return FALSE;

  const gboolean found = fread (start, sizeof start, 1, file) == 1 && memcmp (start, "v/1\x01", sizeof start) == 0;

  fclose (file);
  return found;
}

/* A library that does not know a codec takes it for another, so the attribute is looked for here. */
static gboolean
check_codec (const char *path, GError **error)
{
  static const char  attribute[] = "compression\0compression\0\1\0\0";
  g_autoptr (GBytes) bytes       = ink_file_read (path, NULL);
  g_autofree char   *name        = g_filename_display_name (path);
  gsize              size        = 0;
  const guint8      *data        = bytes ? g_bytes_get_data (bytes, &size) : NULL;

  for (gsize at = 0; at + sizeof attribute < MIN (size, LONGEST_HEADER); at++)
    if (data[at] == 'c' && memcmp (data + at, attribute, sizeof attribute) == 0 &&
        data[at + sizeof attribute] >= EXR_COMPRESSION_LAST_TYPE)
      {
        const int        codec = data[at + sizeof attribute];
        g_autofree char *shown =
            codec == HTJ2K_256 || codec == HTJ2K_32 ? g_strdup ("HTJ2K") : g_strdup_printf ("%d", codec);

        return ink_fail (error, INK_ERROR_INPUT,
                         _ ("“%s” is packed with the codec %s, which this system’s OpenEXR %d.%d cannot unpack. Render "
                            "or convert it with the codec ZIP."),
                         name, shown, OPENEXR_VERSION_MAJOR, OPENEXR_VERSION_MINOR);
      }
  return TRUE;
}

static gboolean
read_header (File *file, const char *path, GError **error)
{
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;

  options.error_handler_fn = keep_quiet;
  /* Rebuilding a broken table of chunks would read the whole of a damaged file, only to fail later. */
  options.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
  file->path    = path;
  return check (file, exr_start_read (&file->context, path, &options), error) &&
         check (file, exr_get_count (file->context, &file->parts), error);
}

static gboolean
open_file (File *file, const char *path, GError **error)
{
  return ink_file_check (path, error) && check_codec (path, error) && read_header (file, path, error);
}

static const exr_attribute_t *
find_attribute (const File *file, int part, const char *name, exr_attribute_type_t type)
{
  const exr_attribute_t *attribute;

  return exr_get_attribute_by_name (file->context, part, name, &attribute) == EXR_ERR_SUCCESS && attribute->type == type
             ? attribute
             : NULL;
}

static const char *
find_text (const File *file, int part, const char *name)
{
  const exr_attribute_t *attribute = find_attribute (file, part, name, EXR_ATTR_STRING);

  return attribute ? attribute->string->str : NULL;
}

static gboolean
open_part (Part *part, const File *file, int index, GError **error)
{
  const exr_attribute_t *several = find_attribute (file, index, "multiView", EXR_ATTR_STRING_VECTOR);
  g_autoptr (GPtrArray)  names   = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GPtrArray)  views   = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char       *shown   = g_filename_display_name (file->path);

  part->index = index;
  if (! check (file, exr_get_channels (file->context, index, &part->channels), error) ||
      ! check (file, exr_get_data_window (file->context, index, &part->window), error) ||
      ! check (file, exr_get_display_window (file->context, index, &part->display), error))
    return FALSE;
  if (part->channels->num_channels < 1 || part->channels->num_channels > MOST_CHANNELS)
    return ink_fail (error, INK_ERROR_LIMIT,
                     _ ("“%s” has %d channels, but the limit is %d. Write only the passes that you need."), shown,
                     part->channels->num_channels, MOST_CHANNELS);

  for (int i = 0; i < part->channels->num_channels; i++)
    g_ptr_array_add (names, (gpointer) part->channels->entries[i].name.str);
  if (find_text (file, index, "view"))
    g_ptr_array_add (views, (gpointer) find_text (file, index, "view"));
  for (int i = 0; several && i < several->stringvector->n_strings; i++)
    g_ptr_array_add (views, (gpointer) several->stringvector->strings[i].str);
  part->groups = ink_channels_group ((const char *const *) names->pdata, (const char *const *) views->pdata,
                                     file->parts > 1 ? find_text (file, index, "name") : NULL);
  return TRUE;
}

static gboolean
is_subsampled (const exr_attr_chlist_entry_t *channel)
{
  return channel->x_sampling != 1 || channel->y_sampling != 1;
}

static gboolean
is_deep (const File *file, int part)
{
  exr_storage_t storage = EXR_STORAGE_SCANLINE;

  exr_get_storage (file->context, part, &storage);
  return storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED;
}

gboolean
ink_exr_is_plain (const char *path, gboolean *plain, GError **error)
{
  static const char *const plain_names[] = { "R", "G", "B", "A", "Y", "RY", "BY", NULL };
  g_auto (File)            file          = { 0 };
  g_auto (Part)            part          = { 0 };

  if (! open_file (&file, path, error) || ! open_part (&part, &file, 0, error))
    return FALSE;
  *plain = file.parts == 1 && ! is_deep (&file, 0);
  for (int i = 0; i < part.channels->num_channels; i++)
    *plain &= g_strv_contains (plain_names, part.channels->entries[i].name.str) ||
              (part.channels->num_channels == 1 && ! strchr (part.channels->entries[i].name.str, '.'));
  return TRUE;
}

/* OpenEXR 3.2 reverses four half channels that fill a pixel. With a gap after each pixel, it chooses its general
 * routine, which follows the strides that it finds when it runs. */
static exr_result_t
choose_routines (const File *file, const Part *part, exr_decode_pipeline_t *decoder)
{
  const int gap = decoder->channel_count == 4 ? 4 * sizeof (float) : 0;

  for (int i = 0; i < decoder->channel_count; i++)
    decoder->channels[i].user_pixel_stride += gap;

  const exr_result_t result = exr_decoding_choose_default_routines (file->context, part->index, decoder);

  for (int i = 0; i < decoder->channel_count; i++)
    decoder->channels[i].user_pixel_stride -= gap;

  /* A chunk that packing did not shrink is stored as it is, which that version forgets for B44. */
  if (decoder->chunk.packed_size == decoder->chunk.unpacked_size)
    decoder->decompress_fn = NULL;
  ink_exr_speed_up_zip (decoder);
  return result;
}

static exr_result_t
decode_chunk (const File *file, const Part *part, const Target *targets, const exr_chunk_info_t *chunk, int x, int y,
              exr_decode_pipeline_t *decoder)
{
  exr_result_t result =
      (decoder->channels ? exr_decoding_update : exr_decoding_initialize) (file->context, part->index, chunk, decoder);

  for (int i = 0; result == EXR_ERR_SUCCESS && i < decoder->channel_count; i++)
    {
      exr_coding_channel_info_t *channel = &decoder->channels[i];
      const InkPlane            *plane   = targets[i].plane;

      channel->decode_to_ptr          = plane ? (uint8_t *) (ink_plane_at (plane, x, y) + targets[i].channel) : NULL;
      channel->user_data_type         = EXR_PIXEL_FLOAT;
      channel->user_bytes_per_element = sizeof (float);
      channel->user_pixel_stride      = plane ? plane->channels * (int) sizeof (float) : 0;
      channel->user_line_stride       = plane ? plane->width * channel->user_pixel_stride : 0;
    }
  if (result == EXR_ERR_SUCCESS)
    result = choose_routines (file, part, decoder);
  return result == EXR_ERR_SUCCESS ? exr_decoding_run (file->context, part->index, decoder) : result;
}

/* Scan lines are taken as tiles of the picture's width. */
static exr_result_t
decode_part (const File *file, const Part *part, const Target *targets, int width, int height, const InkJob *job)
{
  exr_storage_t  storage    = EXR_STORAGE_SCANLINE;
  int32_t        tile_width = width, tile_height = 1;
  exr_result_t   failure = exr_get_storage (file->context, part->index, &storage);
  const gboolean tiled   = storage == EXR_STORAGE_TILED;

  if (failure == EXR_ERR_SUCCESS)
    failure = tiled ? exr_get_tile_sizes (file->context, part->index, 0, 0, &tile_width, &tile_height)
                    : exr_get_scanlines_per_chunk (file->context, part->index, &tile_height);
  if (failure != EXR_ERR_SUCCESS || tile_width < 1 || tile_height < 1)
    return failure ? failure : EXR_ERR_INVALID_ATTR;

  const int columns = (width - 1) / tile_width + 1, count = columns * ((height - 1) / tile_height + 1),
            shares = MIN (count, 4 * job->threads);

  INK_PARALLEL_FOR (job, share, shares)
    {
      exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;

      /* From the end, where a cut-off file fails at once. */
      for (int i = (gint64) count * (shares - share) / shares - 1;
           i >= (gint64) count * (shares - share - 1) / shares && ! g_atomic_int_get (&failure); i--)
        {
          exr_chunk_info_t chunk;
          exr_result_t     result =
              tiled ? exr_read_tile_chunk_info (file->context, part->index, i % columns, i / columns, 0, 0, &chunk)
                        : exr_read_scanline_chunk_info (file->context, part->index, part->window.min.y + i * tile_height,
                                                        &chunk);

          if (result == EXR_ERR_SUCCESS)
            result = decode_chunk (file, part, targets, &chunk, i % columns * tile_width, i / columns * tile_height,
                                   &decoder);
          if (result != EXR_ERR_SUCCESS)
            g_atomic_int_set (&failure, result);
        }
      exr_decoding_destroy (file->context, &decoder);
    }
  return failure;
}

/* The next text, from the index @next on, whose name matches @pattern; or NULL. */
static const exr_attribute_t *
find_next_text (const File *file, int part, const char *pattern, int *next)
{
  int32_t                count = 0;
  const exr_attribute_t *attribute;

  exr_get_attribute_count (file->context, part, &count);
  while (*next < count)
    if (exr_get_attribute_by_index (file->context, part, EXR_ATTR_LIST_FILE_ORDER, (*next)++, &attribute) ==
            EXR_ERR_SUCCESS &&
        attribute->type == EXR_ATTR_STRING && g_pattern_match_simple (pattern, attribute->name))
      return attribute;
  return NULL;
}

/* The attribute "cryptomatte/KEY/name" whose text starts @full, or NULL. */
static const exr_attribute_t *
find_cryptomatte (const File *file, int part, const char *full)
{
  const exr_attribute_t *attribute;

  for (int next = 0; (attribute = find_next_text (file, part, "cryptomatte/*/name", &next));)
    if (g_str_has_prefix (full, attribute->string->str))
      return attribute;
  return part ? find_cryptomatte (file, 0, full) : NULL;
}

void
ink_exr_note_manifests (const char *path, InkReads *reads)
{
  g_auto (File)          file = { 0 };
  const exr_attribute_t *attribute;

  if (! ink_file_check (path, NULL) || ! read_header (&file, path, NULL))
    return;
  for (int part = 0; part < file.parts; part++)
    for (int next = 0; (attribute = find_next_text (&file, part, "cryptomatte/*/manif_file", &next));)
      g_free (ink_file_find_companion (path, attribute->string->str, reads));
}

/* It is in the header, or in a file beside the render. */
static GArray *
read_manifest (const File *file, int part, const char *name_key)
{
  const int        stem   = (int) (strlen (name_key) - strlen ("name"));
  g_autofree char *within = g_strdup_printf ("%.*smanifest", stem, name_key),
                  *beside = g_strdup_printf ("%.*smanif_file", stem, name_key);
  const char *json = find_text (file, part, within), *other = find_text (file, part, beside);

  if (json)
    return ink_cryptomatte_read (json, strlen (json));

  g_autofree char   *path  = other ? ink_file_find_companion (file->path, other, NULL) : NULL;
  g_autoptr (GBytes) bytes = path ? ink_file_read (path, NULL) : NULL;

  return bytes  ? ink_cryptomatte_read (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
         : part ? read_manifest (file, 0, name_key)
                : NULL;
}

static void
recognize (InkFound *found, const File *file, int part, const InkChannelGroup *group, gboolean lone)
{
  g_autofree char       *full  = g_strjoin (*group->layer ? "." : "", group->layer, group->name, NULL);
  g_autofree char       *lower = g_ascii_strdown (group->name, -1);
  g_autofree char       *key   = g_strdup_printf ("arnold/aovs/%s/source", group->name);
  const exr_attribute_t *matte = find_cryptomatte (file, part, full);
  /* "00" is the layer that holds each pixel's main object. */
  const char *suffix = matte ? full + strlen (matte->string->str) : NULL, *source = find_text (file, part, key);

  if (matte && g_str_has_suffix (suffix, "00"))
    found->manifest = read_manifest (file, part, matte->name);
  ink_found_recognize (found, lone);
  if (suffix || strstr (lower, "crypto"))
    found->guess =
        g_str_has_suffix (suffix ? suffix : lower, "00")
            ? (InkRoleGuess) { { INK_ROLE_ID, INK_ID_CRYPTOMATTE }, 1 + MAX (ink_names_read (group->name).rank, 3) }
            : (InkRoleGuess) { { INK_ROLE_OTHER } };
  else if (found->guess.tag.role == INK_ROLE_OTHER && source)
    found->guess = (InkRoleGuess) { ink_names_read (source).tag, 2 };
  /* Of the renderers that call a pass so, V-Ray is the one that writes this attribute. */
  else if (g_str_equal (lower, "normals") && find_attribute (file, part, "cameraTransform", EXR_ATTR_M44F))
    found->guess.tag.encoding = INK_NORMAL_PER_RAY;
  if (lone && found->guess.rank <= 1 && g_str_equal (group->name, "Z"))
    found->guess = (InkRoleGuess) { { INK_ROLE_DEPTH }, 2 };
}

/* Renderers that leave out the standard's attribute name their working space in one of their own. */
static InkPrimaries
find_primaries (const File *file, int part)
{
  static const char *const keys[] = { "colorInteropID", "arnold/color_space", "oiio:ColorSpace" };

  for (int index = part; index >= 0; index = index ? 0 : -1)
    {
      const exr_attribute_t           *given = find_attribute (file, index, "chromaticities", EXR_ATTR_CHROMATICITIES);
      const exr_attr_chromaticities_t *own   = given ? given->chromaticities : NULL;

      if (own)
        return (InkPrimaries) { { { own->red_x, own->red_y },
                                  { own->green_x, own->green_y },
                                  { own->blue_x, own->blue_y },
                                  { own->white_x, own->white_y } } };
      for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
        if (find_text (file, index, keys[i]))
          return ink_primaries_called (find_text (file, index, keys[i]));
    }
  return (InkPrimaries) { 0 };
}

static InkChannelGroup *
group_at (const Part *part, guint index)
{
  return &g_array_index (part->groups, InkChannelGroup, index);
}

/* A file of one nameless pass is a loose one, and its own name and content tell what it holds. */
static gboolean
is_lone (const File *file, const Part *part)
{
  return file->parts == 1 && part->groups->len == 1 && strlen (group_at (part, 0)->name) <= 3 &&
         ! *group_at (part, 0)->layer;
}

/* With a plane of one pixel. */
static InkFound *
make_found (const File *file, const Part *part, const InkChannelGroup *group)
{
  const exr_attr_box2i_t display   = part->display;
  g_autofree char       *file_name = g_filename_display_basename (file->path);
  InkFound              *found     = ink_found_new (file->path,
                                   is_lone (file, part) ? file_name
                                                    : *group->name       ? group->name
                                                                         : "Color",
                                                    ink_plane_new (1, 1, 1));
  float                  aspect    = 1;

  exr_get_pixel_aspect_ratio (file->context, part->index, &aspect);
  g_free (found->layer);
  g_free (found->view);
  found->layer        = g_utf8_make_valid (group->layer, -1);
  found->view         = g_utf8_make_valid (group->view, -1);
  found->x            = part->window.min.x - display.min.x;
  found->y            = part->window.min.y - display.min.y;
  found->frame_width  = display.max.x - display.min.x + 1;
  found->frame_height = display.max.y - display.min.y + 1;
  found->pixel_aspect = ink_clamp (aspect, 0.01f, 100);
  found->linear = found->light = TRUE;
  found->primaries             = find_primaries (file, part->index);
  return found;
}

/* Whether the part can be read. Adds the memory that it takes to @bytes. */
static gboolean
check_part (const File *file, int index, guint64 *bytes, GError **error)
{
  g_auto (Part)    part  = { 0 };
  g_autofree char *shown = g_filename_display_name (file->path);

  if (is_deep (file, index))
    return ink_fail (
        error, INK_ERROR_INPUT,
        _ ("“%s” is a deep image, with many samples in each pixel. Flatten it first, or render without deep output."),
        shown);
  if (! open_part (&part, file, index, error))
    return FALSE;
  for (int i = 0; i < part.channels->num_channels; i++)
    if (is_subsampled (&part.channels->entries[i]))
      return ink_fail (error, INK_ERROR_INPUT,
                       _ ("“%s” has channels at reduced resolution, which no render pass has. Open it with File > "
                          "Open, and save it as RGB."),
                       shown);

  const exr_attr_box2i_t data = part.window, display = part.display;

  /* A pass's layer covers both windows. */
  if (! ink_limits_check (shown, (gint64) MAX (data.max.x, display.max.x) - MIN (data.min.x, display.min.x) + 1,
                          (gint64) MAX (data.max.y, display.max.y) - MIN (data.min.y, display.min.y) + 1,
                          (part.channels->num_channels + part.groups->len) * sizeof (float), error))
    return FALSE;
  for (guint g = 0; g < part.groups->len; g++)
    *bytes += sizeof (float) * (data.max.x - data.min.x + 1) * (data.max.y - data.min.y + 1) *
              (group_at (&part, g)->count + 1);
  return TRUE;
}

/* How many of a recognized pass's @count channels serve one of @roles. */
static int
count_wanted (const InkFound *found, int count, guint roles)
{
  const InkTag tag = found->guess.tag;
  const guint  ids = INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MATERIAL);

  if (roles == INK_ALL_ROLES)
    return count;
  if (ink_role_is_ids (tag.role))
    return ! (roles & ids) ? 0 : tag.encoding == INK_ID_CRYPTOMATTE ? 1 : count;
  /* Depth is judged beside the color, and can be had from positions. */
  return (roles | INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_POSITION)) & INK_ROLE_BIT (tag.role) ? count
                                                                                                              : 0;
}

static gboolean
read_part (GPtrArray *passes, const File *file, int index, guint roles, const InkJob *job, GError **error)
{
  g_auto (Part) part = { 0 };

  if (! open_part (&part, file, index, error))
    return FALSE;

  const int      width = part.window.max.x - part.window.min.x + 1, height = part.window.max.y - part.window.min.y + 1;
  const gboolean lone        = is_lone (file, &part);
  g_autofree Target *targets = g_new0 (Target, part.channels->num_channels);
  gboolean           needed  = FALSE;

  for (guint g = 0; g < part.groups->len; g++)
    {
      const InkChannelGroup *group = group_at (&part, g);
      InkFound              *found = make_found (file, &part, group);

      g_ptr_array_add (passes, found);
      if (! lone)
        recognize (found, file, index, group, FALSE);

      const int count = lone ? group->count : count_wanted (found, group->count, roles);

      if (count == 0)
        continue;
      needed = TRUE;
      ink_plane_unref (found->plane);
      found->plane = ink_plane_new (width, height, count);
      for (int c = 0; c < count; c++)
        if (group->channels[c] >= 0)
          targets[group->channels[c]] = (Target) { found->plane, c };
    }
  if (needed && ! check (file, decode_part (file, &part, targets, width, height, job), error))
    return FALSE;
  if (lone)
    recognize (passes->pdata[0], file, index, group_at (&part, 0), TRUE);
  return TRUE;
}

GPtrArray *
ink_exr_read (const char *path, guint roles, const InkJob *job, GError **error)
{
  g_autoptr (GPtrArray) passes = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_found_free);
  g_auto (File)         file   = { 0 };
  g_autofree char      *shown  = g_filename_display_name (path);
  guint64               bytes  = 0;

  if (! open_file (&file, path, error))
    return NULL;
  for (int index = 0; index < file.parts; index++)
    if (! check_part (&file, index, &bytes, error))
      return NULL;
  if (! ink_limits_check_memory (shown, bytes, error))
    return NULL;
  for (int index = 0; index < file.parts; index++)
    if (! read_part (passes, &file, index, roles, job, error))
      return NULL;
  return g_steal_pointer (&passes);
}
