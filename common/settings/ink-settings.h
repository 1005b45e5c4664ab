/* A value for every parameter of a style, and the settings text: "jitter=0.8 fill=none ids='3, 5'". */
#pragma once

#include "settings/ink-param.h"

/* A table of parameters, ending with an empty one, whose struct lies at @offset in the style's own. */
typedef struct
{
  const InkParam *params;
  gsize           offset;
} InkParamTable;

typedef struct
{
  const char *name, *label;
  const char *settings; /* What differs from the defaults. */
} InkPreset;

typedef struct
{
  const char          *name;
  gsize                size;     /* Of the struct that holds the values. */
  const InkParamTable *tables;   /* Ends with an empty one. */
  const char          *defaults; /* A settings text for shared parameters whose default differs here, or NULL. */
  const InkPreset     *presets;  /* Ends with an empty one. */
  gconstpointer fixed; /* The values to start from, for those that no table offers to the user; or NULL for zeros. */
} InkSchema;

typedef struct
{
  const InkParam *param;
  gpointer        value;
} InkSetting;

typedef struct
{
  const InkSchema *schema;
  gpointer         values; /* The style's struct. */
  InkSetting      *items;
  int              count;
} InkSettings;

/* Holds the defaults. */
InkSettings *ink_settings_new (const InkSchema *schema);
InkSettings *ink_settings_copy (const InkSettings *settings);
void         ink_settings_free (InkSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSettings, ink_settings_free)

/* The setting called @name, or NULL with an error that lists the names. */
const InkSetting *ink_settings_find (const InkSettings *settings, const char *name, GError **error);
gboolean          ink_settings_set (InkSettings *settings, const char *name, const char *text, GError **error);

/* The words of a text, which may be NULL, without their quotes. Fails unless each holds an equals sign. */
GStrv ink_settings_split (const char *text, GError **error);

/* Applies a settings text, which may be NULL. On failure, the pairs before the wrong one have been applied. */
gboolean ink_settings_parse (InkSettings *settings, const char *text, GError **error);

/* The settings text of all that affects @stage or an earlier one. Equal texts mean equal results. */
char *ink_settings_to_text (const InkSettings *settings, InkStage stage);

/* The settings text of what differs from @before. */
char *ink_settings_changes (const InkSettings *settings, const InkSettings *before);

/* Sets all that a preset may hold back to the defaults. */
void ink_settings_reset_look (InkSettings *settings);
/* Sets back what was said about one picture's passes or view, and does not hold for the next. */
void ink_settings_forget_picture (InkSettings *settings);

/* Whether the two agree in all that a preset may hold. */
gboolean ink_settings_same_look (const InkSettings *a, const InkSettings *b);

/* Whether @param has an effect, given the other settings. */
gboolean ink_settings_applies (const InkSettings *settings, const InkParam *param);

char    *ink_setting_format (const InkSetting *setting);
gboolean ink_setting_equal (const InkSetting *a, const InkSetting *b);
void     ink_setting_assign (const InkSetting *to, const InkSetting *from);
/* Appends "name=value" to a settings text, quoted where needed. */
void ink_setting_append (const InkSetting *setting, GString *text);
