/* The content of a picture's file, made by GIMP's exporters. */
#pragma once

#include <libgimp/gimp.h>

/* In the format that the extension of @path stands for. The layers of a GIF or WebP file are its frames. */
GBytes *ink_encode_image (GimpImage *image, const char *path, GError **error);
