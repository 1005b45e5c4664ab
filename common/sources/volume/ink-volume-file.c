#include "sources/volume/ink-volume-file.h"

#include "base/ink-file.h"
#include "sources/volume/ink-dat.h"
#include "sources/volume/ink-dicom.h"
#include "sources/volume/ink-metaimage.h"
#include "sources/volume/ink-nifti.h"
#include "sources/volume/ink-nrrd.h"
#include "sources/volume/ink-raw.h"
#include "sources/volume/ink-stack.h"

/* A patient's disc may have so many pictures beside its folders, for its viewer. */
#define MOST_LOGOS 8

typedef InkVolume *(*Reader) (const InkReading *reading, GError **error);

static const struct
{
  const char *extensions;
  Reader      read;
} formats[] = {
  { "nrrd,nhdr,vtk", ink_nrrd_read },
  { "mha,mhd", ink_metaimage_read },
  { "nii,nii.gz,hdr,hdr.gz", ink_nifti_read },
};

static Reader
reader_by_name (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (ink_file_has_extension (path, formats[i].extensions))
      return formats[i].read;
  return NULL;
}

/* The header that lies beside a data file, under the same name. */
static char *
find_header (const char *path, InkReads *reads)
{
  g_autofree char *stem   = ink_file_stem (path);
  char            *header = ink_dat_find (path, reads);

  for (const char *const *extension = (const char *const[]) { ".nhdr", ".mhd", ".hdr", NULL }; ! header && *extension;
       extension++)
    {
      g_autofree char *name = g_strconcat (stem, *extension, NULL);

      header = ink_file_find_companion (path, name, reads);
    }
  return header;
}

/* These set @target to the file that is to be read in place of @path, if there is one. */
static Reader
choose_for_file (const char *path, const InkLayout *layout, InkReads *reads, char **target)
{
  if (ink_layout_has_size (layout) && ! ink_file_has_extension (path, INK_VOLUME_EXTENSIONS))
    return ink_raw_read;
  if (reader_by_name (path))
    return reader_by_name (path);
  if (ink_file_has_extension (path, INK_SLICE_EXTENSIONS))
    return ink_stack_read;
  if (ink_dicom_is_file (path))
    return ink_dicom_read;
  *target = find_header (path, reads);
  return ! *target ? ink_raw_read : reader_by_name (*target) ? reader_by_name (*target) : ink_dat_read;
}

static InkVolume *
refuse_several (const InkReading *reading, GError **error)
{
  return ink_refuse (error, _ ("“%s” holds several volumes. Choose the file of one."), reading->name);
}

static char *
any_name (G_GNUC_UNUSED const char *name)
{
  return g_strdup ("");
}

static Reader
choose_for_folder (const char *path, const InkLayout *layout, InkReads *reads, char **target)
{
  g_autoptr (GPtrArray) files   = ink_file_list (path);
  const char           *header  = NULL;
  int                   headers = 0, pictures = 0;

  for (guint i = 0; i < files->len; i++)
    {
      if (ink_dicom_is_file (files->pdata[i]))
        return ink_dicom_read;
      pictures += ink_file_has_extension (files->pdata[i], INK_SLICE_EXTENSIONS);
      if (reader_by_name (files->pdata[i]) || ink_file_has_extension (files->pdata[i], "dat") || files->len == 1)
        {
          header = files->pdata[i];
          headers++;
        }
    }
  if (! (header && reader_by_name (header)) && pictures <= MOST_LOGOS && ink_dicom_is_nested (path))
    return ink_dicom_read;
  if (headers != 1)
    return headers ? refuse_several : ink_stack_read;

  const Reader read = choose_for_file (header, layout, reads, target);

  /* It was taken for being the only file. */
  if (! reader_by_name (header) && ! ink_file_has_extension (header, "dat"))
    ink_reads_add_search (reads, path, any_name, "");
  ink_reads_add_file (reads, header);
  if (! *target)
    *target = g_strdup (header);
  return read;
}

gboolean
ink_volume_is_raw (const char *path, const InkLayout *layout)
{
  g_autofree char *target = NULL;

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && choose_for_file (path, layout, NULL, &target) == ink_raw_read;
}

InkVolume *
ink_volume_read (const char *path, const InkLayout *layout, GPtrArray *warnings, const InkJob *job, GError **error)
{
  const gboolean   is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *target    = NULL;

  if (! is_folder)
    ink_reads_add_file (job->reads, path);
  if (! is_folder && ! ink_file_check (path, error))
    return NULL;

  const Reader     read = (is_folder ? choose_for_folder : choose_for_file) (path, layout, job->reads, &target);
  g_autofree char *name = g_filename_display_name (target ? target : path);

  g_autoptr (GPtrArray) unheard = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InkVolume) volume =
      read (&(InkReading) { target ? target : path, name, layout, warnings ? warnings : unheard, job }, error);

  if (volume && ink_volume_voxels (volume) > 1 && MIN (MIN (volume->size[0], volume->size[1]), volume->size[2]) < 2)
    return ink_refuse (
        error, _ ("“%s” is a single slice, and not a volume. Put the other slices beside it, named alike."), name);
  return g_steal_pointer (&volume);
}
