/* nifticlib reads the header alone, since it would turn NaN into 0, and pad a cut-off file with zeros. */
#include "sources/volume/ink-nifti.h"

#ifdef HAVE_NIFTI

#include "base/ink-file.h"
#include "base/ink-inflate.h"

#include <nifti2_io.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (nifti_image, nifti_image_free)

static InkVoxelType
type_of (int datatype)
{
  static const int codes[INK_N_VOXEL_TYPES] = { -1,       DT_UINT8,   DT_INT8,    DT_UINT16, DT_INT16, DT_UINT32,
                                                DT_INT32, DT_FLOAT32, DT_FLOAT64, DT_UINT64, DT_INT64 };

  for (int type = 0; type < INK_N_VOXEL_TYPES; type++)
    if (codes[type] == datatype)
      return type;
  return INK_VOXEL_AUTO;
}

typedef union
{
  nifti_1_header one;
  nifti_2_header two;
} Header;

/* nifticlib prints these faults whatever its debug level, and trusts the count of axes in a NIfTI-2 header. */
static gboolean
is_sound (Header header, int version)
{
  int size = 0, swap_size;

  if ((gsize) header.one.sizeof_hdr != (version == 2 ? sizeof header.two : sizeof header.one))
    swap_nifti_header (&header, MAX (version, 1));
  nifti_datatype_sizes (version == 2 ? header.two.datatype : header.one.datatype, &size, &swap_size);

  const gint64 axes = version == 2 ? header.two.dim[0] : header.one.dim[0];

  return size > 0 && axes >= 1 && axes <= 7 && (version == 2 ? header.two.dim[1] : header.one.dim[1]) > 0;
}

static nifti_image *
parse_header (GBytes *bytes)
{
  Header      header = { .two = { 0 } };
  const gsize size   = MIN (g_bytes_get_size (bytes), sizeof header);

  if (size < sizeof header.one)
    return NULL;
  memcpy (&header, g_bytes_get_data (bytes, NULL), size);
  nifti_set_debug_level (0);

  const int version = nifti_header_version ((const char *) &header, size);

  return version < 0 || ! is_sound (header, version) ? NULL
         : version == 2                              ? nifti_convert_n2hdr2nim (header.two, NULL)
                                                     : nifti_convert_n1hdr2nim (header.one, NULL);
}

/* NIfTI's x is the patient's right, and its y the front. The columns of either matrix are whole steps, and those of the
 * sform need not be as long as pixdim says. */
static gboolean
take_matrix (InkVolume *volume, const nifti_dmat44 *matrix)
{
  InkVec3 axes[3];

  for (int axis = 0; axis < 3; axis++)
    axes[axis] = (InkVec3) { -matrix->m[0][axis], -matrix->m[1][axis], matrix->m[2][axis] };
  if (! ink_volume_orient (volume, axes))
    return FALSE;
  for (int axis = 0; axis < 3; axis++)
    ink_volume_set_spacing (volume, axis, ink_vec3_length (axes[axis]));
  volume->origin = (InkVec3) { -matrix->m[0][3], -matrix->m[1][3], matrix->m[2][3] };
  return TRUE;
}

static void
read_geometry (InkVolume *volume, const nifti_image *image)
{
  for (int axis = 0; axis < 3; axis++)
    ink_volume_set_spacing (volume, axis, image->pixdim[axis + 1]);
  volume->anatomical = (image->sform_code > 0 && take_matrix (volume, &image->sto_xyz)) ||
                       (image->qform_code > 0 && take_matrix (volume, &image->qto_xyz));
  volume->placed = volume->anatomical;
  volume->unit   = image->xyz_units == NIFTI_UNITS_METER    ? 1000
                   : image->xyz_units == NIFTI_UNITS_MM     ? 1
                   : image->xyz_units == NIFTI_UNITS_MICRON ? 1e-3
                                                            : 0;
  /* These two spaces are measured in millimeters by definition. */
  if (volume->unit == 0 && (image->sform_code == NIFTI_XFORM_TALAIRACH || image->sform_code == NIFTI_XFORM_MNI_152))
    volume->unit = 1;
  if (image->scl_slope != 0)
    {
      volume->slope     = image->scl_slope;
      volume->intercept = image->scl_inter;
    }
}

/* The other file of a pair. */
static GBytes *
read_image_file (const InkReading *reading, gsize most, GError **error)
{
  g_autofree char *stem = ink_file_stem (reading->path);
  g_autofree char *name = g_strconcat (stem, ".img", NULL);
  g_autofree char *path = ink_reading_find_data (reading, name, error);

  return path ? ink_inflate_file (path, most, error) : NULL;
}

InkVolume *
ink_nifti_read (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes)      start = ink_inflate_file (reading->path, sizeof (nifti_2_header), error);
  g_autoptr (nifti_image) image = start ? parse_header (start) : NULL;

  if (! start)
    return NULL;
  if (! image)
    return ink_refuse (error, _ ("“%s” has no sound NIfTI header. Export or copy it again."), reading->name);
  if (! type_of (image->datatype) || image->ndim < 3 || (image->ndim > 4 && image->nu > 1) ||
      (image->ndim > 5 && image->nv > 1) || (image->ndim > 6 && image->nw > 1))
    return ink_refuse (error,
                       _ ("“%s” is not a volume with one number in each voxel: it is a flat picture, or holds colors, "
                          "vectors or tensors. Save a single component in three dimensions."),
                       reading->name);

  const gboolean        paired = image->nifti_type != NIFTI_FTYPE_NIFTI1_1 && image->nifti_type != NIFTI_FTYPE_NIFTI2_1;
  g_autoptr (InkVolume) volume = ink_volume_new (reading->name, (gint64[]) { image->nx, image->ny, image->nz },
                                                 image->ndim > 3 ? image->nt : 1, type_of (image->datatype), error);

  if (! volume)
    return NULL;

  /* In a single file, the voxels never start within the four bytes after the header, but nifticlib lets them. With room
   * for one byte more, unpacking goes on to the checksum. */
  const gint64 offset =
      paired ? image->iname_offset : MAX (image->iname_offset, image->nifti_type == NIFTI_FTYPE_NIFTI2_1 ? 544 : 352);
  const gsize        most = offset < 0 ? INK_MOST_UNPACKED : ink_volume_length (volume) + offset + 1;
  g_autoptr (GBytes) data =
      paired ? read_image_file (reading, most, error) : ink_inflate_file (reading->path, most, error);

  if (! data || ! ink_volume_take (volume, reading->name, data, offset,
                                   (image->byteorder == nifti_short_order ()) == (G_BYTE_ORDER == G_BIG_ENDIAN), error))
    return NULL;
  read_geometry (volume, image);
  return g_steal_pointer (&volume);
}

#else

InkVolume *
ink_nifti_read (const InkReading *reading, GError **error)
{
  ink_fail_without (error, reading->path, "nifticlib");
  return NULL;
}

#endif
