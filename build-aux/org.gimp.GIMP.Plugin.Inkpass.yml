# An extension for Flathub's GIMP 3. It has not been built yet; see docs/install.md.
id: org.gimp.GIMP.Plugin.Inkpass
branch: '3'
runtime: org.gimp.GIMP
runtime-version: stable
sdk: org.gnome.Sdk//48 # It must be the one that "flatpak info org.gimp.GIMP" names.
build-extension: true
separate-locales: false

build-options:
  prefix: /app/extensions/Inkpass
  libdir: /app/extensions/Inkpass/lib
  prepend-path: /app/extensions/Inkpass/bin
  prepend-pkg-config-path: /app/extensions/Inkpass/lib/pkgconfig
  cppflags: -I/app/extensions/Inkpass/include
  ldflags: -L/app/extensions/Inkpass/lib -Wl,-rpath,/app/extensions/Inkpass/lib

cleanup: [/bin, /include, /lib/cmake, /lib/pkgconfig, /share/man, '*.a']

# OpenEXR, libtiff and libmypaint come with GIMP.
modules:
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
      - {type: git, url: 'https://github.com/google/draco.git', tag: 1.5.6}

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
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_SHARED_LIBS=ON, -DBUILD_TESTING=OFF, -DCMAKE_POLICY_VERSION_MINIMUM=3.5]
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

  - name: lowdown
    buildsystem: simple
    build-commands: [./configure, make lowdown, 'install -D lowdown ${FLATPAK_DEST}/bin/lowdown']
    sources:
      - {type: git, url: 'https://github.com/kristapsdz/lowdown.git', tag: VERSION_1_1_0}

  - name: inkpass
    buildsystem: meson
    config-opts: [-Dplug-ins-folder=plug-ins, -Dtests=false, -Dcad=disabled]
    sources:
      - {type: dir, path: .., skip: [build, dist, out, .flatpak-builder]}
