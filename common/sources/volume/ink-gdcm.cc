#include "sources/volume/ink-gdcm.h"

#include <gdcmCSAHeader.h>
#include <gdcmImageHelper.h>
#include <gdcmImageReader.h>
#include <gdcmSequenceOfItems.h>
#include <gmodule.h>

#include <algorithm>
#include <cmath>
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
short_in (const std::string &bytes, size_t index)
{
  uint16_t value = 0;

  if (bytes.size () >= sizeof value * (index + 1))
    memcpy (&value, bytes.data () + sizeof value * index, sizeof value);
  return value;
}

int
short_of (const gdcm::DataSet &set, uint16_t group, uint16_t element)
{
  return short_in (text_of (set, group, element), 0);
}

double
number_in (const std::string &text, double otherwise)
{
  double number;

  return read_numbers (text, &number, 1) ? number : otherwise;
}

bool
holds (const std::string &text, const char *word)
{
  return text.find (word) != text.npos;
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

/* Where a frame's facts are. An enhanced file has them in a group of the frame's own, or in one that all frames share.
 */
struct Facts
{
  const gdcm::DataSet &file, &shared, own;

  std::string
  in_group (uint16_t group, uint16_t sequence, uint16_t element) const
  {
    const auto look = [=] (const gdcm::DataSet &set) {
      return text_of (item_of (items_of (set, group, sequence), 0), group, element);
    };
    const std::string fact = look (own);

    return fact.empty () ? look (shared) : fact;
  }

  std::string
  anywhere (uint16_t group, uint16_t sequence, uint16_t element) const
  {
    const std::string fact = in_group (group, sequence, element);

    return fact.empty () ? text_of (file, group, element) : fact;
  }
};

void
step (double *place, const double *way, double distance)
{
  for (int axis = 0; axis < 3; axis++)
    place[axis] += way[axis] * distance;
}

void
find_normal (const InkDicomFrame &frame, double *normal)
{
  for (int axis = 0; axis < 3; axis++)
    normal[axis] = frame.across[(axis + 1) % 3] * frame.down[(axis + 2) % 3] -
                   frame.across[(axis + 2) % 3] * frame.down[(axis + 1) % 3];
}

/* How far each frame of an older kind of file lies from the first, along the normal. None if the file does not say. RT
 * Dose lists that, and nuclear medicine has a signed spacing and each frame's slice. */
std::vector<double>
list_offsets (const gdcm::DataSet &set, int frames)
{
  const std::string   slices  = text_of (set, 0x0054, 0x0080);
  const double        spacing = number_in (text_of (set, 0x0018, 0x0088), 0);
  std::vector<double> offsets (frames);

  if (! read_numbers (text_of (set, 0x3004, 0x000c), offsets.data (), frames))
    for (int i = 0; i < frames; i++)
      offsets[i] = spacing * (slices.size () >= 2 * (size_t) frames ? short_in (slices, i) : i);
  for (int i = frames; i-- > 0;)
    offsets[i] -= offsets[0];
  if (frames > 1 && std::count (offsets.begin (), offsets.end (), 0.0) == frames)
    offsets.clear ();
  return offsets;
}

/* Nuclear medicine has the geometry with its detector. */
void
read_geometry (InkDicomFrame &frame, const Facts &facts, const std::vector<double> &offsets)
{
  const gdcm::DataSet detector = item_of (items_of (facts.file, 0x0054, 0x0022), 0);
  double              axes[6], spacing[2], normal[3];

  if (read_numbers (facts.anywhere (0x0020, 0x9116, 0x0037), axes, 6) ||
      read_numbers (text_of (detector, 0x0020, 0x0037), axes, 6))
    {
      std::copy_n (axes, 3, frame.across);
      std::copy_n (axes + 3, 3, frame.down);
    }
  if (read_numbers (facts.anywhere (0x0028, 0x9110, 0x0030), spacing, 2))
    std::reverse_copy (spacing, spacing + 2, frame.spacing);
  frame.placed = read_numbers (facts.in_group (0x0020, 0x9113, 0x0032), frame.place, 3);
  if (frame.placed || offsets.empty ())
    return;
  frame.placed = read_numbers (text_of (facts.file, 0x0020, 0x0032), frame.place, 3) ||
                 read_numbers (text_of (detector, 0x0020, 0x0032), frame.place, 3) || frame.frames > 1;
  find_normal (frame, normal);
  step (frame.place, normal, offsets[frame.frame]);
}

/* MONOCHROME1 says only how to show the values. Where they have a unit, that says what is dense. */
void
read_values (InkDicomFrame &frame, const Facts &facts)
{
  const std::string unit = facts.anywhere (0x0028, 0x9145, 0x1054), padding = text_of (facts.file, 0x0028, 0x0120);
  const std::string limit = text_of (facts.file, 0x0028, 0x0121);
  const double      dose  = number_in (text_of (facts.file, 0x3004, 0x000e), 0);

  frame.slope     = dose ? dose : number_in (facts.anywhere (0x0028, 0x9145, 0x1053), 0);
  frame.intercept = number_in (facts.anywhere (0x0028, 0x9145, 0x1052), 0);

  const bool has_unit = unit.empty () ? (frame.slope != 0 && frame.slope != 1) || frame.intercept != 0 : unit != "US";

  frame.inverted = holds (text_of (facts.file, 0x0028, 0x0004), "MONOCHROME1") && ! has_unit;
  frame.padded   = padding.size () >= 2;
  for (int end = 0; end < 2; end++)
    {
      const int value = short_in (end && ! limit.empty () ? limit : padding, 0);

      frame.padding[end] = short_of (facts.file, 0x0028, 0x0103) ? (int16_t) value : value;
    }
  std::sort (frame.padding, frame.padding + 2);
}

std::string
siemens_fact (gdcm::CSAHeader &header, const char *name)
{
  const gdcm::ByteValue *value = header.FindCSAElementByName (name) && ! header.GetCSAElementByName (name).IsEmpty ()
                                     ? header.GetCSAElementByName (name).GetByteValue ()
                                     : nullptr;
  std::string            text  = value ? std::string (value->GetPointer (), value->GetLength ()) : "";

  std::replace (text.begin (), text.end (), '\0', ' ');
  return text;
}

/* Siemens lays a volume's slices side by side, and gives the corner that so large a slice would have. Their normal may
 * be the reverse of the usual one. Returns false if the count is missing. */
bool
add_mosaic (std::vector<InkDicomFrame> &frames, InkDicomFrame frame, const gdcm::DataSet &set)
{
  gdcm::CSAHeader         header;
  const gdcm::PrivateTag &tag = gdcm::CSAHeader::GetCSAImageHeaderInfoTag ();
  const bool has_header       = set.FindDataElement (tag) && header.LoadFromDataElement (set.GetDataElement (tag));
  const int  count            = (int) number_in (has_header ? siemens_fact (header, "NumberOfImagesInMosaic") : "",
                                     short_of (set, 0x0019, 0x100a));
  const double spacing = number_in (text_of (set, 0x0018, 0x0088), number_in (text_of (set, 0x0018, 0x0050), 1));
  double       normal[3];

  frame.tiles = count > 0 ? (int) std::ceil (std::sqrt (count)) : 0;
  if (! frame.tiles || frame.tiles > std::min (frame.columns, frame.rows))
    return false;
  if (! has_header || ! read_numbers (siemens_fact (header, "SliceNormalVector"), normal, 3))
    find_normal (frame, normal);
  frame.columns /= frame.tiles;
  frame.rows /= frame.tiles;
  step (frame.place, frame.across, frame.spacing[0] * frame.columns * (frame.tiles - 1) / 2);
  step (frame.place, frame.down, frame.spacing[1] * frame.rows * (frame.tiles - 1) / 2);
  for (; frame.tile < count; frame.tile++)
    {
      frames.push_back (frame);
      step (frame.place, normal, std::abs (spacing));
    }
  return true;
}

InkDicomFrame
describe_file (const gdcm::DataSet &set)
{
  InkDicomFrame frame = {};

  g_strlcpy (frame.series, text_of (set, 0x0020, 0x000e).c_str (), sizeof frame.series);
  g_strlcpy (frame.description, text_of (set, 0x0008, 0x103e).c_str (), sizeof frame.description);
  g_strlcpy (frame.modality, text_of (set, 0x0008, 0x0060).c_str (), sizeof frame.modality);
  frame.number   = (int) number_in (text_of (set, 0x0020, 0x0011), 0);
  frame.instance = (int) number_in (text_of (set, 0x0020, 0x0013), 0);
  frame.frames   = (int) std::clamp (number_in (text_of (set, 0x0028, 0x0008), 1), 1.0, 1e5);
  frame.tiles    = 1;
  frame.rows     = short_of (set, 0x0028, 0x0010);
  frame.columns  = short_of (set, 0x0028, 0x0011);
  frame.samples  = short_of (set, 0x0028, 0x0002);
  frame.bits     = short_of (set, 0x0028, 0x0100);
  frame.is_scout = holds (text_of (set, 0x0008, 0x0008), "LOCALIZER");
  return frame;
}

GBytes *
list_frames (const char *path, GBytes *)
try
  {
    gdcm::Reader reader;

    reader.SetFileName (path);
    if (! reader.ReadUpToTag (pixel_data, { pixel_data }))
      return nullptr;

    const gdcm::DataSet &set = reader.GetFile ().GetDataSet (), shared = item_of (items_of (set, 0x5200, 0x9229), 0);
    const Items          groups        = items_of (set, 0x5200, 0x9230);
    const InkDicomFrame  file          = describe_file (set);
    const std::vector<double>  offsets = list_offsets (set, file.frames);
    std::vector<InkDicomFrame> frames;

    /* Built without its assertions, GDCM takes a header that is cut off for a short one. */
    for (int index = 0; file.rows && file.columns && file.bits && index < file.frames; index++)
      {
        const Facts   facts = { set, shared, item_of (groups, index) };
        InkDicomFrame frame = file;

        frame.frame = index;
        read_geometry (frame, facts, offsets);
        read_values (frame, facts);
        if (! holds (text_of (set, 0x0008, 0x0008), "MOSAIC"))
          frames.push_back (frame);
        else if (! add_mosaic (frames, frame, set))
          {
            frame.tiles = 0;
            frames.push_back (frame);
          }
      }
    return frames.empty () ? nullptr : g_bytes_new (frames.data (), frames.size () * sizeof file);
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
read_pixels (const char *path, GBytes *)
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
