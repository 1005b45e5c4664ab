#include "image/ink-parasites.h"

#include "scene/ink-leaves.h"
#include "sources/passes/ink-original.h"

/* GIMP saves an XCF with a parasite of 256 MiB, and then cannot open it. */
#define MOST_BYTES (250 << 20)

#define PASS "pass"
#define EDGES "inkpass-edges"
#define LEAVES "inkpass-leaves"
#define NOTES "inkpass-notes"
#define ORIGINAL "inkpass-original"
#define OBJECTS "inkpass-objects"
#define SHAPE "inkpass-shape"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GimpParasite, gimp_parasite_free)

GKeyFile *
ink_parasite_new (void)
{
  return ink_record_new (INK_PARASITE_VERSION);
}

static GimpParasite *
parasite_of (const char *name, GKeyFile *record)
{
  gsize            length;
  g_autofree char *text = g_key_file_to_data (record, &length, NULL);

  return gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, length, text);
}

void
ink_parasite_attach (GimpItem *item, const char *name, GKeyFile *record)
{
  g_autoptr (GimpParasite) parasite = parasite_of (name, record);

  gimp_item_attach_parasite (item, parasite);
}

void
ink_parasite_attach_to_image (GimpImage *image, const char *name, GKeyFile *record)
{
  g_autoptr (GimpParasite) parasite = parasite_of (name, record);

  gimp_image_attach_parasite (image, parasite);
}

gboolean
ink_parasite_exists (GimpItem *item, const char *name)
{
  g_auto (GStrv) names = gimp_item_get_parasite_list (item);

  return names && g_strv_contains ((const char *const *) names, name);
}

/* Takes over @found, which may be NULL. */
static GKeyFile *
record_of (GimpParasite *found, GError **error)
{
  g_autoptr (GimpParasite) parasite = found;
  guint32                  length;

  if (! parasite)
    return NULL;

  const char *text = gimp_parasite_get_data (parasite, &length);

  return ink_record_parse (text ? text : "", length, INK_PARASITE_VERSION, error);
}

GKeyFile *
ink_parasite_read (GimpItem *item, const char *name, GError **error)
{
  return record_of (ink_parasite_exists (item, name) ? gimp_item_get_parasite (item, name) : NULL, error);
}

GKeyFile *
ink_parasite_read_from_image (GimpImage *image, const char *name)
{
  g_auto (GStrv) names = gimp_image_get_parasite_list (image);

  return names && g_strv_contains ((const char *const *) names, name)
             ? record_of (gimp_image_get_parasite (image, name), NULL)
             : NULL;
}

void
ink_parasite_attach_bytes (GimpItem *item, const char *name, GBytes *taken)
{
  g_autoptr (GBytes)       bytes    = taken;
  g_autoptr (GimpParasite) parasite = bytes && g_bytes_get_size (bytes) <= MOST_BYTES
                                          ? gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                                                               g_bytes_get_size (bytes), g_bytes_get_data (bytes, NULL))
                                          : NULL;

  if (parasite)
    gimp_item_attach_parasite (item, parasite);
  else if (ink_parasite_exists (item, name))
    gimp_item_detach_parasite (item, name);
}

void
ink_parasite_attach_mesh (GimpItem *layer, const InkSource *source)
{
  if (source->exact)
    ink_parasite_attach_bytes (layer, EDGES, ink_exact_store (source->exact, source->passes[INK_ROLE_DEPTH].plane));
  if (source->notes && source->notes->len)
    ink_parasite_attach_bytes (layer, NOTES, ink_notes_store (source->notes, source->passes[INK_ROLE_DEPTH].plane));
  if (source->leaves)

    ink_parasite_attach_bytes (layer, LEAVES, ink_leaves_store (source->leaves, source->passes[INK_ROLE_DEPTH].plane));
}

static GBytes *
read_bytes (GimpItem *layer, const char *name)
{
  g_autoptr (GimpParasite) parasite = ink_parasite_exists (layer, name) ? gimp_item_get_parasite (layer, name) : NULL;
  guint32                  length   = 0;
  const void              *data     = parasite ? gimp_parasite_get_data (parasite, &length) : NULL;

  return data ? g_bytes_new (data, length) : NULL;
}

InkBitmap *
ink_parasite_read_bitmap (GimpItem *item, const char *name, int channels)
{
  g_autoptr (GBytes) stored = read_bytes (item, name);

  return stored ? ink_bitmap_load (stored, channels) : NULL;
}

void
ink_parasite_read_mesh (GimpItem *layer, InkDepthMark mark, InkSource *source)
{
  g_autoptr (GBytes) edges  = read_bytes (layer, EDGES);
  g_autoptr (GBytes) leaves = edges ? read_bytes (layer, LEAVES) : NULL;
  g_autoptr (GBytes) notes  = edges ? read_bytes (layer, NOTES) : NULL;

  source->notes = notes ? ink_notes_load (notes, mark) : NULL;

  source->exact  = edges ? ink_exact_load (edges, mark) : NULL;
  source->leaves = leaves ? ink_leaves_load (leaves, mark) : NULL;
}

void
ink_parasite_attach_original (GimpItem *layer, GBytes *stored, InkDepthMark mark)
{
  g_autoptr (GKeyFile) record = ink_parasite_new ();

  g_key_file_set_uint64 (record, INK_RECORD_HEAD, "hash", mark.hash);
  ink_parasite_attach (layer, SHAPE, record);
  ink_parasite_attach_bytes (layer, ORIGINAL, stored);
}

InkPlane *
ink_parasite_read_original (GimpItem *layer)
{
  g_autoptr (GBytes) stored = read_bytes (layer, ORIGINAL);

  return stored ? ink_original_load (stored) : NULL;
}

gboolean
ink_parasite_is_changed (GimpItem *layer, const InkPlane *now)
{
  g_autoptr (GKeyFile) record = ink_parasite_read (layer, SHAPE, NULL);

  return record && g_key_file_get_uint64 (record, INK_RECORD_HEAD, "hash", NULL) != ink_depth_mark (now).hash;
}

void
ink_parasite_attach_objects (GimpItem *layer, const GArray *table)
{
  if (table && table->len)
    ink_parasite_attach_bytes (layer, OBJECTS, ink_object_table_store (table));
}

GArray *
ink_parasite_read_objects (GimpItem *layer)
{
  g_autoptr (GBytes) stored = read_bytes (layer, OBJECTS);

  return stored ? ink_object_table_load (stored) : NULL;
}

void
ink_parasite_attach_tag (GimpItem *layer, InkTag tag, const char *set)
{
  g_autoptr (GKeyFile) record = ink_parasite_new ();

  g_key_file_set_string (record, PASS, "role", ink_role_choices[tag.role].nick);
  g_key_file_set_string (record, PASS, "encoding", ink_role_encodings (tag.role)[tag.encoding].nick);
  if (tag.role == INK_ROLE_DEPTH)
    {
      g_key_file_set_string (record, PASS, "near", ink_near_choices[tag.near].nick);
      g_key_file_set_string (record, PASS, "projection", ink_projection_choices[tag.lens.projection].nick);
      g_key_file_set_double (record, PASS, "focal-length", tag.lens.focal_length);
      g_key_file_set_integer (record, PASS, "levels", tag.levels);
    }
  if (tag.light)
    g_key_file_set_boolean (record, PASS, "light", TRUE);
  g_key_file_set_string (record, PASS, "set", set);
  ink_parasite_attach (layer, INK_PARASITE_PASS, record);
}

static int
read_choice (GKeyFile *record, const char *key, const InkChoice *choices)
{
  g_autofree char *nick = g_key_file_get_string (record, PASS, key, NULL);

  return nick ? ink_choice_find (choices, key, nick, NULL) : -1;
}

char *
ink_parasite_read_tag (GimpItem *layer, InkTag *tag)
{
  g_autoptr (GKeyFile) record = ink_parasite_read (layer, INK_PARASITE_PASS, NULL);
  const int            role   = record ? read_choice (record, "role", ink_role_choices) : -1;

  if (role < 0)
    return NULL;

  const int encoding   = read_choice (record, "encoding", ink_role_encodings (role));
  const int near       = read_choice (record, "near", ink_near_choices),
            projection = read_choice (record, "projection", ink_projection_choices);

  *tag = (InkTag) { role,
                    MAX (encoding, 0),
                    MAX (near, 0),
                    { MAX (projection, 0),
                      ink_clamp (g_key_file_get_double (record, PASS, "focal-length", NULL), 0, INK_LONGEST_LENS) },
                    .levels = g_key_file_get_integer (record, PASS, "levels", NULL),
                    .light  = g_key_file_get_boolean (record, PASS, "light", NULL) };
  return g_key_file_get_string (record, PASS, "set", NULL);
}
