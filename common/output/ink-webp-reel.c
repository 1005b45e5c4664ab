#include "output/ink-reel.h"

#include "base/ink-error.h"
#include "output/ink-deliver.h"

#include <webp/encode.h>
#include <webp/mux.h>

#define QUALITY 90

typedef struct
{
  InkReel          reel;
  WebPAnimEncoder *encoder; /* Once it has a frame. */
  int              milliseconds;
} Reel;

static gboolean
add (InkReel *base, G_GNUC_UNUSED int frame, const InkPicture *picture, GError **error)
{
  Reel       *reel = (Reel *) base;
  WebPConfig  config;
  WebPPicture own;

  if (MAX (picture->width, picture->height) > WEBP_MAX_DIMENSION)
    return ink_fail (error, INK_ERROR_LIMIT,
                     _ ("WebP holds at most %d pixels on a side. Choose PNG, or a smaller size."), WEBP_MAX_DIMENSION);
  if (! reel->encoder)
    reel->encoder = WebPAnimEncoderNew (picture->width, picture->height, NULL);

  gboolean sound = WebPPictureInit (&own) && WebPConfigPreset (&config, WEBP_PRESET_DRAWING, QUALITY);

  own.use_argb = TRUE;
  own.width    = picture->width;
  own.height   = picture->height;
  sound        = sound && reel->encoder && WebPPictureImportRGBA (&own, picture->pixels, 4 * picture->width) &&
          WebPAnimEncoderAdd (reel->encoder, &own, reel->milliseconds, &config);
  WebPPictureFree (&own);
  reel->milliseconds += sound ? 1000 / INK_FRAMES_A_SECOND : 0;
  return sound || ink_deliver_fail ("WebP", _ ("its pixels cannot be packed"), error);
}

static GBytes *
take (InkReel *base, const char *path, GError **error)
{
  Reel          *reel = (Reel *) base;
  WebPData       data = { NULL };
  const gboolean made = path && WebPAnimEncoderAdd (reel->encoder, NULL, reel->milliseconds, NULL) &&
                        WebPAnimEncoderAssemble (reel->encoder, &data);

  if (path && ! made)
    ink_deliver_fail (path, _ ("its pixels cannot be packed"), error);
  g_clear_pointer (&reel->encoder, WebPAnimEncoderDelete);
  reel->milliseconds = 0;
  return made ? g_bytes_new_with_free_func (data.bytes, data.size, WebPFree, (gpointer) data.bytes) : NULL;
}

InkReel *
ink_reel_new_webp (void)
{
  return g_memdup2 (&(Reel) { { add, take } }, sizeof (Reel));
}
