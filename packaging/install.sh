#!/usr/bin/env bash
# Installs Framelight for this user, without root. It never touches saves or settings.
#
#   install.sh [lambdavr] [glassd]              default: both, and glassd only if Glass Shell is there
#   install.sh --uninstall [lambdavr] [glassd]
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
prefix=$HOME/.local/opt/framelight
link=$HOME/.local/bin/lambdavr
entry=$data/applications/lambdavr.desktop
manual=$data/man/man1/lambdavr.1
glassd=$HOME/.local/share/glass-shell/native/glassd/glassd
original=$data/framelight/glassd.original # Glass Shell's updates clear its own folder.

fail() {
    echo "error: $*" >&2
    exit 1
}

is_ours() { grep -qaF "Framelight's glassd" "$1"; }

# By rename: Glass Shell gives up if it ever finds the file missing or not executable.
replace() {
    mkdir -p "$(dirname "$2")"
    install -m 755 "$1" "$2.new"
    mv -f "$2.new" "$2"
}

# The rules of desktop entries for a quoted word.
desktop_word() { printf '"%s"' "$(sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g' <<<"$1")"; }

# Sets "Include in VR Library" on our shortcut: one byte of Steam's binary list. Fails if there is no such shortcut.
mark_shortcut_as_vr() {
    local -x LC_ALL=C
    local list program field status=1
    for list in "$HOME"/.local/share/Steam/userdata/*/config/shortcuts.vdf; do
        program=$(grep -asboF -- "$prefix/bin/lambdavr" "$list" | sed -n '1s/:.*//p') || continue
        field=$(tail -c "+$((program + 1))" "$list" | grep -aboiP '\x02OpenVR(?=\x00)' | sed -n '1s/:.*//p') || continue
        printf '\1' | dd of="$list" bs=1 seek=$((program + field + 8)) conv=notrunc status=none
        status=0
    done
    return $status
}

install_lambdavr() {
    "$here/bin/lambdavr" --version >/dev/null || fail "lambdavr does not run here; is this the archive for $(uname -m)?"
    if [ "$here" != "$(readlink -f "$prefix")" ]; then
        mkdir -p "$(dirname "$prefix")"
        rm -rf "$prefix.new"
        cp -R "$here" "$prefix.new"
        rm -rf "$prefix"
        mv "$prefix.new" "$prefix"
    fi
    mkdir -p "$(dirname "$link")" "$(dirname "$entry")" "$(dirname "$manual")"
    ln -sfn "$prefix/bin/lambdavr" "$link"
    ln -sfn "$prefix/share/man/man1/lambdavr.1" "$manual"

    local first=true
    [ ! -e "$entry" ] || first=false
    {
        grep -v '^Exec=\|^Icon=' "$prefix/share/applications/lambdavr.desktop"
        printf 'Exec=%s\n' "$(desktop_word "$prefix/bin/lambdavr")"
        printf 'Icon=%s\n' "${prefix//\\/\\\\}/share/icons/hicolor/scalable/apps/lambdavr.svg"
    } >"$entry"
    echo "lambdavr is installed as $link."

    # Steam would add a second shortcut at each update.
    if $first && ! { command -v steamos-add-to-steam >/dev/null && steamos-add-to-steam "$entry"; }; then
        echo "To start it from Steam, choose Games, Add a Non-Steam Game, and pick lambdavr."
    elif $first; then
        for _ in {1..10}; do
            if mark_shortcut_as_vr; then break; fi
            sleep 0.3 # Steam takes a moment to write it.
        done
    fi
    # A running Steam may write its own copy back.
    mark_shortcut_as_vr || true
    echo "In the properties of its Steam shortcut, see that \"Include in VR Library\" is on."
    echo "\"lambdavr check\" says what Half-Life still needs."
}

uninstall_lambdavr() {
    rm -f "$link" "$entry" "$manual"
    rm -rf "$prefix"
    echo "lambdavr is removed. Your saves stay in $data/lambdavr. Remove its shortcut in Steam yourself."
}

install_glassd() {
    [ -d "$(dirname "$glassd")" ] || fail "Glass Shell is not installed: there is no $(dirname "$glassd")"
    "$here/bin/glassd" --help >/dev/null || fail "glassd does not run here; is this the archive for $(uname -m)?"
    if [ -e "$glassd" ] && ! is_ours "$glassd"; then
        [ ! -e "$original" ] || echo "Glass Shell had put its own glassd back, as \"glass.py install\" does. Run this again after it."
        replace "$glassd" "$original"
    fi
    replace "$here/bin/glassd" "$glassd"
    echo "glassd is installed. It runs from Glass Shell's next start."
    "$glassd" --doctor --no-feed 2>/dev/null | grep '^FAIL *Glass Shell' || true
}

uninstall_glassd() {
    if [ -e "$glassd" ] && is_ours "$glassd"; then
        if [ -e "$original" ]; then replace "$original" "$glassd"; else rm "$glassd"; fi
        echo "Glass Shell has its own glassd again from its next start."
    fi
    rm -f "$original"
}

action=install
programs=()
for word; do
    case $word in
        --uninstall) action=uninstall ;;
        lambdavr | glassd) programs+=("$word") ;;
        *)
            sed -n '2,5s/^# \?//p' "$0"
            [ "$word" = --help ] && exit 0 || exit 2
            ;;
    esac
done
if [ ${#programs[@]} = 0 ]; then
    programs=(lambdavr)
    [ ! -d "$(dirname "$glassd")" ] || programs=(glassd lambdavr)
fi

for program in "${programs[@]}"; do
    case $action-$program in
        install-lambdavr) install_lambdavr ;;
        install-glassd) install_glassd ;;
        uninstall-lambdavr) uninstall_lambdavr ;;
        uninstall-glassd) uninstall_glassd ;;
    esac
done
