#include "sources/volume/ink-tiff-notes.h"

#include <math.h>

/* Keeps a product of three within 64 bits. */
#define MOST_COUNTED 1000000

static double
number_of (const char *text)
{
  const double number = text ? fabs (g_ascii_strtod (text, NULL)) : 0;

  return isfinite (number) ? number : 0;
}

static gint64
count_of (double number)
{
  return (gint64) CLAMP (number, 1, MOST_COUNTED);
}

/* @order has the letters Z, C and T, from the one that changes fastest. */
static void
set_strides (InkTiffNotes *notes, const char *order)
{
  static const char letters[] = "ZCT";
  gint64            stride    = 1;

  for (int way = 0; way < INK_PAGES_WAYS; way++)
    if (strlen (order) != INK_PAGES_WAYS || ! strchr (order, letters[way]))
      order = letters;
  for (; *order; order++)
    {
      notes->strides[strchr (letters, *order) - letters] = stride;
      stride *= notes->counts[strchr (letters, *order) - letters];
    }
}

static double
imagej_number (const char *description, const char *key)
{
  const char *found = strstr (description, key);

  return number_of (found ? found + strlen (key) : NULL);
}

/* The distance between slices is in the unit of the resolution, and is left out where it is 1. Time points without
 * slices are what a plain stack often gets saved as. */
static void
read_imagej (InkTiffNotes *notes, const char *description, const float resolution[2])
{
  const gint64 images   = count_of (imagej_number (description, "\nimages="));
  const gint64 channels = count_of (imagej_number (description, "\nchannels="));
  const gint64 slices   = count_of (imagej_number (description, "\nslices="));
  const double spacing  = imagej_number (description, "\nspacing=");

  notes->from_imagej                = TRUE;
  notes->counts[INK_PAGES_CHANNELS] = images % channels ? 1 : channels;

  const gint64 rest = images / notes->counts[INK_PAGES_CHANNELS];

  notes->counts[INK_PAGES_SLICES] = slices > 1 && rest % slices == 0 ? slices : rest;
  notes->counts[INK_PAGES_TIMES]  = rest / notes->counts[INK_PAGES_SLICES];
  set_strides (notes, "CZT");
  for (int axis = 0; axis < 2 && (spacing > 0 || (images > 1 && strstr (description, "\nunit="))); axis++)
    notes->spacing[axis] = resolution[axis] > 0 ? 1.0 / resolution[axis] : 0;
  notes->spacing[2] = spacing;
}

/* Micrometers are the default. */
static double
meters_in (const char *unit)
{
  static const struct
  {
    const char *name;
    double      meters;
  } units[] = { { "m", 1 },     { "dm", 0.1 },  { "cm", 0.01 },  { "mm", 1e-3 },
                { "nm", 1e-9 }, { "Å", 1e-10 }, { "pm", 1e-12 }, { "in", 0.0254 } };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (unit, units[i].name) == 0)
      return units[i].meters;
  return 1e-6;
}

typedef struct
{
  InkTiffNotes *notes;
  int           images;
  gint64        samples; /* Of all channels; a page may hold several. */
  char          order[8];
} Ome;

static const char *
attribute (const char **names, const char **values, const char *format, char letter)
{
  g_autofree char *wanted = g_strdup (format);

  g_strdelimit (wanted, "?", letter);
  for (; *names; names++, values++)
    if (g_str_equal (*names, wanted))
      return *values;
  return NULL;
}

static void
read_pixels (Ome *ome, const char **names, const char **values)
{
  const char *order = attribute (names, values, "DimensionOrder", 0);

  for (int axis = 0; axis < 3; axis++)
    {
      ome->notes->counts[axis]  = count_of (number_of (attribute (names, values, "Size?", "ZCT"[axis])));
      ome->notes->spacing[axis] = number_of (attribute (names, values, "PhysicalSize?", "XYZ"[axis])) *
                                  meters_in (attribute (names, values, "PhysicalSize?Unit", "XYZ"[axis])) /
                                  meters_in (attribute (names, values, "PhysicalSize?Unit", 'X'));
    }
  ome->samples = ome->notes->counts[INK_PAGES_CHANNELS];
  g_strlcpy (ome->order, order && g_str_has_prefix (order, "XY") ? order + 2 : "", sizeof ome->order);
}

static void
start_element (G_GNUC_UNUSED GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, G_GNUC_UNUSED GError **error)
{
  Ome        *ome  = data;
  const char *name = strchr (element, ':') ? strchr (element, ':') + 1 : element;

  if (g_str_equal (name, "Pixels") && ++ome->images == 1)
    read_pixels (ome, names, values);
  else if (g_str_equal (name, "Channel") && ome->images == 1)
    ome->notes->counts[INK_PAGES_CHANNELS] =
        MAX (1, ome->samples / count_of (number_of (attribute (names, values, "SamplesPerPixel", 0))));
}

/* All that counts comes early, so a fault further on does no harm. */
static void
read_ome (InkTiffNotes *notes, const char *description)
{
  static const GMarkupParser      parser  = { start_element };
  Ome                             ome     = { notes };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &ome, NULL);
  g_autofree char                *text    = g_utf8_make_valid (description, -1);

  g_markup_parse_context_parse (context, text, -1, NULL);
  set_strides (notes, ome.order);
}

InkTiffNotes
ink_tiff_notes_read (const char *description, const float resolution[2])
{
  InkTiffNotes notes = { .counts = { 1, 1, 1 }, .strides = { 1, 1, 1 } };

  if (g_str_has_prefix (description, "ImageJ"))
    read_imagej (&notes, description, resolution);
  else if (strstr (description, "OME"))
    read_ome (&notes, description);
  return notes;
}
