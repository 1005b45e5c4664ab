/* How much memory is left, in made-up copies of /proc and /sys. */
#include "base/ink-room.h"
#include "support/ink-ramp.h"

/* Returns the root. */
static const char *
machine_with (const char *memberships)
{
  put_text ("proc/self/cgroup", memberships);
  return folder_of (folder_of (put_text ("proc/meminfo", "MemTotal: 90 kB\nMemAvailable:    8 kB\nSwapFree: 2 kB\n")));
}

TEST ("any-control-group-above-sets-a-limit")
{
  const char *root = machine_with ("0::/jobs/7\n");

  put_text ("sys/fs/cgroup/jobs/7/memory.max", "max\n");
  g_assert_cmpuint (ink_room_left (root), ==, 10240);
  put_text ("sys/fs/cgroup/jobs/memory.max", "5000\n");
  put_text ("sys/fs/cgroup/jobs/memory.current", "3000\n");
  put_text ("sys/fs/cgroup/jobs/memory.stat", "anon 2300\ninactive_file 500\nactive_file 200\n");
  g_assert_cmpuint (ink_room_left (root), ==, 5000 - 2300);
}

/* A container sees its own group as the top one. */
TEST ("so-does-a-container-of-the-older-kind")
{
  const char *root = machine_with ("5:cpu,cpuacct:/docker/ab\n4:memory:/docker/ab\n");

  put_text ("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  put_text ("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
  g_assert_cmpuint (ink_room_left (root), ==, 3000);
}
