# shellcheck shell=bash
# For tests of opening passes.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "${BASH_SOURCE[0]}")/gimp.sh"

# holds_channels FILE LAYER…: each channel in the file's display window, as OpenImageIO reads it, is one of the layers'.
# GIMP's TIFF export may move a number by its last bit, or a zero by 1e-16.
holds_channels() {
  python3 - "$@" <<'EOF'
import sys, numpy as np, OpenImageIO as oiio
def channels(path):
    config = oiio.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)
    reader, part = oiio.ImageInput.open(path, config), 0
    while reader.seek_subimage(part, 0):
        image = oiio.ImageBuf(path, part, 0, config)
        image.read(part, 0, True, oiio.FLOAT)
        part += 1
        pixels = np.nan_to_num(image.get_pixels(oiio.FLOAT, image.roi_full), posinf=0, neginf=0)
        yield from zip(image.spec().channelnames, np.moveaxis(pixels, 2, 0))
def same(a, b):
    return a.shape == b.shape and all(np.allclose(a[::step], b[::step], rtol=3e-7, atol=1e-12) for step in (37, 1))
wanted, found = list(channels(sys.argv[1])), [pixels for path in sys.argv[2:] for _, pixels in channels(path)]
lost = [name for name, pixels in wanted if not any(same(pixels, other) for other in found)]
sys.exit(f"lost: {lost}" if lost or not wanted else 0)
EOF
}

# opens_exactly FILE…: every channel of each file is a channel of some layer.
opens_exactly() {
  local file index=0
  rm -f layer-*.tif
  for file in "$@"; do echo "(export-layers (open-passes \"$file\") \"layer-$((index++))-\")"; done | scheme
  index=0
  for file in "$@"; do
    echo "$file"
    holds_channels "$file" layer-$((index++))-*.tif
  done
}
