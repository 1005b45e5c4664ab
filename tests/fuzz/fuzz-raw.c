/* A file's name, a settings text with what is known of its layout, and after these two lines its content. */
#include "ink-fuzz.h"

#include <glib/gstdio.h>

#include "sources/volume/ink-raw-guess.h"
#include "sources/volume/ink-raw.h"

static void
check_file (const char *path, const InkLayout *known)
{
  g_autoptr (GError)    error  = NULL;
  g_autoptr (InkVolume) volume = ink_raw_read (&(InkReading) { path, "scan", known, NULL, &fuzz_job }, &error);

  fuzz_check_outcome (volume != NULL, error);
  if (volume)
    fuzz_check_volume (volume);
  for (int axis = 0; volume && axis < 3; axis++)
    g_assert_true (! known->size[axis] || known->size[axis] == volume->size[axis]);
}

/* Each guess agrees with what is known, and can be typed in as it is shown. */
static void
check_guesses (GBytes *bytes, const InkLayout *known)
{
  g_autoptr (GArray) guesses = ink_raw_guess (bytes, known, &fuzz_job);

  for (guint i = 0; i < guesses->len; i++)
    {
      const InkGuess         *guess = &g_array_index (guesses, InkGuess, i);
      g_autofree char        *text  = ink_layout_to_text (&guess->layout);
      g_autoptr (InkSettings) typed = ink_settings_new (&ink_layout_schema);

      g_assert_true (ink_settings_parse (typed, text, NULL));
      g_assert_true (guess->cost >= 0 && (i == 0 || guess->cost >= guess[-1].cost));
      g_assert_true (guess->layout.type && (! known->type || known->type == guess->layout.type));
    }
  if (ink_raw_guess_is_clear (guesses, bytes, known))
    {
      g_autoptr (InkVolume) volume =
          ink_raw_lay_out ("scan", bytes, &g_array_index (guesses, InkGuess, 0).layout, NULL);

      g_assert_nonnull (volume);
      fuzz_check_volume (volume);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char        *name  = fuzz_take_line (&data, &size);
  g_autofree char        *text  = fuzz_take_line (&data, &size);
  g_autofree char        *path  = fuzz_write_file (name, data, size);
  g_autoptr (InkSettings) known = ink_settings_new (&ink_layout_schema);
  g_autoptr (GBytes)      bytes = g_bytes_new (data, size);

  ink_settings_parse (known, text, NULL);

  /* Without a usable name the content stays in memory, whose end the sanitizer guards. */
  if (path)
    {
      check_file (path, known->values);
      g_remove (path);
    }
  else if (size > 0)
    check_guesses (bytes, known->values);
  return 0;
}
