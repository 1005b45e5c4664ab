#include "sources/volume/ink-atlas.h"

#include "base/ink-limits.h"
#include "base/ink-memory.h"
#include "sources/volume/ink-color-table.h"

/* An ID must fit a float. */
#define LARGEST_LABEL 16000000

/* The blur, in the map's voxels, and the least in the grid's. */
#define SIGMA 0.95f
#define LEAST_SIGMA 1.25f
#define MOST_REACH 24

/* Shares of a structure's greatest value after the blur, between which its surface lies. It is a little outside the
 * middle, since a blur shrinks what is thin. */
#define LOW 0.2
#define HIGH 0.7

/* In the grid's voxels: loose pieces up to this size are left out. */
#define SPECK 4

/* A table's colors are made for a black screen. As inks, they are no lighter than this. */
#define LIGHTEST_INK 0.5f

/* Dark enough for dots, and far apart from one to the next. */
static const InkRgb inks[] = { { 0.72f, 0.13f, 0.12f }, { 0.08f, 0.33f, 0.68f }, { 0.07f, 0.48f, 0.27f },
                               { 0.8f, 0.45f, 0.02f },  { 0.47f, 0.2f, 0.62f },  { 0.02f, 0.5f, 0.56f },
                               { 0.76f, 0.2f, 0.5f },   { 0.45f, 0.29f, 0.13f }, { 0.45f, 0.5f, 0.05f },
                               { 0.17f, 0.16f, 0.45f }, { 0.87f, 0.33f, 0.2f },  { 0.3f, 0.36f, 0.42f } };

/* From the grid to the map's indices. */
typedef struct
{
  InkMatrix turn;
  InkVec3   shift;
} Mapping;

static Mapping
mapping_of (const InkVolume *labels, const InkField *grid)
{
  InkMatrix steps;

  for (int axis = 0; axis < 3; axis++)
    steps.row[axis] = ink_volume_step (labels, axis);

  const double    volume  = ink_matrix_determinant (&steps);
  const InkMatrix inverse = { { ink_vec3_scale (ink_vec3_cross (steps.row[1], steps.row[2]), 1 / volume),
                                ink_vec3_scale (ink_vec3_cross (steps.row[2], steps.row[0]), 1 / volume),
                                ink_vec3_scale (ink_vec3_cross (steps.row[0], steps.row[1]), 1 / volume) } };
  Mapping         mapping = { .shift = ink_matrix_apply (&inverse, ink_vec3_sub (grid->origin, labels->origin)) };

  for (int axis = 0; axis < 3; axis++)
    mapping.turn.row[axis] = ink_vec3_scale (ink_matrix_undo (&grid->axes, inverse.row[axis]), grid->step);
  return mapping;
}

/* 0 outside the map. */
static double
label_at (const InkVolume *labels, const guint8 *bytes, InkVec3 at)
{
  const double x = at.x + 0.5, y = at.y + 0.5, z = at.z + 0.5;

  if (! (x >= 0 && y >= 0 && z >= 0 && x < labels->size[0] && y < labels->size[1] && z < labels->size[2]))
    return 0;

  const gsize  index = ((gsize) z * labels->size[1] + (gsize) y) * labels->size[0] + (gsize) x;
  const double value =
      ink_voxel_value (labels->type, bytes + index * ink_voxel_size (labels->type)) * labels->slope + labels->intercept;

  return isnan (value) ? 0 : value;
}

/* Returns its index, which counts from 1; or 0 if @value is no label, or one too many. */
static guint
enroll (InkAtlas *atlas, GHashTable *indices, double value)
{
  if (! (value > 0 && value <= LARGEST_LABEL && value == floor (value)))
    return 0;

  const guint known = GPOINTER_TO_UINT (g_hash_table_lookup (indices, GUINT_TO_POINTER ((guint) value)));

  if (known || atlas->structures->len == INK_MOST_STRUCTURES)
    return known;
  g_array_append_val (atlas->structures, ((InkStructure) { (guint) value, atlas->structures->len + 1,
                                                           .low = { G_MAXINT, G_MAXINT, G_MAXINT } }));
  g_hash_table_insert (indices, GUINT_TO_POINTER ((guint) value), GUINT_TO_POINTER (atlas->structures->len));
  return atlas->structures->len;
}

static gboolean
resample (InkAtlas *atlas, const InkVolume *labels, int frame, const Mapping *mapping, const InkJob *job)
{
  const InkField *grid  = atlas->grid;
  const guint8   *bytes = (const guint8 *) g_bytes_get_data (labels->bytes, NULL) +
                        frame * ink_volume_voxels (labels) * ink_voxel_size (labels->type);
  const InkVec3          along   = ink_matrix_apply (&mapping->turn, (InkVec3) { 1, 0, 0 });
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);
  double                 last    = 0;
  guint                  index   = 0;

  for (int z = 1; z <= grid->end[2] && ! ink_job_canceled (job); z++)
    for (int y = 1; y <= grid->end[1]; y++)
      {
        const InkVec3 start =
            ink_vec3_step (mapping->shift, ink_matrix_apply (&mapping->turn, (InkVec3) { 0, y, z }), 1);

        for (int x = 1; x <= grid->end[0]; x++)
          {
            const double value = label_at (labels, bytes, ink_vec3_step (start, along, x));
            const int    at[]  = { x, y, z };

            if (value == 0)
              continue;
            index = value == last ? index : enroll (atlas, indices, value);
            last  = value;
            if (! index)
              return FALSE;
            atlas->voxels[((gsize) z * grid->size[1] + y) * grid->size[0] + x] = index;

            InkStructure *structure = &g_array_index (atlas->structures, InkStructure, index - 1);

            for (int axis = 0; axis < 3; axis++)
              {
                structure->low[axis]  = MIN (structure->low[axis], at[axis]);
                structure->high[axis] = MAX (structure->high[axis], at[axis]);
              }
          }
      }
  return TRUE;
}

static int
by_number (gconstpointer a, gconstpointer b)
{
  return (int) ((const InkStructure *) a)->number - (int) ((const InkStructure *) b)->number;
}

static InkRgb
as_ink (InkRgb color)
{
  return ink_rgb_scale (color, ink_min (LIGHTEST_INK / (ink_rgb_luma (color) + 1e-6f), 1));
}

/* After the first dozen, hues step on by the golden angle. */
InkRgb
ink_structure_ink (const InkStructure *structure, guint rank)
{
  const float hue = 2.39996f * rank, level = 0.3f + 0.08f * (rank % 3), third = 2 * INK_PI / 3;

  if (structure->has_ink)
    return structure->ink;
  return rank < G_N_ELEMENTS (inks)
             ? inks[rank]
             : as_ink ((InkRgb) { level * (1 + 0.85f * cosf (hue)), level * (1 + 0.85f * cosf (hue - third)),
                                  level * (1 + 0.85f * cosf (hue + third)) });
}

static void
name_structures (InkAtlas *atlas, GHashTable *colors)
{
  g_array_sort (atlas->structures, by_number);
  for (guint i = 0; i < atlas->structures->len; i++)
    {
      InkStructure        *structure = &g_array_index (atlas->structures, InkStructure, i);
      const InkLabelEntry *entry  = colors ? g_hash_table_lookup (colors, GUINT_TO_POINTER (structure->number)) : NULL;
      g_autofree char     *number = g_strdup_printf ("%u", structure->number);

      structure->has_ink = entry && entry->has_color;
      if (structure->has_ink)
        structure->ink = as_ink (entry->color);
      ink_object_table_add (atlas->table,
                            (InkObject) { structure->number, FALSE, entry && *entry->name ? entry->name : number });
    }
}

GArray *
ink_atlas_names (const InkAtlas *atlas)
{
  g_autoptr (GRegex) side  = g_regex_new ("^(left|right)[-_ ]|[-_ ](l|r|left|right)$", G_REGEX_CASELESS, 0, NULL);
  GArray            *table = ink_object_table_new ();

  for (guint i = 0; i < atlas->table->len; i++)
    {
      const InkObject *object = &g_array_index (atlas->table, InkObject, i);
      g_autofree char *pair   = g_regex_replace_literal (side, object->name, -1, 0, "", 0, NULL);

      ink_object_table_add (table, *object);
      ink_object_table_add (table, (InkObject) { object->id, FALSE, pair });
    }
  return table;
}

static void
clear_structure (gpointer data)
{
  InkStructure *structure = data;

  g_clear_pointer (&structure->shell, ink_shell_free);
  g_clear_pointer (&structure->field, ink_field_free);
}

InkAtlas *
ink_atlas_new (const InkVolume *labels, int frame, const InkField *grid, GHashTable *colors, const char *name,
               const char *scan_name, const InkJob *job, GError **error)
{
  const gsize   voxels  = (gsize) grid->size[0] * grid->size[1] * grid->size[2];
  const Mapping mapping = mapping_of (labels, grid);

  if (! ink_limits_check_memory (name, voxels * sizeof (guint16), error))
    return NULL;

  InkAtlas *atlas = g_new (InkAtlas, 1);

  *atlas = (InkAtlas) { grid, g_array_new (FALSE, FALSE, sizeof (InkStructure)), ink_object_table_new (),
                        ink_alloc_large (voxels, sizeof (guint16)) };
  g_array_set_clear_func (atlas->structures, clear_structure);
  for (int axis = 0; axis < 3; axis++)
    atlas->sigmas[axis] = ink_max (
        SIGMA / ink_vec3_length (ink_matrix_apply (&mapping.turn, (InkVec3) { axis == 0, axis == 1, axis == 2 })),
        LEAST_SIGMA);
  if (! resample (atlas, labels, frame, &mapping, job))
    ink_fail (error, INK_ERROR_INPUT,
              _ ("“%s” is not a label map, which holds 0 and at most %d whole numbers above that. Choose the "
                 "segmentation as “labels”."),
              name, INK_MOST_STRUCTURES);
  else if (! atlas->structures->len)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("“%s” and “%s” do not overlap: by their own coordinates, no label lies in the scan. Choose a "
                 "segmentation of this scan, or register the two first."),
              name, scan_name);
  else
    {
      name_structures (atlas, colors);
      return atlas;
    }
  ink_atlas_free (atlas);
  return NULL;
}

void
ink_atlas_free (InkAtlas *atlas)
{
  g_array_unref (atlas->structures);
  g_array_unref (atlas->table);
  g_free (atlas->voxels);
  g_free (atlas);
}

/* A Gaussian whose weights add up to 2^15 at most. Returns its reach. */
static int
make_kernel (float sigma, guint16 *weights)
{
  const int reach = (int) ink_min (ceilf (2.5f * sigma), MOST_REACH);
  float     sum   = 0;

  for (int k = -reach; k <= reach; k++)
    sum += expf (-0.5f * ink_square (k / sigma));
  for (int k = -reach; weights && k <= reach; k++)
    weights[k + reach] = (guint16) (32768 * expf (-0.5f * ink_square (k / sigma)) / sum);
  return reach;
}

INK_HOT static void
add_weighted (guint16 *restrict to, const guint16 *restrict from, guint16 weight, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] += (guint16) ((guint32) from[i] * weight >> 15);
}

/* The field is empty for the kernel's reach all around, so its rows can be taken for one. */
static void
blur (InkField *field, int axis, float sigma, const InkJob *job)
{
  guint16             weights[2 * MOST_REACH + 1];
  const int           reach = make_kernel (sigma, weights);
  const gssize        slice = (gssize) field->size[0] * field->size[1], total = slice * field->size[2];
  const gssize        stride = axis == 2 ? slice : axis ? field->size[0] : 1;
  g_autofree guint16 *from   = field->values;

  field->values = ink_alloc_large (total, sizeof (guint16));
  INK_PARALLEL_FOR (job, z, field->size[2])
    for (int k = -reach; k <= reach; k++)
      {
        const gssize first = MAX (z * slice, -k * stride), end = MIN ((z + 1) * slice, total - k * stride);

        if (first < end)
          add_weighted (field->values + first, from + first + k * stride, weights[k + reach], end - first);
      }
}

static gboolean
make_field (const InkAtlas *atlas, InkStructure *structure, float smoothing, const InkJob *job, GError **error)
{
  InkField field = { .blur = G_MAXFLOAT, .axes = atlas->grid->axes };
  int      pads[3];
  float    sigmas[3];
  guint16  peak = 1;

  for (int axis = 0; axis < 3; axis++)
    {
      sigmas[axis]     = ink_max (smoothing, 0.4f) * atlas->sigmas[axis];
      pads[axis]       = make_kernel (sigmas[axis], NULL) + 3;
      field.size[axis] = structure->high[axis] - structure->low[axis] + 1 + 2 * pads[axis];
      field.end[axis]  = field.size[axis] - 2;
      field.blur       = ink_min (field.blur, sigmas[axis]);
    }

  const gsize voxels = (gsize) field.size[0] * field.size[1] * field.size[2];

  if (! ink_limits_check_memory (_ ("The smoothed scan"), 2 * voxels * sizeof (guint16), error))
    return FALSE;
  field.values = ink_alloc_large (voxels, sizeof (guint16));
  INK_PARALLEL_FOR (job, z, structure->high[2] - structure->low[2] + 1)
    for (int y = 0; y <= structure->high[1] - structure->low[1]; y++)
      {
        const guint16 *from =
            atlas->voxels +
            (ink_field_row (atlas->grid, structure->low[1] + y, structure->low[2] + z) - atlas->grid->values) +
            structure->low[0];
        guint16 *to = (guint16 *) ink_field_row (&field, y + pads[1], z + pads[2]) + pads[0];

        for (int x = 0; x <= structure->high[0] - structure->low[0]; x++)
          to[x] = from[x] == structure->index ? G_MAXUINT16 : 0;
      }
  for (int axis = 0; axis < 3; axis++)
    blur (&field, axis, sigmas[axis], job);
  for (gsize i = 0; i < voxels; i++)
    peak = MAX (peak, field.values[i]);
  structure->corner =
      (InkVec3) { structure->low[0] - pads[0], structure->low[1] - pads[1], structure->low[2] - pads[2] };
  structure->field      = g_memdup2 (&field, sizeof field);
  structure->scan.range = (InkWindow) { 0, INK_FIELD_ONE };
  structure->scan.outer = structure->scan.dense = (InkWindow) { LOW * peak, HIGH * peak };
  return TRUE;
}

gboolean
ink_atlas_shape (const InkAtlas *atlas, InkStructure *structure, const InkCuts *cuts, float smoothing,
                 const InkJob *job, GError **error)
{
  if (! structure->field && ! make_field (atlas, structure, smoothing, job, error))
    return FALSE;

  InkCuts own = ink_cuts_of (structure->field);

  for (int i = INK_SCAN_SIDES; i < INK_PLANES; i++)
    own.planes[i] = (InkSection) { cuts->planes[i].normal, -ink_section_beyond (&cuts->planes[i], structure->corner) };
  if (! structure->shell || ! ink_cuts_equal (&own, &structure->shell->cuts))
    {
      g_clear_pointer (&structure->shell, ink_shell_free);
      structure->shell = ink_shell_new (ink_probe_of (structure->field, &structure->scan, structure->scan.outer), &own,
                                        SPECK, job, error);
    }
  if (ink_job_canceled (job))
    clear_structure (structure);
  return structure->shell != NULL;
}
