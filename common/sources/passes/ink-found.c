#include "sources/passes/ink-found.h"

#include "base/ink-random.h"
#include "base/ink-srgb.h"
#include "base/ink-survey.h"

InkFound *
ink_found_new (const char *path, const char *name, InkPlane *plane)
{
  InkFound *found = g_new (InkFound, 1);

  *found = (InkFound) { g_utf8_make_valid (name, -1),
                        g_strdup (""),
                        g_strdup (""),
                        g_strdup (path),
                        plane,
                        0,
                        0,
                        plane->width,
                        plane->height,
                        1 };
  return found;
}

void
ink_found_free (InkFound *found)
{
  if (! found)
    return;
  g_free (found->name);
  g_free (found->layer);
  g_free (found->view);
  g_free (found->path);
  ink_plane_unref (found->plane);
  ink_plane_unref (found->in_srgb);
  g_bytes_unref (found->profile);
  g_clear_pointer (&found->manifest, g_array_unref);
  g_free (found);
}

void
ink_found_recognize (InkFound *found, gboolean lone)
{
  const InkNameHint hint = ink_names_read (found->name);

  if (lone)
    {
      g_autoptr (InkPlane) rows =
          ink_found_sample (found, INK_ROLE_OTHER, found->frame_width, MIN (found->frame_height, 270));

      found->guess = ink_recognize (found->name, rows);
    }
  else
    /* A renderer's masks are for compositing, and were not painted to steer a drawing. */
    found->guess =
        (InkRoleGuess) { hint.tag.role == INK_ROLE_MASK ? (InkTag) { INK_ROLE_OTHER } : hint.tag, 1 + hint.rank };
}

void
ink_found_correct (InkFound *found, InkTag tag)
{
  found->guess.rank = tag.role == found->tag.role ? found->guess.rank : 100;
  found->guess.gray = FALSE;
  found->tag        = tag;
  found->corrected  = TRUE;
}

/* These take the @columns of a row of @from, of which a negative one lies outside it. */
static void
sample_colors (const InkPlane *from, int row, const int *columns, int width, InkFour *out)
{
  const int step = from->channels > 2;

  for (int x = 0; x < width; x++)
    if (columns[x] >= 0)
      {
        const float *in = ink_plane_at (from, columns[x], row);

        out[x] =
            (InkFour) { in[0], in[step], in[2 * step], from->channels % 2 ? 1 : ink_saturate (in[from->channels - 1]) };
      }
}

static void
sample_data (const InkPlane *from, int row, const int *columns, int width, int channels, float *out)
{
  for (int x = 0; x < width; x++)
    if (columns[x] >= 0 && channels == 1)
      out[x] = *ink_plane_at (from, columns[x], row);
    else if (columns[x] >= 0)
      memcpy (out + 3 * x, ink_plane_at (from, columns[x], row), 3 * sizeof (float));
}

/* Of three channels. */
static gboolean
has_color (const InkPlane *plane)
{
  for (const float *pixel = plane->data; pixel < ink_plane_at (plane, 0, plane->height); pixel += 3)
    if (islessgreater (pixel[0], pixel[1]) || islessgreater (pixel[0], pixel[2]))
      return TRUE;
  return FALSE;
}

/* With @as_light, a picture stays linear, and is not held to 0..1. */
static InkPlane *
sample (const InkFound *found, InkRole role, gboolean as_light, int width, int height, const InkJob *job)
{
  const gboolean  picture = ink_role_is_picture (role);
  const InkPlane *from    = picture && found->in_srgb ? found->in_srgb : found->plane;
  const gboolean  is_hash = ! picture && ink_role_is_ids (found->tag.role) && found->tag.encoding == INK_ID_CRYPTOMATTE;
  const int       channels = picture ? 4 : from->channels > 2 && ! is_hash ? 3 : 1;
  const gboolean  as_it_is = ! picture && from->channels == channels && found->x == 0 && found->y == 0 &&
                            from->width == width && from->height == height && found->frame_width == width &&
                            found->frame_height == height;
  g_autoptr (InkPlane) plane   = as_it_is ? ink_plane_ref (from) : ink_plane_new (width, height, channels);
  g_autofree int      *columns = g_new0 (int, width);

  for (int x = 0; x < width; x++)
    {
      const int column = (int) ((x + 0.5) * found->frame_width / width) - found->x;

      columns[x] = column < from->width ? column : -1;
    }
  INK_PARALLEL_FOR (job, y, as_it_is ? 0 : height)
    {
      const int row = (int) ((y + 0.5) * found->frame_height / height) - found->y;
      float    *out = ink_plane_at (plane, 0, y);

      if (row < 0 || row >= from->height)
        continue;
      if (picture)
        sample_colors (from, row, columns, width, (InkFour *) out);
      else
        sample_data (from, row, columns, width, channels, out);
      if (picture && ! as_light)
        ink_srgb_finish_pixels (out, width, found->linear || found->in_srgb);
    }
  return channels == 3 && ! has_color (plane) ? ink_plane_channel (plane, 0) : g_steal_pointer (&plane);
}

InkPlane *
ink_found_sample (const InkFound *found, InkRole role, int width, int height)
{
  return sample (found, role, FALSE, width, height, &(InkJob) { 1 });
}

InkPlane *
ink_found_whole (const InkFound *found, InkRole role, const InkJob *job)
{
  return sample (found, role, FALSE, found->frame_width, found->frame_height, job);
}

InkPlane *
ink_found_develop (const InkFound *found, int width, int height, InkMetering metering, const InkJob *job)
{
  InkPlane *color = sample (found, INK_ROLE_COLOR, found->light, width, height, job);

  if (found->light)
    ink_exposure_develop (color, metering, job);
  return color;
}

InkPlane *
ink_found_preview (const InkFound *found, int width, int height)
{
  const InkRole role = found->tag.role;

  if (role == INK_ROLE_COLOR)
    return ink_found_develop (found, width, height, (InkMetering) { NULL }, &(InkJob) { 1 });
  if (ink_role_is_picture (role))
    return ink_found_sample (found, role, width, height);

  g_autoptr (InkPlane) data    = ink_found_sample (found, role, width, height);
  g_autoptr (GArray)   values  = ink_survey_new ();
  InkPlane            *preview = ink_plane_new (width, height, 4);

  for (gsize i = 0; i < ink_plane_pixels (data) * data->channels; i++)
    if (! ink_depth_is_mark (data->data[i]))
      ink_survey_add (values, data->data[i]);

  /* Numbers outside 0..1, and any depth, are stretched until they can be seen. */
  const float least = ink_survey_quantile (values, 0.01f, 0),
              most  = ink_survey_quantile (values, role == INK_ROLE_DEPTH ? 0.9f : 0.99f, 1);
  const float low   = role == INK_ROLE_DEPTH ? least : ink_min (least, 0),
              high  = role == INK_ROLE_DEPTH ? most : ink_max (most, 1);

  for (gsize i = 0; i < ink_plane_pixels (data); i++)
    for (int c = 0; c < 4; c++)
      {
        const union
        {
          float   value;
          guint32 bits;
        } number = { data->data[i * data->channels + c % data->channels] };

        preview->data[4 * i + c] = c == 3 ? 1
                                   : ink_role_is_ids (role) && data->channels == 1
                                       ? (number.value != 0) * ink_random_range (number.bits, c, 0.2f, 1)
                                       : ink_saturate ((number.value - low) / (high - low));
      }
  return preview;
}
