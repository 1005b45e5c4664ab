# shellcheck shell=bash
# Gets Debian's source packages from the mirror that the system uses, without changing the system. Needs $store.

apt_own() {
  apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 -o Dir::State::Lists="${store:?}/apt/lists" \
    -o Dir::Cache="$store/apt" -o Dir::Etc::SourceList="$store/apt/sources.list" -o Dir::Etc::SourceParts=- "$@"
}

update_index() {
  [[ -z ${index_is_new:-} ]] || return 0
  mkdir -p "$store/apt/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Component: main' |
    sort -u >"$store/apt/sources.list"
  apt_own update
  index_is_new=1
}

# fetch NAME: unpacks that package, with Debian's patches, into $store/sources/NAME.
fetch() {
  local folder=$store/sources/$1
  [[ ! -d $folder ]] || return 0
  update_index
  rm -rf "$folder.partial"
  mkdir -p "$folder.partial"
  (cd "$folder.partial" && apt_own source --download-only --only-source "$1" && dpkg-source -q --no-check -x ./*.dsc tree)
  mv "$folder.partial/tree" "$folder"
  rm -rf "$folder.partial"
}
