#include "sources/passes/ink-icc.h"

#include "base/ink-srgb.h"

#include <lcms2.h>

/* A profile that changes no value by more is not worth applying. */
#define NEGLIGIBLE 2e-3f

/* To linear sRGB. */
typedef struct
{
  cmsHTRANSFORM transform;
  int           colors; /* That it takes. */
} Conversion;

static void
clear_conversion (Conversion *conversion)
{
  g_clear_pointer (&conversion->transform, cmsDeleteTransform);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Conversion, clear_conversion)

static cmsHPROFILE
make_profile (const InkPrimaries *primaries, double gamma)
{
  const float (*xy)[2] = primaries->xy;
  cmsToneCurve *curve  = cmsBuildGamma (NULL, gamma);
  cmsHPROFILE   made   = cmsCreateRGBProfile (
      &(cmsCIExyY) { xy[3][0], xy[3][1], 1 },
      &(cmsCIExyYTRIPLE) { { xy[0][0], xy[0][1], 1 }, { xy[1][0], xy[1][1], 1 }, { xy[2][0], xy[2][1], 1 } },
      (cmsToneCurve *[]) { curve, curve, curve });

  cmsFreeToneCurve (curve);
  return made;
}

GBytes *
ink_icc_new (const InkPrimaries *primaries, double gamma)
{
  cmsHPROFILE     profile = make_profile (primaries, gamma);
  cmsUInt32Number size    = 0;

  if (! profile)
    return NULL;
  cmsSaveProfileToMem (profile, NULL, &size);

  void *data = g_malloc0 (size);

  cmsSaveProfileToMem (profile, data, &size);
  cmsCloseProfile (profile);
  return g_bytes_new_take (data, size);
}

static Conversion
conversion_of (GBytes *profile)
{
  cmsHPROFILE from =
      profile ? cmsOpenProfileFromMem (g_bytes_get_data (profile, NULL), g_bytes_get_size (profile)) : NULL;

  if (! from)
    return (Conversion) { NULL };

  const InkPrimaries srgb = ink_primaries_called ("sRGB");
  const gboolean     gray = cmsGetColorSpace (from) == cmsSigGrayData;
  cmsHPROFILE        to   = make_profile (&srgb, 1);
  const Conversion   made = { cmsCreateTransform (from, gray ? TYPE_GRAY_FLT : TYPE_RGB_FLT, to, TYPE_RGB_FLT,
                                                  INTENT_RELATIVE_COLORIMETRIC, 0),
                            gray ? 1 : 3 };

  cmsCloseProfile (from);
  cmsCloseProfile (to);
  return made;
}

/* Whether it takes grays, and if @all is set colors too, where sRGB's curve would, or if @linear is set no curve. */
static gboolean
acts_like_srgb (const Conversion *conversion, gboolean linear, gboolean all)
{
  static const float probes[][3] = {
    { 0.08f, 0.08f, 0.08f }, { 0.5f, 0.5f, 0.5f }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
  };
  gboolean alike = conversion->transform != NULL;

  for (gsize i = 0; alike && i < (all && conversion->colors == 3 ? G_N_ELEMENTS (probes) : 2); i++)
    {
      float light[3];

      cmsDoTransform (conversion->transform, probes[i], light, 1);
      for (int c = 0; c < 3; c++)
        alike &= fabsf (light[c] - (linear ? probes[i][c] : ink_srgb_decode (probes[i][c]))) < NEGLIGIBLE;
    }
  return alike;
}

gboolean
ink_icc_is_linear (GBytes *profile)
{
  g_auto (Conversion) conversion = conversion_of (profile);

  return acts_like_srgb (&conversion, TRUE, FALSE);
}

InkPlane *
ink_icc_convert (GBytes *profile, const InkPlane *plane, const InkJob *job)
{
  g_auto (Conversion) conversion = conversion_of (profile);
  const int           step       = plane->channels > 2;

  if (! conversion.transform || (step && conversion.colors == 1) || acts_like_srgb (&conversion, FALSE, TRUE) ||
      acts_like_srgb (&conversion, TRUE, TRUE))
    return NULL;

  InkPlane *converted = ink_plane_new (plane->width, plane->height, 4);

  INK_PARALLEL_FOR (job, y, plane->height)
    {
      g_autofree float *given = g_new0 (float, 6 * (gsize) plane->width);
      float            *light = given + 3 * (gsize) plane->width;

      for (int x = 0; x < plane->width; x++)
        for (int c = 0; c < conversion.colors; c++)
          given[x * conversion.colors + c] = ink_plane_at (plane, x, y)[c * step];
      cmsDoTransform (conversion.transform, given, light, plane->width);
      for (int x = 0; x < plane->width; x++, light += 3)
        *(InkFour *) ink_plane_at (converted, x, y) =
            (InkFour) { light[0], light[1], light[2],
                        plane->channels % 2 ? 1 : ink_plane_at (plane, x, y)[plane->channels - 1] };
    }
  return converted;
}
