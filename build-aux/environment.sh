# shellcheck shell=bash
# Finds or makes a system that has GIMP 3's development files. Sourced by ./run, which sets $top.
#
# "host" is this machine itself. "root" is a Debian 13 tree in the user's cache folder, entered with bubblewrap.
# The tree belongs to the user, so filling, using and deleting it needs no administrator.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/inkpass

# use_debian NUMBER SUITE: which Debian the tree holds.
use_debian() { debian=$1 suite=$2 root=$cache/debian-$1; }
use_debian 13 trixie

say() { printf 'run: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

# Prints the packages of the named groups.
packages_of() {
  awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
    "${top:?}/build-aux/packages" | sort -u
}

# Prints those of the packages on standard input that the system at $1 lacks.
missing_from() {
  grep -vxFf <(dpkg-query --admindir="$1/var/lib/dpkg" -W -f '${db:Status-Status} ${Package}\n' |
    sed -n 's/^installed //p') || true
}

as_administrator() {
  if ((EUID == 0)); then
    "$@"
  else
    have sudo || die "this needs an administrator, who should run: $*"
    sudo "$@"
  fi
}

install_on_host() {
  local missing
  mapfile -t missing < <(missing_from "")
  ((${#missing[@]})) || return 0
  say "installing on this machine: ${missing[*]}"
  # One unreachable third-party source fails the update, but does not stand in our way.
  as_administrator apt-get -qq update >&2 || true
  as_administrator env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# The tree is unpacked under another name and renamed last, so an interrupted run leaves nothing half made.
make_root() {
  local tools=(mmdebstrap bubblewrap debian-archive-keyring)
  ((EUID == 0)) || tools+=(uidmap)
  printf '%s\n' "${tools[@]}" | install_on_host
  [[ -d $root ]] && return
  say "making a Debian $debian root in $root, for its GIMP (once, about 2 GB)"
  rm -rf "$root.partial"
  mkdir -p "$root.partial"
  mmdebstrap --quiet --variant=apt --include=fakeroot --dpkgopt=force-unsafe-io \
    ${INKPASS_APT_OPTION:+"--aptopt=$INKPASS_APT_OPTION"} "$suite" - </dev/null |
    tar -x --no-same-owner --exclude='./dev/*' -C "$root.partial"
  printf '#!/bin/sh\nexit 101\n' >"$root.partial/usr/sbin/policy-rc.d" # Packages start no services.
  chmod +x "$root.partial/usr/sbin/policy-rc.d"
  mv "$root.partial" "$root"
}

# Runs a command as the root's administrator, with none of this machine's files in sight.
in_root() {
  local as_root=()
  ((EUID == 0)) || as_root=(--unshare-user --uid 0 --gid 0)
  bwrap "${as_root[@]}" --die-with-parent --bind "$root" / --dev /dev --proc /proc --tmpfs /tmp --chdir / \
    --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts \
    --unsetenv TMPDIR --unsetenv XDG_CONFIG_HOME --unsetenv GIMP3_DIRECTORY \
    --setenv PATH /usr/sbin:/usr/bin --setenv LC_ALL C.UTF-8 --setenv DEBIAN_FRONTEND noninteractive "$@"
}

install_in_root() {
  local missing
  mapfile -t missing < <(missing_from "$root")
  ((${#missing[@]})) || return 0
  say "installing in $root: ${missing[*]}"
  # shellcheck disable=SC2016
  in_root env FAKEROOTDONTTRYCHOWN=1 fakeroot sh -ec '
      apt="apt-get -qq -o APT::Sandbox::User=root -o Acquire::Retries=3 --no-install-recommends"
      dpkg --configure -a || true
      $apt update
      $apt --fix-broken install
      $apt install "$@"
      $apt clean' sh "${missing[@]}" >"$cache/install.log" 2>&1 </dev/null ||
    die "installing failed; see $cache/install.log, then run the command again"
}

# Prints "host" or "root".
choose_system() {
  if pkg-config --exists gimpui-3.0 2>/dev/null; then
    echo host
  elif [[ -d $root ]]; then
    echo root
  elif ! have apt-get; then
    die "install GIMP 3 with its development files, Meson, gettext and a C compiler, then run this again"
  elif [[ -n $(apt-cache show libgimp-3.0-dev 2>/dev/null) ]] || grep -qs '^13' /etc/debian_version; then
    echo host
  else
    echo root
  fi
}

# Makes sure that $system has the packages of the named groups.
provide() {
  mkdir -p "$cache"
  (
    flock 9
    if [[ ${system:?} == root ]]; then
      make_root
      packages_of "$@" | install_in_root
    elif have apt-get; then
      packages_of "$@" | install_on_host
    fi
  ) 9>"$cache/lock"
}

# Debian has no ruff, so the user's own is taken, or else conda-forge's. It is one program that runs anywhere.
provide_ruff() {
  export INKPASS_RUFF=$cache/ruff/bin/ruff
  [[ -x $INKPASS_RUFF ]] && return
  if have ruff; then
    install -D "$(command -v ruff)" "$INKPASS_RUFF"
  else
    have micromamba || die "linting needs ruff: put it or micromamba on the path, then run this again"
    say "installing ruff in $cache"
    micromamba create --quiet --yes --prefix "$cache/ruff" --override-channels --channel conda-forge ruff >&2
  fi
}

# Replaces this process by a command on $system. In the root, programs come from that Debian, and every other
# folder is the host's under its own path.
enter() {
  [[ ${system:?} == root ]] || exec "$@"
  local binds=() entry
  for entry in /*; do
    case $entry in
      /usr | /etc | /bin | /sbin | /lib | /lib32 | /lib64 | /libx32 | /var | /dev | /proc | /lost+found) ;;
      *) [[ -d $entry ]] && binds+=(--bind-try "$entry" "$entry") ;;
    esac
  done
  for entry in usr etc var; do binds+=(--bind "$root/$entry" "/$entry"); done
  for entry in bin sbin lib lib64; do binds+=(--symlink "usr/$entry" "/$entry"); done
  for entry in /etc/passwd /etc/group /etc/resolv.conf /etc/hosts; do
    binds+=(--ro-bind-try "$entry" "$entry")
  done
  for entry in /var/tmp "$HOME" "$top" "$PWD"; do
    case $entry in /usr/?* | /var/?*) binds+=(--bind-try "$entry" "$entry") ;; esac
  done
  exec bwrap "${binds[@]}" --dev-bind /dev /dev --bind /proc /proc --die-with-parent --chdir "$PWD" \
    --setenv PATH /usr/bin:/usr/sbin --unsetenv LD_LIBRARY_PATH --unsetenv PYTHONPATH --unsetenv PYTHONHOME "$@"
}
