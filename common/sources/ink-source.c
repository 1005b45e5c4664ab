#include "sources/ink-source.h"

const InkChoice ink_role_choices[] = {
  { "color", N_ ("Color") },
  { "depth", N_ ("Depth") },
  { "normal", N_ ("Normal") },
  { "uv", N_ ("UV") },
  { "id", N_ ("ID") },
  { "mask", N_ ("Mask") },
  { "position", N_ ("Position") },
  { "albedo", N_ ("Albedo") },
  { "motion", N_ ("Motion") },
  { "occlusion", N_ ("Ambient occlusion") },
  { "material", N_ ("Material") },
  { "other", N_ ("Other") },
  { NULL },
};

/* clang-format off */
#define DEPTH_ENCODINGS \
  { "auto", N_ ("Automatic") }, \
  { "planar", N_ ("Distance along the view") }, \
  { "radial", N_ ("Distance from the eye") }, \
  { "normalized", N_ ("Normalized") }, \
  { "srgb", N_ ("Normalized, through sRGB") }, \
  { "mist", N_ ("Mist") }, \
  { "z-buffer", N_ ("Z-buffer") }, \
  { "inverse", N_ ("Inverse depth") }, \
  { "false-color", N_ ("False color") }, \
  { "position", N_ ("Position") }
/* clang-format on */

static const InkChoice depth_encodings[] = { DEPTH_ENCODINGS, { NULL } };

const InkChoice ink_depth_encoding_choices[] = { DEPTH_ENCODINGS,
                                                 { "none", N_ ("None: draw from the color") },
                                                 { NULL } };

static const InkChoice normal_encodings[] = {
  { "auto", N_ ("Automatic") },         { "world", N_ ("World space") },
  { "camera", N_ ("Camera space") },    { "flipped", N_ ("Camera space, green down") },
  { "per-ray", N_ ("Along each ray") }, { NULL },
};

static const InkChoice id_encodings[] = { { "auto", N_ ("Numbers or colors") },
                                          { "cryptomatte", N_ ("Cryptomatte") },
                                          { NULL } };

static const InkChoice no_encodings[] = { { "auto", N_ ("Automatic") }, { NULL } };

const InkChoice ink_near_choices[] = {
  { "auto", N_ ("Automatic") },
  { "white", N_ ("White") },
  { "black", N_ ("Black") },
  { NULL },
};

const InkChoice *
ink_role_encodings (InkRole role)
{
  return role == INK_ROLE_DEPTH    ? depth_encodings
         : role == INK_ROLE_NORMAL ? normal_encodings
         : ink_role_is_ids (role)  ? id_encodings
                                   : no_encodings;
}

gboolean
ink_tag_parse (const char *text, InkTag *tag, GError **error)
{
  g_auto (GStrv) words    = g_strsplit (text, ":", 3);
  const guint    count    = g_strv_length (words);
  const int      role     = ink_choice_find (ink_role_choices, "role", count ? words[0] : "", error);
  const int      encoding = role < 0    ? -1
                            : count > 1 ? ink_choice_find (ink_role_encodings (role), "encoding", words[1], error)
                                        : 0;
  const int      near = encoding < 0 ? -1 : count > 2 ? ink_choice_find (ink_near_choices, "near", words[2], error) : 0;

  if (near >= 0)
    *tag = (InkTag) { role, encoding, near };
  return near >= 0;
}

InkTag
ink_tag_as (InkTag tag, InkRole role)
{
  tag.role = ink_role_is_ids (tag.role) && ink_role_is_ids (role) ? role : tag.role;
  return tag.role == role
             ? tag
             : (InkTag) { role, role == INK_ROLE_DEPTH && tag.role == INK_ROLE_POSITION ? INK_DEPTH_POSITION : 0 };
}

gboolean
ink_name_is_float_file (const char *name)
{
  return g_regex_match_simple ("\\.(exr|pfm|hdr)\\b", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

InkSource *
ink_source_new (int width, int height)
{
  InkSource *source = g_atomic_rc_box_new0 (InkSource);

  source->width        = width;
  source->height       = height;
  source->pixel_aspect = 1;
  source->resolution   = INK_DOTS_PER_INCH;
  return source;
}

InkSource *
ink_source_of_model (gpointer model, GDestroyNotify free_model, const char *path)
{
  InkSource *source = ink_source_new (0, 0);

  source->model      = model;
  source->free_model = free_model;
  source->path       = g_strdup (path);
  return source;
}

InkSource *
ink_source_ref (const InkSource *source)
{
  return g_atomic_rc_box_acquire ((InkSource *) source);
}

static void
clear (gpointer data)
{
  InkSource *source = data;

  for (int role = 0; role < INK_N_ROLES; role++)
    {
      ink_plane_unref (source->passes[role].plane);
      g_free (source->passes[role].name);
    }
  ink_plane_unref (source->selection);
  g_clear_pointer (&source->model, source->free_model);
  g_free (source->path);
  g_clear_pointer (&source->exact, g_array_unref);
  g_clear_pointer (&source->leaves, g_array_unref);
  g_clear_pointer (&source->notes, g_array_unref);

  g_clear_pointer (&source->objects, g_array_unref);
  g_clear_pointer (&source->materials, g_array_unref);
}

void
ink_source_unref (InkSource *source)
{
  if (source)
    g_atomic_rc_box_release_full (source, clear);
}

gboolean
ink_same_shape (int width_a, int height_a, int width_b, int height_b)
{
  const double skew = fabs ((double) width_a * height_b - (double) width_b * height_a);

  return skew <= MAX (width_a + height_a, width_b + height_b);
}

static gboolean
is_same_view (InkRect place, InkRect frame)
{
  const gboolean same_corner = place.x == frame.x && place.y == frame.y;
  const gboolean same_center = abs (2 * (place.x - frame.x) + place.width - frame.width) <= 2 &&
                               abs (2 * (place.y - frame.y) + place.height - frame.height) <= 2;

  return place.width != frame.width && (same_corner || same_center) &&
         ink_same_shape (place.width, place.height, frame.width, frame.height);
}

void
ink_source_set (InkSource *source, InkTag tag, const char *name, const InkPlane *plane, int x, int y)
{
  const InkPass *color   = &source->passes[INK_ROLE_COLOR];
  const InkRect  frame   = color->plane ? color->place : (InkRect) { 0, 0, source->width, source->height };
  const InkRect  place   = { x, y, plane->width, plane->height };
  const gboolean is_data = tag.role != INK_ROLE_COLOR && tag.role != INK_ROLE_MASK;
  InkPass       *pass    = &source->passes[tag.role];

  ink_plane_unref (pass->plane);
  g_free (pass->name);
  *pass =
      (InkPass) { ink_plane_ref (plane), g_strdup (name), is_data && is_same_view (place, frame) ? frame : place, tag };
}

static int
reduced (int length, double factor)
{
  return MAX (1, (int) lround (length * factor));
}

InkSource *
ink_source_reduce (const InkSource *source, int lines, const InkJob *job)
{
  const double factor = 1 / MAX (round ((double) MIN (source->width, source->height) / lines), 1);
  InkSource   *small  = ink_source_new (reduced (source->width, factor), reduced (source->height, factor));

  small->resolution = (float) (source->resolution * factor);
  small->materials  = source->materials ? g_array_ref (source->materials) : NULL;
  small->objects    = source->objects ? g_array_ref (source->objects) : NULL;
  for (int role = 0; role < INK_N_ROLES; role++)
    {
      const InkPass *pass = &source->passes[role];

      if (! pass->plane)
        continue;

      const InkRect place = { (int) lround (pass->place.x * factor), (int) lround (pass->place.y * factor),
                              reduced (pass->place.width, factor), reduced (pass->place.height, factor) };
      const int     width = MIN (place.width, pass->plane->width), height = MIN (place.height, pass->plane->height);

      small->passes[role] =
          (InkPass) { ink_plane_fit (pass->plane, (InkRect) { 0, 0, width, height }, width, height, job),
                      g_strdup (pass->name), place, pass->tag };
    }
  return small;
}
