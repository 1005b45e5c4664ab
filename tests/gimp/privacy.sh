#!/usr/bin/env bash
# What is passed on to others does not tell where a scan lay, or whose it is. Sequences are in sequence-files.sh.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

# Eight DICOM slices of a shrinking square, with the patient's name, ID and birth date.
make_scan() {
  mkdir -p "$1"
  python3 - "$1" <<'EOF'
import struct, sys

def element(group, number, value):
    value += b" " * (len(value) % 2)
    return struct.pack("<HHI", group, number, len(value)) + value

for z in range(8):
    shorts = {2: 1, 0x10: 16, 0x11: 16, 0x100: 16, 0x101: 16, 0x102: 15, 0x103: 0}
    tags = {(0x28, number): struct.pack("<H", value) for number, value in shorts.items()} | {
        (8, 0x16): b"1.2.840.10008.5.1.4.1.1.2\0", (0x10, 0x10): b"Poe^Mary", (0x10, 0x20): b"ID-482913",
        (0x10, 0x30): b"19610203", (0x20, 0xE): b"1.2.3\0", (0x20, 0x32): b"0\\0\\%d" % z,
        (0x20, 0x37): b"1\\0\\0\\0\\1\\0", (0x28, 4): b"MONOCHROME2",
        (0x7FE0, 0x10): struct.pack("<256H", *(900 * (2 < i % 16 < 14 - z and 3 < i // 16 < 12) for i in range(256))),
    }
    with open(f"{sys.argv[1]}/Roe_Ann-{z}.dcm", "wb") as file:
        file.write(bytes(128) + b"DICM\2\0\0\0UL\4\0\x1a\0\0\0\2\0\x10\0UI\x12\x001.2.840.10008.1.2\0")
        file.write(b"".join(element(*key, tags[key]) for key in sorted(tags)))
EOF
}

SECRETS="Doe_Jane|Roe_Ann|Poe.Mary|482913|19610203|$(basename "$PWD")"

no_file_tells_of_the_patient() {
  make_scan Doe_Jane
  cp "$top/data/samples/ammonite.nrrd" Roe_Ann.nrrd
  mkdir out
  scheme <<'EOF'
(define (pass-on image name)
  (plug-in-inkpass-hatch #:image image #:svg (string-append "out/hatch-" name ".svg"))
  (for-each (lambda (format) (gimp-file-save RUN-NONINTERACTIVE image (string-append "out/" name format))) '(".xcf" ".png" ".jpg")))
(for-each (lambda (file name)
            (pass-on (plug-in-inkpass-stipple #:file file #:width 90 #:height 90 #:isosurface #t #:paths #t
                                              #:svg (string-append "out/" name ".svg")) name))
          '("Doe_Jane" "Doe_Jane/Roe_Ann-3.dcm" "Roe_Ann.nrrd") '("folder" "slice" "file"))
(gimp-xcf-save RUN-NONINTERACTIVE (gimp-file-load RUN-NONINTERACTIVE "Roe_Ann.nrrd") "out/opened.xcf")
EOF
  [[ $(find out -type f | wc -l) == 16 ]]
  # A PNG's metadata may be compressed.
  identify -verbose out/*.png >out/metadata.txt
  if grep -raE -o "$SECRETS" out; then false; fi
}

the_profile_knows_the_place() {
  local sources=$GIMP3_DIRECTORY/inkpass/sources
  grep -rx "uri=file://$PWD/Doe_Jane" "$sources"
  [[ $(stat -c %a "$sources") == 700 ]]
  grep -aq "sha256=$(sha256sum <Roe_Ann.nrrd | cut -d ' ' -f 1)" out/file.xcf
}

version_1_loses_its_path() {
  grep -aq 'uri=file://' passes-v1.xcf
  scheme <<'EOF'
(let ((image (gimp-file-load RUN-NONINTERACTIVE "passes-v1.xcf")))
  (plug-in-inkpass-sketch #:image image)
  (gimp-xcf-save RUN-NONINTERACTIVE image "migrated.xcf"))
EOF
  if grep -a 'file://' migrated.xcf; then false; fi
  grep -rxF "$(grep -a -m 1 'uri=file://' passes-v1.xcf)" "$GIMP3_DIRECTORY/inkpass/sources"
}

check "no XCF, SVG or picture holds a scan's name, its folder or its patient" no_file_tells_of_the_patient
check "the image has the hash, and the user's profile the place" the_profile_knows_the_place
check "an image of version 1 opens, and its path moves to the profile" version_1_loses_its_path
finish
