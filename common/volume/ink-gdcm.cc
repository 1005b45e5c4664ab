#include "volume/ink-gdcm.h"

#include <gdcmImageHelper.h>
#include <gdcmImageReader.h>
#include <gdcmSequenceOfItems.h>
#include <gdcmTrace.h>
#include <glib/gstdio.h>
#include <gmodule.h>

#include <algorithm>

namespace
{

const gdcm::Tag pixel_data (0x7fe0, 0x0010);

std::string
text_of (const gdcm::DataSet &set, uint16_t group, uint16_t element)
{
  const gdcm::Tag        tag (group, element);
  const gdcm::ByteValue *value = set.FindDataElement (tag) ? set.GetDataElement (tag).GetByteValue () : nullptr;

  return value && value->GetPointer () ? std::string (value->GetPointer (), value->GetLength ()) : "";
}

bool
read_numbers (const std::string &text, double *numbers, int count)
{
  const char *start = text.c_str ();

  for (int i = 0; i < count; i++)
    {
      char *end;

      numbers[i] = g_ascii_strtod (start, &end);
      if (end == start || ! (std::abs (numbers[i]) < 1e9))
        return false;
      start = end + strspn (end, "\\ ");
    }
  return true;
}

int
short_of (const gdcm::DataSet &set, uint16_t group, uint16_t element)
{
  const std::string bytes = text_of (set, group, element);
  uint16_t          value = 0;

  memcpy (&value, bytes.data (), std::min (bytes.size (), sizeof value));
  return value;
}

/* An item of a sequence, counted from 0; empty if there is none. */
gdcm::DataSet
item_of (const gdcm::DataSet &set, uint16_t group, uint16_t element, size_t index)
{
  const gdcm::Tag tag (group, element);

  if (! set.FindDataElement (tag))
    return {};

  const gdcm::SmartPointer<gdcm::SequenceOfItems> items = set.GetDataElement (tag).GetValueAsSQ ();

  return items && index < items->GetNumberOfItems () ? items->GetItem (index + 1).GetNestedDataSet ()
                                                     : gdcm::DataSet ();
}

/* An enhanced file holds a frame's facts in a group of the frame's own, or in one that all frames share. */
std::string
fact_of (const gdcm::DataSet &set, int frame, uint16_t sequence, uint16_t element)
{
  const std::string own =
      text_of (item_of (item_of (set, 0x5200, 0x9230, frame), 0x0020, sequence, 0), 0x0020, element);

  return own.empty () ? text_of (item_of (item_of (set, 0x5200, 0x9229, 0), 0x0020, sequence, 0), 0x0020, element)
                      : own;
}

void
be_quiet ()
{
  gdcm::Trace::WarningOff ();
  gdcm::Trace::ErrorOff ();
}

gboolean
list_frames (const char *path, GArray *frames)
try
  {
    gdcm::Reader  reader;
    InkDicomFrame frame = {};
    double        count = 1, instance = 0, axes[6] = {};

    be_quiet ();
    reader.SetFileName (path);
    if (! reader.ReadUpToTag (pixel_data, { pixel_data }))
      return FALSE;

    const gdcm::DataSet &set = reader.GetFile ().GetDataSet ();

    g_strlcpy (frame.series, text_of (set, 0x0020, 0x000e).c_str (), sizeof frame.series);
    g_strlcpy (frame.description, text_of (set, 0x0008, 0x103e).c_str (), sizeof frame.description);
    frame.instance = read_numbers (text_of (set, 0x0020, 0x0013), &instance, 1) ? (int) instance : 0;
    frame.frames   = read_numbers (text_of (set, 0x0028, 0x0008), &count, 1) ? (int) std::clamp (count, 1.0, 1e5) : 1;
    frame.rows     = short_of (set, 0x0028, 0x0010);
    frame.columns  = short_of (set, 0x0028, 0x0011);
    frame.samples  = short_of (set, 0x0028, 0x0002);
    for (; frame.rows && frame.frame < frame.frames; frame.frame++)
      {
        const std::string place = fact_of (set, frame.frame, 0x9113, 0x0032),
                          turn  = fact_of (set, frame.frame, 0x9116, 0x0037);

        frame.placed =
            read_numbers (place.empty () && frame.frames == 1 ? text_of (set, 0x0020, 0x0032) : place, frame.place, 3);
        if (read_numbers (turn.empty () ? text_of (set, 0x0020, 0x0037) : turn, axes, 6))
          {
            std::copy_n (axes, 3, frame.across);
            std::copy_n (axes + 3, 3, frame.down);
          }
        g_array_append_val (frames, frame);
      }
    return frame.rows > 0;
  }
catch (...)
  {
    return FALSE;
  }

/* GDCM would fill in what is missing. */
bool
is_cut_off (const char *path, const gdcm::Image &image)
{
  gdcm::Reader                reader;
  GStatBuf                    status;
  const gdcm::TransferSyntax &syntax = image.GetTransferSyntax ();

  reader.SetFileName (path);
  return ! syntax.IsEncapsulated () && ! syntax.IsEncoded () && reader.ReadUpToTag (pixel_data, { pixel_data }) &&
         g_stat (path, &status) == 0 &&
         (size_t) status.st_size < reader.GetStreamCurrentPosition () + image.GetBufferLength ();
}

gboolean
read_pixels (const char *path, InkDicomPixels *pixels)
try
  {
    gdcm::ImageReader reader;

    be_quiet ();
    gdcm::ImageHelper::SetForceRescaleInterceptSlope (true);
    reader.SetFileName (path);
    if (! reader.Read () || is_cut_off (path, reader.GetImage ()))
      return FALSE;

    const gdcm::Image                  &image = reader.GetImage ();
    const gdcm::PixelFormat::ScalarType type  = image.GetPixelFormat ().GetScalarType ();
    g_autofree char                    *bytes = static_cast<char *> (g_try_malloc (image.GetBufferLength ()));
    double                              spacing[2];

    if (! bytes || ! image.GetBuffer (bytes))
      return FALSE;
    *pixels = { g_bytes_new_take (g_steal_pointer (&bytes), image.GetBufferLength ()),
                image.GetPixelFormat ().GetBitsAllocated (),
                image.GetPixelFormat ().GetPixelRepresentation () == 1,
                type == gdcm::PixelFormat::FLOAT32 || type == gdcm::PixelFormat::FLOAT64,
                { image.GetSpacing (0), image.GetSpacing (1), image.GetSpacing (2) },
                image.GetSlope (),
                image.GetIntercept () };

    /* GDCM leaves these aside in the kinds of file that need not have them. */
    const gdcm::DataSet &set = reader.GetFile ().GetDataSet ();

    if (read_numbers (text_of (set, 0x0028, 0x0030), spacing, 2))
      {
        std::reverse_copy (spacing, spacing + 2, pixels->spacing);
        if (read_numbers (text_of (set, 0x0018, 0x0088), spacing, 1) ||
            read_numbers (text_of (set, 0x0018, 0x0050), spacing, 1))
          pixels->spacing[2] = spacing[0];
      }
    else if (pixels->spacing[0] == 1 && pixels->spacing[1] == 1)
      pixels->spacing[2] = 1;
    return TRUE;
  }
catch (...)
  {
    return FALSE;
  }

}

extern "C" G_MODULE_EXPORT const InkGdcm ink_gdcm = { list_frames, read_pixels };
