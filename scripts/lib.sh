# shellcheck shell=sh disable=SC2034
# The set-up that the scripts share. Each sets ROOT to the checkout, then reads this file.

# System programs, a word each: COMMAND:PACKAGE, or /FILE:PACKAGE for a package with no command.
RUN_PROGRAMS="bwrap:bubblewrap ffmpeg:ffmpeg /usr/share/fonts/truetype/wqy/wqy-microhei.ttc:fonts-wqy-microhei
/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf:fonts-dejavu-core"
TEST_PROGRAMS="chromium:chromium debootstrap:debootstrap espeak-ng:espeak-ng git:git pdftoppm:poppler-utils shellcheck:shellcheck
systemd-analyze:systemd"

VENV=$ROOT/.venv
PYTHON=$VENV/bin/python
# The Pythons for which every pin has a wheel. onnxruntime has none for 3.15.
PYTHONS='>=3.11,<3.15'
FITS='import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }
quietly() { "$@" >/dev/null 2>&1; }

# set_up EXTRAS PROGRAMS. It leaves the caller's folder, stdin and stdout alone.
set_up() (
    cd "$ROOT" || exit
    exec </dev/null >&2 9<scripts/lib.sh
    if have flock; then flock 9; fi # a second terminal waits for the first
    ensure_packages "$1"
    ensure_programs "$2"
    # Compiling is a third of start-up, and under PYTHONDONTWRITEBYTECODE it would happen every time.
    if [ -n "${PYTHONDONTWRITEBYTECODE:-}" ]; then quietly "$PYTHON" -m compileall -q ./*.py office || true; fi
)

# Python packages

ensure_packages() {
    # A partial match is enough: having "local,dev" is having "local".
    if [ -x "$VENV/bin/xiaowang" ] && grep -qsF "$(fingerprint "$1")" "$VENV/installed"; then return; fi
    venv_is_sound || make_venv
    say "Installing Python packages into $VENV. The first time takes a minute or two."
    rm -f "$VENV/installed"
    touch "$VENV/unfinished" # if pip is killed this stays, and the next run starts afresh
    status=0
    pip_install "$PYTHON" -c constraints.txt -e ".[$1]" || status=$?
    if [ "$status" -lt 128 ]; then rm "$VENV/unfinished"; fi
    [ "$status" = 0 ] || die "The packages could not be installed; pip says why above. Fix that, then run this again."
    fingerprint "$1" >"$VENV/installed"
    have xiaowang || say "Installed. Where a message or the manual says \`xiaowang\`, run $ROOT/scripts/start"
}

fingerprint() {
    echo "$({ echo "$ROOT"; "$PYTHON" -V; cat pyproject.toml constraints.txt; } 2>&1 | cksum) $1"
}

venv_is_sound() {
    [ ! -e "$VENV/unfinished" ] &&
        grep -qsF -e "=$VENV" -e "'$VENV" -e "\"$VENV" "$VENV/bin/activate" && # it was made here, not moved here
        quietly "$PYTHON" -c "import pip.__main__; $FITS"
}

make_venv() {
    say "Making $VENV."
    rm -rf "$VENV"
    if ! find_python >/dev/null && ! can_get_uv; then
        have python3 || die "Python is not installed. Install Python 3.11 to 3.14, then run this again."
        install_system python3-venv || die "This Python has no venv module. Run: $(install_command python3-venv)"
    fi
    if python=$(find_python); then
        "$python" -m venv "$VENV"
    else
        say "No Python 3.11 to 3.14 with a venv module is on the PATH, so uv will find or download one."
        get_uv
        uv venv --quiet --no-project --seed --python "$PYTHONS" "$VENV" ||
            die "uv could not get a Python. Install Python 3.11 to 3.14 with its venv module, then run this again."
    fi
}

find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11; do
        if quietly "$name" -c "import ensurepip, venv; $FITS"; then echo "$name" && return; fi
    done
    return 1
}

can_get_uv() { have uv || quietly python3 -c 'import pip' || quietly python3 -c 'import ensurepip'; }

# Where uv is not installed, one is fetched that lasts until this shell exits.
get_uv() {
    if have uv; then return; fi
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    python=python3
    if ! quietly python3 -c 'import pip'; then
        python3 -m venv "$scratch/venv"
        python=$scratch/venv/bin/python
    fi
    pip_install "$python" --target "$scratch/uv" "$(grep -s '^uv==' constraints.txt || echo uv)" ||
        die "uv could not be fetched; pip says why above. Install uv, then run this again."
    PATH=$scratch/uv/bin:$PATH
}

pip_install() (
    python=$1
    shift
    export PIP_ROOT_USER_ACTION=ignore PIP_USE_PEP517=1 # or pip warns of things that nobody need act on
    exec "$python" -m pip install --quiet --disable-pip-version-check "$@"
)

# System programs

ensure_programs() {
    packages=$(missing_packages "$1")
    [ -n "$packages" ] || return 0
    # One try is enough: a machine that is offline should not wait for the package manager at every start.
    if [ -n "${CI:-}" ] || ! grep -qsxF "$packages" "$VENV/tried"; then
        if may_install; then echo "$packages" >>"$VENV/tried"; fi
        install_system "$packages" || true
        packages=$(missing_packages "$1")
        [ -n "$packages" ] || return 0
    fi
    say "Not installed: $packages. Run: $(install_command "$packages")"
    [ -z "${CI:-}" ] || exit 1
    say "Going on without."
}

missing_packages() {
    missing=
    for word in $1; do
        case $word in bwrap:* | debootstrap:* | systemd-* | /*) [ "$(uname)" = Linux ] || continue ;; esac
        case $word in
            /*) [ -e "${word%:*}" ] ;;
            *) have "${word%:*}" ;;
        esac || missing="$missing ${word#*:}"
    done
    echo "${missing# }"
}

may_install() { [ "$(id -u)" = 0 ] || quietly sudo -n true; }

install_system() {
    may_install || return
    say "Installing $1."
    DEBIAN_FRONTEND=noninteractive sh -c "$(install_command "$1")"
}

install_command() {
    sudo="sudo "
    if [ "$(id -u)" = 0 ]; then sudo=; fi
    if have apt-get; then echo "${sudo}apt-get update -qq; ${sudo}apt-get install -y -qq --no-install-recommends $1"
    elif have dnf; then echo "${sudo}dnf install -y $1"
    elif have pacman; then echo "${sudo}pacman -S --needed --noconfirm $1"
    elif have brew; then echo "brew install $1"
    else echo "# your package manager's command to install $1"
    fi
}
