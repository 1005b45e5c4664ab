#include "base/ink-room.h"

#define NO_LIMIT G_MAXUINT64

/* The names in each version of Linux's control groups. */
static const struct
{
  const char *line, *mount, *limit, *usage, *caches[2];
} versions[] = {
  { "^0::(/.*)$", "/sys/fs/cgroup", "memory.max", "memory.current", { "\nactive_file ", "\ninactive_file " } },
  { "^\\d+:(?:[^:]*,)?memory(?:,[^:]*)?:(/.*)$",
    "/sys/fs/cgroup/memory",
    "memory.limit_in_bytes",
    "memory.usage_in_bytes",
    { "\ntotal_active_file ", "\ntotal_inactive_file " } },
};

/* Empty if there is no such file. */
static char *
read_report (const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat (folder, "/", name, NULL);
  char            *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

/* The number after @key. */
static guint64
number_in (const char *report, const char *key, guint64 otherwise)
{
  const char *found = strstr (report, key), *start = found ? found + strlen (key) : "";

  start += strspn (start, " \t");
  return g_ascii_isdigit (*start) ? g_ascii_strtoull (start, NULL, 10) : otherwise;
}

/* Files that are merely cached count as used, but make way. */
static guint64
room_in_group (const char *folder, gsize version)
{
  g_autofree char *limit_text = read_report (folder, versions[version].limit);
  const guint64    limit      = number_in (limit_text, "", NO_LIMIT);

  if (limit == NO_LIMIT)
    return NO_LIMIT;

  g_autofree char *usage_text = read_report (folder, versions[version].usage),
                  *details    = read_report (folder, "memory.stat");
  guint64 usage               = number_in (usage_text, "", 0);

  for (int i = 0; i < 2; i++)
    usage -= MIN (usage, number_in (details, versions[version].caches[i], 0));
  return limit - MIN (limit, usage);
}

/* Every group above its own limits a process too. In a container, only the upper ones are to be seen. */
static guint64
room_in_groups (const char *root, const char *memberships, gsize version)
{
  g_auto (GStrv) parts = g_regex_split_simple (versions[version].line, memberships, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
  guint64        room  = NO_LIMIT;
  char          *group = g_strv_length (parts) > 1 ? parts[1] : NULL;

  for (char *end = group ? group + strlen (group) : NULL; end; end = strrchr (group, '/'))
    {
      *end = '\0';

      g_autofree char *folder = g_strconcat (root, versions[version].mount, group, NULL);
      const guint64    own    = room_in_group (folder, version);

      room = MIN (room, own);
    }
  return room;
}

guint64
ink_room_left (const char *root)
{
  g_autofree char *machine = read_report (root, "proc/meminfo"), *memberships = read_report (root, "proc/self/cgroup");
  const guint64    available = number_in (machine, "MemAvailable:", NO_LIMIT);
  guint64          room = available == NO_LIMIT ? NO_LIMIT : 1024 * (available + number_in (machine, "SwapFree:", 0));

  for (gsize version = 0; version < G_N_ELEMENTS (versions); version++)
    {
      const guint64 grouped = room_in_groups (root, memberships, version);

      room = MIN (room, grouped);
    }
  return room;
}
