# shellcheck shell=bash
# Downloads from Debian 14 through a private apt state: the system's is untouched, and no root is
# needed. Source this file.

debian_mirror() {
  # shellcheck disable=SC2016  # apt expands the field, not the shell.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep -m1 '/debian/\?$'
}

# debian_apt STATE ARGS...: runs apt-get on the state in the folder STATE, where downloads land too.
debian_apt() {
  local state=$1 mirror
  shift
  local apt=(
    apt-get -qq -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state"
  )
  if [[ ! -f $state/updated ]]; then
    mirror=$(debian_mirror) || return 1
    mkdir -p "$state/lists/partial"
    printf '%s %s forky main\n' deb "$mirror" deb-src "$mirror" >"$state/sources.list"
    "${apt[@]}" update || return 1
    touch "$state/updated"
  fi
  (cd "$state" && "${apt[@]}" "$@")
}
