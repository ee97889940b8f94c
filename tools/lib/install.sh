# Gets missing programs from the system's package manager, and leaves none of their services running.

PATH=$PATH:/usr/sbin:/usr/local/sbin

has() {
  case "$1" in
    jdk) javac -version 2>&1 | grep -Eq '^javac (1[7-9]|[2-9][0-9])' ;;
    compose) docker compose version >/dev/null 2>&1 || has docker-compose ;;
    browser) has chromium || has chromium-browser || has google-chrome || [ -n "${CHROMIUM:-}" ] ;;
    initdb) [ -n "$(postgres_programs)" ] ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# package_for MANAGER PROGRAM
package_for() {
  case "$1:$2" in
    apt-get:jdk) echo default-jdk-headless ;;
    dnf:jdk) echo java-latest-openjdk-devel ;;
    brew:jdk) echo temurin@17 ;;
    *:mvn) echo maven ;;
    dnf:redis-server | brew:redis-server) echo redis ;;
    apt-get:initdb | brew:initdb) echo postgresql ;;
    dnf:initdb) echo postgresql-server ;;
    *:compose) echo docker-compose ;;
    *:browser) echo chromium ;;
    apt-get:ps) echo procps ;;
    *) echo "$2" ;;
  esac
}

need() {
  local program manager packages=() missing=""
  for manager in apt-get dnf brew ""; do
    if [ -z "$manager" ] || has "$manager"; then break; fi
  done
  for program; do
    if ! has "$program"; then
      missing="$missing $program"
      packages+=("$(package_for "$manager" "$program")")
    fi
  done
  [ -n "$missing" ] || return 0
  [ -n "$manager" ] || fail "Missing, and no apt-get, dnf or brew to get them from:$missing"
  if [ "$manager" != brew ] && ! can_be_root; then
    say "Some programs are missing. Run this, then try again: sudo $manager install ${packages[*]}"
    fail "The lab needs none of the system services that this may start."
  fi
  say "Installing with $manager: ${packages[*]}"
  case "$manager" in
    apt-get) as_root bash -c "$(declare -f apt_install); apt_install \"\$@\"" apt_install "${packages[@]}" ;;
    dnf) as_root dnf install -y -q "${packages[@]}" ;;
    brew) brew install "${packages[@]}" ;;
  esac >&2 || fail "$manager could not install: ${packages[*]}"
  for program; do
    has "$program" || fail "$program is still missing after the installation (a JDK must be version 17 or later)."
  done
}

can_be_root() {
  [ "$(id -u)" = 0 ] || { has sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; }
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian starts a service as it installs it, unless policy-rc.d forbids that, and enables it for the next boot.
apt_install() {
  local package policy=/usr/sbin/policy-rc.d
  if [ ! -e "$policy" ]; then
    trap 'rm -f /usr/sbin/policy-rc.d' EXIT
    printf '#!/bin/sh\nexit 101\n' >"$policy" && chmod +x "$policy"
  fi
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null || return 1
  for package; do
    systemctl disable "$package" >/dev/null 2>&1 || true
  done
}
