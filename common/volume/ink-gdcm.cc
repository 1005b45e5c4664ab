#include "volume/ink-gdcm.h"

#include <gdcmImageHelper.h>
#include <gdcmImageReader.h>
#include <gdcmSequenceOfItems.h>
#include <gmodule.h>

#include <algorithm>
#include <string_view>
#include <vector>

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

using Items = gdcm::SmartPointer<gdcm::SequenceOfItems>;

/* GDCM may parse the whole sequence anew at each call. */
Items
items_of (const gdcm::DataSet &set, uint16_t group, uint16_t element)
{
  const gdcm::Tag tag (group, element);

  return set.FindDataElement (tag) ? set.GetDataElement (tag).GetValueAsSQ () : Items ();
}

/* Counted from 0; empty if there is none. */
gdcm::DataSet
item_of (const Items &items, size_t index)
{
  return items && index < items->GetNumberOfItems () ? items->GetItem (index + 1).GetNestedDataSet ()
                                                     : gdcm::DataSet ();
}

/* An enhanced file holds a frame's facts in a group of the frame's own, or in one that all frames share. */
std::string
fact_of (const gdcm::DataSet &own, const gdcm::DataSet &shared, uint16_t sequence, uint16_t element)
{
  const std::string fact = text_of (item_of (items_of (own, 0x0020, sequence), 0), 0x0020, element);

  return fact.empty () ? text_of (item_of (items_of (shared, 0x0020, sequence), 0), 0x0020, element) : fact;
}

GBytes *
list_frames (const char *path, gconstpointer)
try
  {
    gdcm::Reader  reader;
    InkDicomFrame frame = {};
    double        count = 1, instance = 0, axes[6] = {};

    reader.SetFileName (path);
    if (! reader.ReadUpToTag (pixel_data, { pixel_data }))
      return nullptr;

    const gdcm::DataSet &set = reader.GetFile ().GetDataSet (), shared = item_of (items_of (set, 0x5200, 0x9229), 0);
    const Items          groups = items_of (set, 0x5200, 0x9230);
    std::vector<InkDicomFrame> frames;

    g_strlcpy (frame.series, text_of (set, 0x0020, 0x000e).c_str (), sizeof frame.series);
    g_strlcpy (frame.description, text_of (set, 0x0008, 0x103e).c_str (), sizeof frame.description);
    frame.instance = read_numbers (text_of (set, 0x0020, 0x0013), &instance, 1) ? (int) instance : 0;
    frame.frames   = read_numbers (text_of (set, 0x0028, 0x0008), &count, 1) ? (int) std::clamp (count, 1.0, 1e5) : 1;
    frame.rows     = short_of (set, 0x0028, 0x0010);
    frame.columns  = short_of (set, 0x0028, 0x0011);
    frame.samples  = short_of (set, 0x0028, 0x0002);
    frame.bits     = short_of (set, 0x0028, 0x0100);
    for (; frame.rows && frame.frame < frame.frames; frame.frame++)
      {
        const gdcm::DataSet own   = item_of (groups, frame.frame);
        const std::string   place = fact_of (own, shared, 0x9113, 0x0032), turn = fact_of (own, shared, 0x9116, 0x0037);

        frame.placed =
            read_numbers (place.empty () && frame.frames == 1 ? text_of (set, 0x0020, 0x0032) : place, frame.place, 3);
        if (read_numbers (turn.empty () ? text_of (set, 0x0020, 0x0037) : turn, axes, 6))
          {
            std::copy_n (axes, 3, frame.across);
            std::copy_n (axes + 3, 3, frame.down);
          }
        frames.push_back (frame);
      }
    return frames.empty () ? nullptr : g_bytes_new (frames.data (), frames.size () * sizeof frame);
  }
catch (...)
  {
    return nullptr;
  }

/* GDCM would fill in what is missing. Packed pictures have no length, but a mark at their end. */
bool
is_cut_off (const char *path, const gdcm::Image &image)
{
  const gdcm::TransferSyntax &syntax = image.GetTransferSyntax ();
  gdcm::Reader                reader;

  reader.SetFileName (path);
  if (syntax.IsEncoded () || ! reader.ReadUpToTag (pixel_data, { pixel_data }))
    return false;

  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, nullptr);

  if (! file)
    return true;

  const std::string_view all (g_mapped_file_get_contents (file), g_mapped_file_get_length (file));
  const std::string_view rest = all.substr (std::min (reader.GetStreamCurrentPosition (), all.size ()));

  return image.GetDataElement ().GetSequenceOfFragments ()
             ? rest.rfind ("\xfe\xff\xdd\xe0") == rest.npos
             : ! syntax.IsEncapsulated () && rest.size () < image.GetBufferLength ();
}

GBytes *
read_pixels (const char *path, gconstpointer)
try
  {
    gdcm::ImageReader reader;

    gdcm::ImageHelper::SetForceRescaleInterceptSlope (true);
    reader.SetFileName (path);
    if (! reader.Read () || is_cut_off (path, reader.GetImage ()))
      return nullptr;

    const gdcm::Image                  &image  = reader.GetImage ();
    const gdcm::PixelFormat::ScalarType type   = image.GetPixelFormat ().GetScalarType ();
    const size_t                        size   = sizeof (InkDicomPixels) + image.GetBufferLength ();
    g_autofree InkDicomPixels          *pixels = static_cast<InkDicomPixels *> (g_try_malloc (size));
    double                              spacing[2];

    if (! pixels || ! image.GetBuffer (reinterpret_cast<char *> (pixels + 1)))
      return nullptr;
    *pixels = { image.GetPixelFormat ().GetBitsAllocated (),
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
    return g_bytes_new_take (g_steal_pointer (&pixels), size);
  }
catch (...)
  {
    return nullptr;
  }

}

extern "C" G_MODULE_EXPORT const InkGdcm ink_gdcm = { list_frames, read_pixels };
