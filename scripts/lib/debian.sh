# shellcheck shell=bash
# Debian packages: installed from the system's own release, or unpacked from another without touching the system.
# Source this from the checkout's root.

# system_release: "debian 12", "ubuntu 24.04" and so on.
system_release() {
    # shellcheck source=/dev/null
    (. /etc/os-release && echo "$ID ${VERSION_ID-}")
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_missing PACKAGE...
install_missing() {
    local installed package missing=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    for package; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The mirror that this system gets Debian from. Empty on other distributions.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands $(REPO_URI).
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# suite_apt SUITE ARGUMENT...: apt-get for another Debian suite, with all its state under build/apt.
# SUITE may name another architecture too, as in bookworm-on-arm64.
suite_apt() {
    local suite=${1%-on-*} state=$apt_state/$1 architecture=${1#*-on-} mirror
    [ "$architecture" != "$1" ] || architecture=$(dpkg --print-architecture)
    shift
    local options=(
        -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache"
        -o "APT::Default-Release=$suite" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    )
    if [ ! -e "$state/updated-$(date +%F)" ]; then
        [ -n "$(debian_mirror)" ] || as_root apt-get update -qq
        mirror=$(debian_mirror)
        [ -n "$mirror" ] || { echo "Packages from Debian $suite can only be had on Debian." >&2; return 1; }
        mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
        local key='[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'
        {
            echo "deb $key $mirror $suite main"
            echo "deb-src $key $mirror $suite main"
            [[ $suite != *-backports ]] || echo "deb $key $mirror ${suite%-backports} main"
        } >"$state/sources.list"
        touch "$state/status"
        # The system's hooks after an update would try to write outside our folder.
        printf '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n' >"$state/apt.conf"
        apt-get -c "$state/apt.conf" "${options[@]}" update
        touch "$state/updated-$(date +%F)"
    fi
    apt-get "${options[@]}" "$@"
}
apt_state=$PWD/build/apt

# unpack_archives FOLDER ARCHIVE...
unpack_archives() {
    local folder=$1 name archive
    shift
    for name in bin sbin lib lib64; do
        mkdir -p "$folder/usr/$name"
        ln -sfn "usr/$name" "$folder/$name"
    done
    for archive; do
        dpkg-deb --fsys-tarfile "$archive" | tar -x --keep-directory-symlink -C "$folder"
    done
}

# unpack_debian SUITE FOLDER PACKAGE...: the packages with all that they depend on, their C library included.
unpack_debian() {
    local suite=$1 folder=$2 downloads=$apt_state/downloads.$$
    shift 2
    echo "Unpacking from Debian $suite into $folder: $*"
    mkdir -p "$downloads/partial"
    suite_apt "$suite" -o "Dir::Cache::archives=$downloads" install -y --download-only --no-install-recommends "$@"
    unpack_archives "$folder" "$downloads"/*.deb
    rm -r "$downloads"
}

# unpack_debian_alone SUITE FOLDER PACKAGE...: only the packages named.
unpack_debian_alone() {
    local suite=$1 folder=$2 downloads=$apt_state/downloads.$$
    shift 2
    echo "Unpacking from Debian $suite into $folder: $*"
    mkdir -p "$downloads"
    (cd "$downloads" && suite_apt "$suite" download "$@")
    unpack_archives "$folder" "$downloads"/*.deb
    rm -r "$downloads"
}
