#include "sources/mesh/ink-sheet.h"

#include "scene/ink-notes.h"

#define COLUMNS 4

/* As shares of the sheet's shorter side: the room around each view, that around them all, and the symbol's height. */
#define PADDING 0.04
#define MARGIN 0.03
#define SYMBOL 0.034f

#define ISOMETRIC 35.26439
#define CIRCLE_STEPS 48

typedef struct
{
  double azimuth, elevation;
  int    column, row;
} View;

/* For the third angle, in which a view lies on the side that it is seen from; and for the first. */
static const View four[2][4] = {
  { { 0, 0, 0, 1 }, { 0, 90, 0, 0 }, { 90, 0, 1, 1 }, { 45, ISOMETRIC, 1, 0 } },
  { { 0, 0, 0, 0 }, { 0, 90, 0, 1 }, { -90, 0, 1, 0 }, { -45, ISOMETRIC, 1, 1 } },
};

static const View six[2][6] = {
  { { 0, 0, 1, 1 }, { 0, 90, 1, 0 }, { 90, 0, 2, 1 }, { -90, 0, 0, 1 }, { 0, -90, 1, 2 }, { 180, 0, 3, 1 } },
  { { 0, 0, 1, 1 }, { 0, 90, 1, 2 }, { 90, 0, 0, 1 }, { -90, 0, 2, 1 }, { 0, -90, 1, 0 }, { 180, 0, 3, 1 } },
};

/* Along one axis of the sheet: the model's extent in each column or row. */
typedef struct
{
  double extents[COLUMNS], sum;
  int    count, starts[COLUMNS + 1];
} Tracks;

static void
widen (Tracks *tracks, int track, double extent)
{
  tracks->sum += MAX (extent - tracks->extents[track], 0);
  tracks->extents[track] = MAX (tracks->extents[track], extent);
  tracks->count          = MAX (tracks->count, track + 1);
}

/* What is left over is shared out, up to as much padding again. */
static void
space_out (Tracks *tracks, int length, double scale, double padding)
{
  const double gap = MIN ((length - scale * tracks->sum) / (tracks->count + 0.5), 2 * padding);
  double       at  = (length - scale * tracks->sum - gap * tracks->count) / 2;

  for (int i = 0; i <= tracks->count; i++)
    {
      tracks->starts[i] = (int) CLAMP (at, 0, length);
      at += i < tracks->count ? scale * tracks->extents[i] + gap : 0;
    }
}

InkSheet
ink_sheet_lay_out (const InkMesh *mesh, const InkMeshParams *params, InkRect size)
{
  const gboolean  has_four = params->views == INK_VIEWS_FOUR;
  const View     *views    = has_four ? four[params->first_angle] : six[params->first_angle];
  const InkMatrix upright  = ink_mesh_view_upright (mesh, params);
  const double    side = MIN (size.width, size.height), padding = 2 * PADDING * side;
  InkSheet        sheet   = { has_four ? 4 : 6, has_four ? 3 : 0 };
  Tracks          columns = { 0 }, rows = { 0 };

  for (int i = 0; i < sheet.count; i++)
    {
      const InkOrbitParams orbit = { size.width, size.height, views[i].azimuth, views[i].elevation, .zoom = 1 };

      sheet.eyes[i] = ink_orbit_frame (&orbit, &upright, ink_mesh_bounds (mesh), 0);
      for (int axis = 0; axis < 2; axis++)
        {
          double least, most;

          ink_cloud_span (ink_mesh_bounds (mesh), sheet.eyes[i].to_view.row[axis], &least, &most);
          widen (axis ? &rows : &columns, axis ? views[i].row : views[i].column, most - least + 1e-9);
        }
    }

  const double scale =
      MIN (params->orbit.zoom, 1) * MIN ((size.width - 2 * MARGIN * side - columns.count * padding) / columns.sum,
                                         (size.height - 2 * MARGIN * side - rows.count * padding) / rows.sum);

  space_out (&columns, size.width, scale, padding);
  space_out (&rows, size.height, scale, padding);
  for (int i = 0; i < sheet.count; i++)
    {
      const int *x = columns.starts + views[i].column, *y = rows.starts + views[i].row;

      sheet.places[i]      = (InkRect) { x[0], y[0], MAX (x[1] - x[0], 1), MAX (y[1] - y[0], 1) };
      sheet.eyes[i].width  = sheet.places[i].width;
      sheet.eyes[i].height = sheet.places[i].height;
      sheet.eyes[i].focal  = scale;
    }
  return sheet;
}

/* The circles are the cone's small end. In the third angle they lie on that side, and in the first on the other. */
void
ink_sheet_add_symbol (GArray *notes, const InkMeshParams *params, InkRect size)
{
  const float  side = MIN (size.width, size.height), r = SYMBOL * side / 2;
  const InkVec start     = { 2 * r, size.height - 2 * r };
  const InkVec cone      = { start.x + (params->first_angle ? 0 : 3 * r), start.y },
               end       = { start.x + (params->first_angle ? 4 * r : r), start.y };
  const InkVec corners[] = { { 0, 0.5f }, { 2, 1 }, { 2, -1 }, { 0, -0.5f } };

  for (int k = 0; k < 4; k++)
    g_array_append_val (notes, ((InkNote) { INK_NOTE_SYMBOL, .from = ink_vec_step (cone, corners[k], r),
                                            ink_vec_step (cone, corners[(k + 1) % 4], r) }));
  for (int circle = 1; circle <= 2; circle++)
    for (int k = 0; k < CIRCLE_STEPS; k++)
      {
        const InkVec arm = { r / circle, 0 };

        g_array_append_val (
            notes,
            ((InkNote) { INK_NOTE_SYMBOL, .from = ink_vec_add (end, ink_vec_turn (arm, 2 * INK_PI * k / CIRCLE_STEPS)),
                         ink_vec_add (end, ink_vec_turn (arm, 2 * INK_PI * (k + 1) / CIRCLE_STEPS)) }));
      }
  g_array_append_val (
      notes, ((InkNote) { INK_NOTE_TRAIL, .from = { start.x - r / 2, start.y }, { start.x + 5.5f * r, start.y } }));
}
