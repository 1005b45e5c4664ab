#include "drawing/ink-mypaint.h"

#include <json-glib/json-glib.h>
#include <mypaint-brush.h>

#include "base/ink-file.h"
#include "base/ink-gather.h"
#include "drawing/ink-mypaint-files.h"

#define LARGEST_FILE (1 << 20)
#define MOST_POINTS 64
#define STEEPEST 200

/* In the brush's own pixels and radii: how far the hand moves in a second, and how far from its line a dab may be. */
#define SPEED 260
#define WIDEST 24

/* Closer dabs than this many for each of the drawing's pixels are only slower. */
#define MOST_DABS 1.4f

/* The pressure of a pen's full stroke, on a tablet. */
#define FIRM 0.8f

/* The points of a trial stroke. */
#define TRIAL 40

/* In radii: a brush that scatters more widely is not shrunk any further. */
#define WIDEST_SCATTER 7

/* A paler stroke is darkened toward this density, by up to so many times. */
#define LEAST_DENSITY 0.9f
#define MOST_BOOST 8

/* How a setting answers to one input. */
typedef struct
{
  MyPaintBrushSetting setting;
  MyPaintBrushInput   input;
  guint               count;
  InkVec              points[MOST_POINTS];
} Curve;

struct _InkMyPaint
{
  float   values[MYPAINT_BRUSH_SETTINGS_COUNT];
  GArray *curves;
};

/* Those that would erase, lag behind the line, or take a time without bounds. The stroke sets some of them. */
static gboolean
is_ours (MyPaintBrushSetting setting)
{
  return setting == MYPAINT_BRUSH_SETTING_ERASER || setting == MYPAINT_BRUSH_SETTING_LOCK_ALPHA ||
         setting == MYPAINT_BRUSH_SETTING_SLOW_TRACKING || setting == MYPAINT_BRUSH_SETTING_SLOW_TRACKING_PER_DAB ||
         setting == MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS ||
         setting == MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS || setting == MYPAINT_BRUSH_SETTING_DABS_PER_SECOND ||
         setting == MYPAINT_BRUSH_SETTING_SMUDGE || setting == MYPAINT_BRUSH_SETTING_SMUDGE_BUCKET;
}

static float
read_number (JsonReader *reader, gboolean *sound)
{
  JsonNode *node = json_reader_is_value (reader) ? json_reader_get_value (reader) : NULL;

  *sound &=
      node && (json_node_get_value_type (node) == G_TYPE_DOUBLE || json_node_get_value_type (node) == G_TYPE_INT64);
  return *sound ? (float) CLAMP (json_node_get_double (node), -STEEPEST, STEEPEST) : 0;
}

static gboolean
read_curve (JsonReader *reader, Curve *curve)
{
  gboolean sound = json_reader_is_array (reader) && json_reader_count_elements (reader) <= MOST_POINTS;

  curve->count = sound ? json_reader_count_elements (reader) : 0;
  for (guint n = 0; sound && n < curve->count; n++)
    {
      json_reader_read_element (reader, n);
      for (int axis = 0; sound && axis < 2; axis++)
        {
          sound = json_reader_is_array (reader) && json_reader_count_elements (reader) == 2 &&
                  json_reader_read_element (reader, axis);
          *(axis ? &curve->points[n].y : &curve->points[n].x) = read_number (reader, &sound);
          json_reader_end_element (reader);
        }
      json_reader_end_element (reader);
      sound &= n == 0 || curve->points[n].x >= curve->points[n - 1].x;
    }
  return sound && curve->count != 1;
}

static gboolean
read_setting (JsonReader *reader, MyPaintBrushSetting setting, InkMyPaint *brush)
{
  const MyPaintBrushSettingInfo *info  = mypaint_brush_setting_info (setting);
  gboolean                       sound = json_reader_read_member (reader, "base_value");

  brush->values[setting] = ink_clamp (read_number (reader, &sound), info->min, info->max);
  json_reader_end_member (reader);
  if (json_reader_read_member (reader, "inputs"))
    for (int input = 0; sound && input < MYPAINT_BRUSH_INPUTS_COUNT; input++)
      {
        Curve curve = { setting, input };

        if (json_reader_read_member (reader, mypaint_brush_input_info (input)->cname))
          sound = read_curve (reader, &curve);
        if (curve.count && ! is_ours (setting))
          g_array_append_val (brush->curves, curve);
        json_reader_end_member (reader);
      }
  json_reader_end_member (reader);
  return sound;
}

/* Libmypaint's own reader ends the process on a damaged curve. */
InkMyPaint *
ink_mypaint_parse (GBytes *text, const char *name, GError **error)
{
  g_autoptr (InkMyPaint) brush  = g_new0 (InkMyPaint, 1);
  g_autoptr (JsonParser) parser = json_parser_new ();
  const gsize            size   = g_bytes_get_size (text);
  gboolean               sound  = size > 0 && size < LARGEST_FILE &&
                   json_parser_load_from_data (parser, g_bytes_get_data (text, NULL), size, NULL) &&
                   json_parser_get_root (parser);
  g_autoptr (JsonReader) reader = json_reader_new (sound ? json_parser_get_root (parser) : NULL);

  brush->curves = g_array_new (FALSE, FALSE, sizeof (Curve));
  sound         = sound && json_reader_read_member (reader, "settings") && json_reader_is_object (reader);
  for (int setting = 0; sound && setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++)
    {
      brush->values[setting] = mypaint_brush_setting_info (setting)->def;
      if (json_reader_read_member (reader, mypaint_brush_setting_info (setting)->cname))
        sound = read_setting (reader, setting, brush);
      json_reader_end_member (reader);
    }
  if (! sound)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("“%s” is damaged, or is not a brush of MyPaint 1.1 or later. Save it again from MyPaint, or choose "
                 "another."),
              name);
  return sound ? g_steal_pointer (&brush) : NULL;
}

InkMyPaint *
ink_mypaint_load (const char *brush, GError **error)
{
  g_autofree char   *path = ink_mypaint_find (brush, error);
  g_autoptr (GBytes) text = path ? ink_file_read_text (path, error) : NULL;
  g_autofree char   *name = text ? g_filename_display_name (path) : NULL;

  return text ? ink_mypaint_parse (text, name, error) : NULL;
}

void
ink_mypaint_free (InkMyPaint *brush)
{
  if (brush)
    g_array_unref (brush->curves);
  g_free (brush);
}

/* Takes down the dabs of one stroke. */
typedef struct
{
  MyPaintSurface parent;
  GArray        *dabs;
  InkVec         origin, hand; /* In the drawing; and in the brush's pixels from there. */
  float          scale;        /* The drawing's pixels for each of the brush's. */
  float          radius;       /* The brush's own. */
  float          crowd;        /* How many of the brush's dabs each stands for. */
  InkRgb         color;
} Recorder;

/* Libmypaint sets the order of the arguments. */
static int
record (MyPaintSurface *surface, float x, float y, float radius, float r, float g, float b, float opacity,
        float hardness, G_GNUC_UNUSED float kept, float aspect, float angle, G_GNUC_UNUSED float lock_alpha,
        G_GNUC_UNUSED float colorize)
{
  const Recorder *recorder = (Recorder *) surface;
  const InkDab    dab      = { ink_vec_step (recorder->origin, (InkVec) { x, y }, recorder->scale),
                               ink_vec_turn ((InkVec) { ink_min (radius, WIDEST * recorder->radius) * recorder->scale, 0 },
                                             angle * INK_DEGREE),
                               ink_max (aspect, 1),
                               hardness,
                               1 - powf (1 - ink_saturate (opacity), recorder->crowd),
                               ink_to_byte (r) | ink_to_byte (g) << 8 | ink_to_byte (b) << 16 };

  if (dab.opacity > 0.002f && hardness > 0 && isfinite (dab.axis.x + dab.aspect) &&
      ink_vec_distance ((InkVec) { x, y }, recorder->hand) < WIDEST * (recorder->radius + 2))
    g_array_append_val (recorder->dabs, dab);
  return TRUE;
}

static void
give_color (MyPaintSurface *surface, G_GNUC_UNUSED float x, G_GNUC_UNUSED float y, G_GNUC_UNUSED float radius, float *r,
            float *g, float *b, float *alpha)
{
  *r     = ((Recorder *) surface)->color.r;
  *g     = ((Recorder *) surface)->color.g;
  *b     = ((Recorder *) surface)->color.b;
  *alpha = 1;
}

static void
set_color (MyPaintBrush *engine, InkRgb color)
{
  const float top = ink_rgb_max (color), range = top - ink_rgb_min (color) + 1e-9f;
  const float sixths = top == color.r   ? (color.g - color.b) / range
                       : top == color.g ? 2 + (color.b - color.r) / range
                                        : 4 + (color.r - color.g) / range;

  mypaint_brush_set_base_value (engine, MYPAINT_BRUSH_SETTING_COLOR_H, fmodf (sixths / 6 + 1, 1));
  mypaint_brush_set_base_value (engine, MYPAINT_BRUSH_SETTING_COLOR_S, top > 0 ? ink_min (range / top, 1) : 0);
  mypaint_brush_set_base_value (engine, MYPAINT_BRUSH_SETTING_COLOR_V, top);
}

/* An engine keeps its random numbers running, so each stroke has a new one, and no stroke depends on another. */
static MyPaintBrush *
start_engine (const InkMyPaint *brush, Recorder *recorder)
{
  MyPaintBrush *engine = mypaint_brush_new ();
  const float   wanted = brush->values[MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS] +
                       brush->values[MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS] +
                       brush->values[MYPAINT_BRUSH_SETTING_DABS_PER_SECOND] * recorder->radius / SPEED,
              given = ink_min (wanted, MOST_DABS * recorder->radius * recorder->scale);

  for (int setting = 0; setting < MYPAINT_BRUSH_SETTINGS_COUNT; setting++)
    mypaint_brush_set_base_value (engine, setting, is_ours (setting) ? 0 : brush->values[setting]);
  for (guint i = 0; i < brush->curves->len; i++)
    {
      const Curve *curve = &g_array_index (brush->curves, Curve, i);

      mypaint_brush_set_mapping_n (engine, curve->setting, curve->input, curve->count);
      for (guint n = 0; n < curve->count; n++)
        mypaint_brush_set_mapping_point (engine, curve->setting, curve->input, n, curve->points[n].x,
                                         curve->points[n].y);
    }
  mypaint_brush_set_base_value (engine, MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS, given);
  set_color (engine, recorder->color);
  recorder->crowd =
      ink_mix (wanted / (given + 1e-9f), 1, ink_min (brush->values[MYPAINT_BRUSH_SETTING_OPAQUE_LINEARIZE], 1));
  return engine;
}

typedef struct
{
  const InkMyPaint *brush;
  const InkMarks   *marks;
  float             scale; /* The drawing's pixels for each of the brush's, on a stroke that is 1 wide. */
  float             boost; /* Of each dab's density. */
} Work;

static void
add_stroke (GArray *dabs, int index, gconstpointer data)
{
  const Work      *work     = data;
  const InkStroke *stroke   = ink_marks_stroke (work->marks, index);
  const InkPoint  *points   = ink_marks_points (work->marks, stroke);
  Recorder         recorder = { { record, give_color },
                                dabs,
                                points->at,
                                .radius = expf (work->brush->values[MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC]),
                                .color  = stroke->color };
  float            widest   = 0.1f;

  for (guint n = 0; n < stroke->count; n++)
    widest = ink_max (widest, points[n].width);
  recorder.scale = work->scale * widest;

  MyPaintBrush *engine = start_engine (work->brush, &recorder);

  recorder.crowd *= work->boost;

  /* The first move only sets the hand down. A dot is a stroke as long as it is wide. */
  mypaint_brush_stroke_to (engine, &recorder.parent, 0, 0, 0, 0, 0, 10);
  for (guint n = 0; n < MAX (stroke->count, 2); n++)
    {
      const InkPoint point = points[MIN (n, stroke->count - 1)];
      const InkVec   last  = recorder.hand;

      recorder.hand = n < stroke->count ? ink_vec_scale (ink_vec_sub (point.at, recorder.origin), 1 / recorder.scale)
                                        : (InkVec) { recorder.radius, 0 };
      mypaint_brush_stroke_to (engine, &recorder.parent, recorder.hand.x, recorder.hand.y,
                               FIRM * point.pressure * point.width / widest, 0, 0,
                               ink_clamp (ink_vec_distance (last, recorder.hand) / SPEED, 1e-3f, 1));
    }
  mypaint_brush_unref (engine);
}

/* Sets the scale and the boost by a trial stroke. Many a brush scatters its dabs, or swells, far beyond its radius; and
 * many are meant for going over a place again and again. */
static Work
try_out (const InkMyPaint *brush, const InkMarks *marks, float breadth)
{
  const float          radius = expf (brush->values[MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC]);
  g_autoptr (InkMarks) trial  = ink_marks_new ();
  g_autoptr (GArray)   dabs   = g_array_new (FALSE, FALSE, sizeof (InkDab));
  InkPoint             points[TRIAL];
  double               spread = 0, weight = 0;

  for (int n = 0; n < TRIAL; n++)
    points[n] = (InkPoint) { { 2 * n * radius, 0 }, 1, 1 };
  ink_marks_add (trial, (InkStroke) { 0 }, points, TRIAL);
  add_stroke (dabs, 0, &(Work) { brush, trial, 1, 1 });
  for (const InkDab *dab = (InkDab *) dabs->data; dabs->len && dab < (InkDab *) dabs->data + dabs->len; dab++)
    {
      const float area = ink_vec_dot (dab->axis, dab->axis);

      spread += dab->opacity * area * (ink_square (dab->at.y) + area * ink_mix (0.4f, 1, dab->hardness) / 4);
      weight += dab->opacity * area;
    }

  const float width =
      weight > 0 ? ink_clamp (4 * (float) sqrt (spread / weight), 0.3f * radius, WIDEST_SCATTER * radius) : 2 * radius;
  const float density = 1.5f * (float) weight / (2 * TRIAL * radius * width);

  return (Work) { brush, marks, breadth / width, ink_clamp (LEAST_DENSITY / (density + 1e-6f), 1, MOST_BOOST) };
}

InkDabs *
ink_mypaint_draw (const InkMyPaint *brush, const InkMarks *marks, float breadth, const InkJob *job)
{
  const Work work = try_out (brush, marks, breadth);

  return ink_dabs_new (ink_gather (marks->strokes->len, sizeof (InkDab), add_stroke, &work, job));
}
