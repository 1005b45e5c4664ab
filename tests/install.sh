#!/usr/bin/env bash
# "./run test-install": what a user installs works in a Debian 13 root that has never seen the checkout. It runs on the
# machine itself, since it makes that root. With --if-changed, it does not run again on what has passed here before.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/support/tap.sh"
# shellcheck source=build-aux/environment.sh
. "$top/build-aux/environment.sh"

root=$scratch/debian-13
PLUG_INS='/usr/lib/*/gimp/3.0/plug-ins'

# inside SCRIPT: runs it in the clean root, as its administrator, in its folder /srv.
inside() { in_root bash -ec "cd /srv; export HOME=/root PATH=/root/.local/bin:/usr/local/bin:\$PATH; $1"; }

# The working tree becomes a repository of its own, so what is not committed yet is tested too.
packages_are_made() {
  git init -q --bare --initial-branch=main inkpass.git
  git --git-dir=inkpass.git --work-tree="$top" add --all
  git --git-dir=inkpass.git --work-tree="$top" -c user.name=test -c user.email=test commit -qm Test
  git clone -q "file://$PWD/inkpass.git" clone
  clone/run package
  tar -tf clone/dist/inkpass-*.tar.xz | grep '/meson.build$'
}

# draws SAMPLES OUTPUT: a preset draws a sample, and a missing file is refused in German. A GIF is the plug-in's work.
draws() {
  rm -f "$root/srv/$2"
  inside "inkpass-batch -s technical -p color-coded -f 1 --settings 'width=480 height=270' -o $2 $1/gears.glb"
  holds "$("$top/run" exec identify -format '%[fx:standard_deviation]' "$root/srv/$2") > 0.1"
  inside "! LC_ALL=de_DE.UTF-8 inkpass-batch -s hatch -o no-$2 absent.glb" 2>&1 | grep 'Datei'
}

# The manual and the catalogs are there, and the modules find their libraries.
has_all_parts() {
  inside "cd $1/inkpass && test -s manual/sketch.html -a -s locale/fr/LC_MESSAGES/inkpass.mo && ldd -r inkpass-{dicom,cad}.so" >libraries.txt
  [[ $(<libraries.txt) != *'not found'* ]]
}

is_gone() { [[ -z $(find "$root"/{usr,root} -iname '*inkpass*' ! -type d ! -path '*/plug-in-settings/*' | tee /dev/stderr) ]]; }

the_command_works_alone() {
  make_root
  install_in_root <<<locales
  inside 'localedef -i de_DE -f UTF-8 de_DE.UTF-8'
  cp clone/dist/inkpass-batch_*.deb "$root/srv/command.deb"
  install_in_root <<</srv/command.deb
  inside 'dpkg-query -W' >installed.txt
  if grep -E '^(gimp|libgimp|libgtk|libocct|libgdcm)' installed.txt; then false; fi
  draws /usr/share/inkpass/samples gears.png
}

the_package_works() {
  cp clone/dist/gimp-inkpass_*.deb "$root/srv/inkpass.deb"
  install_in_root <<</srv/inkpass.deb
  draws /usr/share/inkpass/samples gears.gif
  inside 'dpkg-deb --field inkpass.deb Recommends' | tr , '\n' | awk '{ print $1 }' | install_in_root
  has_all_parts "$PLUG_INS"
  inside 'dpkg --purge gimp-inkpass inkpass-batch'
  is_gone
}

# Only the package's own list of what a build needs is installed. Optimizing would just take time.
a_clone_builds() {
  cp -r inkpass.git "$root/srv/"
  { echo gimp git g++ | xargs -n 1 && sed -n '/^Build-Depends/,/^[A-Z]/s/^ \([a-z0-9.-]*\),$/\1/p' clone/debian/control; } | install_in_root
  inside 'git clone -q file:///srv/inkpass.git && meson setup build inkpass -Doptimization=0 -Ddebug=false -Dtests=false'
}

# meson_installs PREFIX PLUG-INS
meson_installs() {
  inside "meson configure build --prefix $1 && meson install --quiet -C build"
  inside "test -x $1/bin/inkpass-batch"
  draws "$1/share/inkpass/samples" gears.gif
  has_all_parts "$2"
  inside 'ninja -C build uninstall'
  is_gone
}

# A hash of what installing depends on: the recipes, the files that are installed as they are, the code that finds them,
# and the libraries that the rest asks for. Which source files there are, any build from a clean checkout tests.
covered() (
  cd "$top" || exit
  {
    find run debian tools meson.options tests/install.sh tests/support/tap.sh plug-ins/ink-{plug-in,process}.c \
      data po/LINGUAS build-aux/{commands.sh,environment.sh,package.sh,packages,web-page.sh} -type f -print0 |
      sort -z | xargs -0 sha256sum
    find meson.build common plug-ins docs po -name meson.build -print0 | sort -z | xargs -0 sed -E "s/'[a-z0-9/-]+\.c',?//g"
    grep -rhE '^#include <|g_module_open' common plug-ins | sort -u
  } | tr -d '[:space:]' | sha256sum | cut -c 1-64
)

passed=$cache/installs/$(covered)
if [[ ${1:-} == --if-changed && -e $passed ]]; then
  skip "the package and Meson's install work" "nothing that they depend on has changed since they passed"
  finish
  exit
fi

check "a clone makes an archive, and packages that lintian and AppStream accept" packages_are_made
check "the command's package draws in a clean root, without GIMP" the_command_works_alone
check "the plug-in's package takes its place, draws, and is removed" the_package_works
check "a clone is configured with what the package lists" a_clone_builds
check "Meson installs it for all users, and removes it" meson_installs /usr/local "$PLUG_INS"
check "and for one" meson_installs /root/.local /root/.config/GIMP/3.0/plug-ins
finish
((failures == 0)) && install -D /dev/null "$passed"
