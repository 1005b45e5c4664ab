/* What a user can say about a volume's file, above all how voxels lie in one that has no header. Zeros stand for "find
 * out". */
#pragma once

#include "settings/ink-settings.h"
#include "sources/volume/ink-volume.h"

/* In the order of its choices. */
typedef enum
{
  INK_ORDER_AUTO,
  INK_ORDER_LITTLE,
  INK_ORDER_BIG,
} InkByteOrder;

/* Lets the user choose among @labels. Returns the choice, counted from 1, or 0 for none. */
typedef int (*InkAskSeries) (const char *const *labels, gpointer data);

typedef struct
{
  int    size[3], offset;
  int    type;       /* InkVoxelType */
  int    order;      /* InkByteOrder */
  double spacing[3]; /* These override a header too. */
  int    series;     /* Of several that a folder or a file holds, counted from 1. */

  /* These are no settings. */
  gboolean     as_stored; /* Leaves padding and inverted values as they are. */
  InkAskSeries ask;       /* If there are several and none is chosen; or NULL. */
  gpointer     ask_data;
} InkLayout;

extern const InkParam ink_layout_params[];

/* The settings of plug-in-inkpass-volume-info, which are a layout alone. */
extern const InkSchema ink_layout_schema;

static inline gboolean
ink_layout_has_size (const InkLayout *layout)
{
  return layout->size[0] && layout->size[1] && layout->size[2];
}

static inline gboolean
ink_layout_has_spacing (const InkLayout *layout)
{
  return layout->spacing[0] > 0 || layout->spacing[1] > 0 || layout->spacing[2] > 0;
}

/* Fills in what is open from a name such as "engine_256x256x128_uint8.raw". */
void ink_layout_read_name (InkLayout *layout, const char *path);

/* The type that a word such as "uint16", "UCHAR" or "float" stands for, or INK_VOXEL_AUTO. */
InkVoxelType ink_layout_type_called (const char *word);

/* The settings text that gives @layout. */
char *ink_layout_to_text (const InkLayout *layout);
