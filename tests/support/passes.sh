# shellcheck shell=bash
# For tests of opening passes.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "${BASH_SOURCE[0]}")/gimp.sh"

# The hash of each channel in the display windows of these files, as OpenImageIO reads them. GIMP's TIFF export moves
# a zero by up to 1e-16, which adding a little hides.
channel_hashes() {
  local file part channel channels count=0 steps=()
  rm -rf channels && mkdir channels
  for file in "$@"; do
    for ((part = 0; part < $(iinfo -a -v "$file" | grep -c 'channel list'); part++)); do
      steps+=("$file" --subimage "$part" --croptofull --origin +0+0 --fullpixels)
      channels=$(iinfo -a -v "$file" | grep 'channel list' | awk -F , "NR == $part + 1 { print NF }")
      for ((channel = 0; channel < channels; channel++)); do
        steps+=(--dup --ch "$channel" --chnames Y --fixnan black --addc 0.001 -o "channels/$((count++)).exr" --pop)
      done
    done
  done
  oiiotool --no-autopremult -d float --scanline --compression none "${steps[@]}" >/dev/null 2>&1
  iinfo --hash channels/*.exr | awk '/SHA-1/ { print $2 }' | sort -u
}

# opens_exactly FILE…: every channel of each file is a channel of some layer, bit for bit.
opens_exactly() {
  local file index=0
  rm -f layer-*.tif
  for file in "$@"; do echo "(export-layers (open-passes \"$file\") \"layer-$((index++))-\")"; done | scheme
  index=0
  for file in "$@"; do
    echo "$file"
    channel_hashes "$file" >wanted.txt
    channel_hashes layer-$((index++))-*.tif >found.txt
    [[ -s wanted.txt && -z $(comm -23 wanted.txt found.txt) ]]
  done
}
