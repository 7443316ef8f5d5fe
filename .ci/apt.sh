# `source .ci/apt.sh PACKAGE...` installs those of Debian's packages that are missing.
if ! dpkg -s "$@" >/dev/null 2>&1; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  DEBIAN_FRONTEND=noninteractive $sudo apt-get install -y -qq "$@" >/dev/null
fi
