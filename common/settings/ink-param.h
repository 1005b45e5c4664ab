/* Parameter tables: the one place where a setting's name, range and default are written. The procedure's arguments,
 * the dialog, the settings text, presets and the reference are all made from them. */
#pragma once

#include "base/ink-error.h"
#include "base/ink-math.h"

/* The steps from passes to a picture. A parameter names the first that it affects. */
typedef enum
{
  INK_STAGE_SCENE,
  INK_STAGE_ANALYZE,
  INK_STAGE_PLACE,
  INK_STAGE_PEN,
  INK_STAGE_OUTPUT,
} InkStage;

typedef enum
{
  INK_PARAM_DOUBLE,  /* double */
  INK_PARAM_INT,     /* int */
  INK_PARAM_BOOLEAN, /* gboolean */
  INK_PARAM_CHOICE,  /* int, an index into the choices */
  INK_PARAM_COLOR,   /* InkRgb, in steps of 1/255 */
  INK_PARAM_TEXT,    /* char *, never NULL */
} InkParamType;

/* What a text stands for. */
typedef enum
{
  INK_HOLDS_TEXT,
  INK_HOLDS_OBJECTS, /* See ink-object-list.h. The dialog lets the user pick them in the preview. */

  INK_HOLDS_FILE,  /* The path of a file: to write in the output stage, and else to read. No record holds it. */
  INK_HOLDS_BRUSH, /* See ink_mypaint_find(). The dialog shows them as pictures. */
} InkHolds;

typedef struct
{
  const char *nick, *label;
} InkChoice;

typedef struct
{
  const char      *name;
  InkParamType     type;
  gsize            offset;
  const char      *initial; /* As in a settings text. */
  double           legal[2], slider[2];
  const InkChoice *choices; /* Ends with an empty one. */
  InkHolds         holds;
  InkStage         stage;
  gboolean         per_picture; /* Belongs to one picture and not to a look, so presets leave it alone. */
  const char      *section;     /* The dialog's expander, or NULL for a main control. */
  const char      *only_if;     /* "name=value|value": it has no effect otherwise. */
  gboolean         beside;      /* In the dialog, it shares the row of the parameter before it. */
  gboolean         hidden;      /* It has a control of its own, or is asked for before the dialog opens. */
  const char      *label, *help;
} InkParam;

#define INK_DOUBLE(Struct, field) .type = INK_PARAM_DOUBLE, .offset = offsetof (Struct, field)
#define INK_INT(Struct, field) .type = INK_PARAM_INT, .offset = offsetof (Struct, field)
#define INK_BOOLEAN(Struct, field) .type = INK_PARAM_BOOLEAN, .offset = offsetof (Struct, field)
#define INK_COLOR(Struct, field) .type = INK_PARAM_COLOR, .offset = offsetof (Struct, field)
#define INK_TEXT(Struct, field) .type = INK_PARAM_TEXT, .offset = offsetof (Struct, field)
#define INK_CHOICE(Struct, field, list) .type = INK_PARAM_CHOICE, .offset = offsetof (Struct, field), .choices = (list)

/* Reads @text into @value, which keeps its old content on failure. Letter case and the locale do not matter. */
gboolean ink_param_parse (const InkParam *param, const char *text, gpointer value, GError **error);

/* The text that ink_param_parse() reads back to exactly this value. */
char *ink_param_format (const InkParam *param, gconstpointer value);

/* The index of the choice called @nick, or -1 with an error that lists them. @name says what was being chosen. */
int ink_choice_find (const InkChoice *choices, const char *name, const char *nick, GError **error);

/* "a, b, c" */
char *ink_choice_list (const InkChoice *choices);
