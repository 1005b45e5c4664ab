#include "sources/passes/ink-channels.h"

typedef enum
{
  FAMILY_COLOR,
  FAMILY_VECTOR,
  FAMILY_UV,
  FAMILY_ALONE,
  FAMILY_ALPHA,
} Family;

typedef struct
{
  char       *prefix, *view;
  const char *component;
  Family      family;
  int         slot;
  gboolean    taken;
} Channel;

static void
classify (Channel *channel)
{
  static const struct
  {
    const char *name;
    Family      family;
    int         slot;
  } components[] = {
    { "r", FAMILY_COLOR, 0 },     { "g", FAMILY_COLOR, 1 },     { "b", FAMILY_COLOR, 2 },  { "red", FAMILY_COLOR, 0 },
    { "green", FAMILY_COLOR, 1 }, { "blue", FAMILY_COLOR, 2 },  { "x", FAMILY_VECTOR, 0 }, { "y", FAMILY_VECTOR, 1 },
    { "z", FAMILY_VECTOR, 2 },    { "w", FAMILY_VECTOR, 3 },    { "u", FAMILY_UV, 0 },     { "v", FAMILY_UV, 1 },
    { "a", FAMILY_ALPHA, 3 },     { "alpha", FAMILY_ALPHA, 3 },
  };

  channel->family = FAMILY_ALONE;
  for (gsize i = 0; i < G_N_ELEMENTS (components); i++)
    if (g_ascii_strcasecmp (components[i].name, channel->component) == 0)
      {
        channel->family = components[i].family;
        channel->slot   = components[i].slot;
      }
}

/* A name is "layer.pass.view.component", of which only the component need be there. */
static Channel
parse (const char *name, const char *const *views)
{
  const char *dot = strrchr (name, '.');
  Channel channel = { g_strndup (name, dot ? dot - name : 0), g_strdup (*views ? *views : ""), dot ? dot + 1 : name };
  char   *last    = strrchr (channel.prefix, '.');

  if (g_strv_contains (views, last ? last + 1 : channel.prefix))
    {
      g_set_str (&channel.view, last ? last + 1 : channel.prefix);
      *(last ? last : channel.prefix) = '\0';
    }
  classify (&channel);
  return channel;
}

static gboolean
are_kin (const Channel *a, const Channel *b)
{
  return g_str_equal (a->prefix, b->prefix) && g_str_equal (a->view, b->view);
}

/* Takes the first channel's family from those with its prefix, and their alpha if no earlier family has. */
static InkChannelGroup
take_family (Channel *channels, int count, int first, GString *letters)
{
  const Family family   = channels[first].family;
  int          slots[4] = { -1, -1, -1, -1 }, members = 0, alpha = -1;

  for (int i = first; i < count; i++)
    if (i == first || (family < FAMILY_ALONE && ! channels[i].taken && channels[i].family == family &&
                       are_kin (&channels[i], &channels[first]) && slots[channels[i].slot] < 0))
      {
        slots[channels[i].slot] = i;
        channels[i].taken       = TRUE;
        members++;
      }
  for (int slot = 0; slot < 4; slot++)
    if (slots[slot] >= 0)
      g_string_append (letters, channels[slots[slot]].component);
  for (int i = 0; i < count && family < FAMILY_ALONE && slots[3] < 0 && alpha < 0; i++)
    if (! channels[i].taken && channels[i].family == FAMILY_ALPHA && are_kin (&channels[i], &channels[first]))
      channels[alpha = i].taken = TRUE;

  if (members == 1)
    return (InkChannelGroup) { .count = 1 + (alpha >= 0), .channels = { first, alpha }, .has_alpha = alpha >= 0 };
  /* Blender's UV pass has its coverage where other programs expect blue. */
  if (family == FAMILY_UV)
    return (InkChannelGroup) { .count = 3, .channels = { slots[0], slots[1], alpha } };
  return (InkChannelGroup) { .count     = 3 + (MAX (alpha, slots[3]) >= 0),
                             .channels  = { slots[0], slots[1], slots[2], MAX (alpha, slots[3]) },
                             .has_alpha = alpha >= 0 };
}

static void
name_group (InkChannelGroup *group, const Channel *channel, const char *letters, gboolean shares_prefix,
            const char *part)
{
  const gboolean is_picture = channel->family == FAMILY_COLOR || (! shares_prefix && g_str_equal (letters, "Y"));
  const gboolean by_letters =
      ! is_picture && (shares_prefix || (! *channel->prefix && (! part || channel->family == FAMILY_ALONE)));
  const char *path = *channel->prefix || ! part || by_letters ? channel->prefix : part, *dot = strrchr (path, '.');

  group->name =
      by_letters ? g_strjoin (*path ? "." : "", dot ? dot + 1 : path, letters, NULL) : g_strdup (dot ? dot + 1 : path);
  group->layer = g_strndup (path, dot ? dot - path : 0);
  group->view  = g_strdup (channel->view);
}

static void
clear_group (gpointer data)
{
  InkChannelGroup *group = data;

  g_free (group->name);
  g_free (group->layer);
  g_free (group->view);
}

GArray *
ink_channels_group (const char *const *names, const char *const *views, const char *part)
{
  const int           count    = g_strv_length ((char **) names);
  g_autofree Channel *channels = g_new0 (Channel, count + 1);
  GArray             *groups   = g_array_new (FALSE, FALSE, sizeof (InkChannelGroup));

  g_array_set_clear_func (groups, clear_group);
  for (int i = 0; i < count; i++)
    channels[i] = parse (names[i], views);
  for (Family family = FAMILY_COLOR; family <= FAMILY_ALPHA; family++)
    for (int first = 0; first < count; first++)
      {
        if (channels[first].taken || channels[first].family != family)
          continue;

        g_autoptr (GString) letters = g_string_new (NULL);
        InkChannelGroup     group   = take_family (channels, count, first, letters);
        int                 kin     = 0;

        for (int i = 0; i < count; i++)
          kin += are_kin (&channels[i], &channels[first]);
        for (int k = 0; k < group.count; k++)
          kin -= group.channels[k] >= 0;
        name_group (&group, &channels[first], letters->str, kin > 0, part);
        g_array_append_val (groups, group);
      }
  for (int i = 0; i < count; i++)
    {
      g_free (channels[i].prefix);
      g_free (channels[i].view);
    }
  return groups;
}
