# An extension for Flathub's GIMP 3. It has not been built yet; see docs/install.md.
id: org.gimp.GIMP.Plugin.Inkpass
branch: '3'
runtime: org.gimp.GIMP
runtime-version: stable
sdk: org.gnome.Sdk//50 # It must be the one that "flatpak info org.gimp.GIMP" names.
build-extension: true
separate-locales: false

build-options:
  prefix: /app/extensions/Inkpass
  libdir: /app/extensions/Inkpass/lib
  prepend-path: /app/extensions/Inkpass/bin
  prepend-pkg-config-path: /app/extensions/Inkpass/lib/pkgconfig
  cppflags: -I/app/extensions/Inkpass/include
  ldflags: -L/app/extensions/Inkpass/lib -Wl,-rpath,/app/extensions/Inkpass/lib
  env:
    CMAKE_POLICY_VERSION_MINIMUM: '3.5' # Some of the libraries are older than the SDK's CMake.
    CMAKE_PREFIX_PATH: /app/extensions/Inkpass
    LIBRARY_PATH: /app/extensions/Inkpass/lib

cleanup: [/bin, /include, /lib/cmake, /lib/pkgconfig, /share/man, '*.a']

# GNOME's SDK has GTK, JSON-GLib, Little CMS, nettle, libpng, libtiff, libwebp and Zstandard.
modules:
  # GIMP has the next five, but without their headers. Three are linked in, so that their versions need not be GIMP's.
  - name: imath
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=OFF, -DCMAKE_POSITION_INDEPENDENT_CODE=ON,
                  -DBUILD_TESTING=OFF]
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/AcademySoftwareFoundation/Imath.git', tag: v3.1.12}

  - name: libdeflate
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DLIBDEFLATE_BUILD_SHARED_LIB=OFF, -DLIBDEFLATE_BUILD_GZIP=OFF,
                  -DCMAKE_POSITION_INDEPENDENT_CODE=ON]
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/ebiggers/libdeflate.git', tag: v1.24}

  - name: openexr
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=OFF, -DCMAKE_POSITION_INDEPENDENT_CODE=ON,
                  -DBUILD_TESTING=OFF, -DOPENEXR_BUILD_TOOLS=OFF, -DOPENEXR_BUILD_EXAMPLES=OFF]
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/AcademySoftwareFoundation/openexr.git', tag: v3.3.3}

  # These two are only linked against. GIMP's own copies are loaded.
  - name: json-c
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF, -DBUILD_APPS=OFF, -DDISABLE_WERROR=ON]
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/json-c/json-c.git', tag: json-c-0.18-20240915}

  - name: libmypaint
    config-opts: [--disable-i18n, --disable-introspection, --disable-gegl]
    cleanup: ['*']
    sources:
      - type: archive
        url: https://github.com/mypaint/libmypaint/releases/download/v1.6.1/libmypaint-1.6.1.tar.xz
        sha256: 741754f293f6b7668f941506da07cd7725629a793108bb31633fb6c3eae5315f

  - name: stb
    buildsystem: simple
    build-commands:
      - cc ${CFLAGS} -fPIC -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -c -x c stb_image.h stb_image_write.h
      - ar rcs ${FLATPAK_DEST}/lib/libstb.a stb_image.o stb_image_write.o
      - install -D -m 644 -t ${FLATPAK_DEST}/include stb_image.h stb_image_write.h
      - "printf 'Name: stb\\nDescription: stb\\nVersion: 0\\nLibs: -lstb\\n' >${FLATPAK_DEST}/lib/pkgconfig/stb.pc"
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/nothings/stb.git', commit: 5c205738c191bcb0abc65c4febfa9bd25ff35234}

  - name: assimp
    buildsystem: cmake-ninja
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DASSIMP_BUILD_TESTS=OFF, -DASSIMP_NO_EXPORT=ON, -DASSIMP_WARNINGS_AS_ERRORS=OFF]
    sources:
      - {type: git, url: 'https://github.com/assimp/assimp.git', tag: v5.4.3}

  - name: draco
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON]
    sources:
      - {type: git, url: 'https://github.com/google/draco.git', tag: 1.5.7}

  - name: meshoptimizer
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DMESHOPT_BUILD_SHARED_LIBS=ON]
    sources:
      - {type: git, url: 'https://github.com/zeux/meshoptimizer.git', tag: v0.22}

  - name: tinygltf
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DTINYGLTF_BUILD_LOADER_EXAMPLE=OFF]
    sources:
      - {type: git, url: 'https://github.com/syoyo/tinygltf.git', tag: v2.9.5}

  - name: teem
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DBUILD_TESTING=OFF]
    build-options: {cflags: -std=gnu99}
    sources:
      - type: archive
        url: https://downloads.sourceforge.net/project/teem/teem/1.11.0/teem-1.11.0-src.tar.gz
        sha256: a01386021dfa802b3e7b4defced2f3c8235860d500c1fa2f347483775d4c8def

  - name: nifticlib
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DBUILD_TESTING=OFF, -DNIFTI_BUILD_APPLICATIONS=OFF]
    sources:
      - {type: git, url: 'https://github.com/NIFTI-Imaging/nifti_clib.git', tag: v3.0.1}

  - name: gdcm
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DGDCM_BUILD_SHARED_LIBS=ON, -DGDCM_BUILD_DOCBOOK_MANPAGES=OFF]
    sources:
      - {type: git, url: 'https://github.com/malaterre/GDCM.git', tag: v3.0.24}

  - name: opencascade
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DINSTALL_DIR=/app/extensions/Inkpass, -DBUILD_MODULE_Draw=OFF,
                  -DBUILD_DOC_Overview=OFF, -DUSE_TK=OFF, -DUSE_FREETYPE=OFF, -DUSE_OPENGL=OFF, -DUSE_XLIB=OFF]
    cleanup: [/share]
    sources:
      - {type: git, url: 'https://github.com/Open-Cascade-SAS/OCCT.git', tag: V7_8_1}

  - name: lowdown
    buildsystem: simple
    build-commands: [./configure, make lowdown, 'install -D lowdown ${FLATPAK_DEST}/bin/lowdown']
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/kristapsdz/lowdown.git', tag: VERSION_1_1_0}

  - name: inkpass
    buildsystem: meson
    config-opts: [-Dplug-ins-folder=plug-ins, -Dtests=false]
    sources:
      - {type: dir, path: .., skip: [build, dist, out, .flatpak-builder]}
