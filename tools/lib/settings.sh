# The lab's settings. While it is up they are kept in a file, so that later commands need no environment.

STATE=${LAB_STATE:-$ROOT/.lab}
case "$STATE" in /*) ;; *) STATE=$PWD/$STATE ;; esac

NUMBERS="LB_PORT=8080 APP_PORT=3001 REDIS_PORT=6390 POSTGRES_PORT=5490 PROMETHEUS_PORT=9090 EXPORTER_PORT=9121
GRAFANA_PORT=3000 REPLICAS=3"

is_up() {
  [ -f "$STATE/settings" ]
}

load_settings() {
  local setting name given
  MODE="" CLUSTER=no MONITORING=no SHOP=no MOVED=""
  if is_up; then
    while IFS='=' read -r name setting; do
      given=${!name:-}
      case "$name" in *_PORT | REPLICAS) [ "${given:-$setting}" = "$setting" ] || MOVED=$name ;; esac
      printf -v "$name" %s "$setting"
    done <"$STATE/settings"
  fi
  for setting in $NUMBERS; do
    name=${setting%=*}
    export "$name=${!name:-${setting#*=}}"
    require_number "$name"
  done
  [ "${REPLICAS:?}" -le 32 ] || bad_usage "REPLICAS must be at most 32, not $REPLICAS."
}

require_number() {
  [[ ${!1} =~ ^[1-9][0-9]{0,4}$ && ${!1} -le 65535 ]] || bad_usage "$1 must be a number from 1 to 65535, not '${!1}'."
}

save_settings() {
  local setting name
  (umask 077 && mkdir -p "$STATE")
  for setting in $NUMBERS MODE= CLUSTER= MONITORING= SHOP=; do
    name=${setting%=*}
    echo "$name=${!name}"
  done >"$STATE/settings"
}

read_up_options() {
  local option mode=$MODE cluster=$CLUSTER shop=yes
  for option; do
    case "$option" in
      --native | --docker) mode=${option#--} ;;
      --cluster) cluster=yes ;;
      --monitoring) MONITORING=yes ;;
      --no-shop) shop=$SHOP ;;
      *) bad_usage "Unknown option '$option'. Try: tools/lab up --help" ;;
    esac
  done
  if is_up && [ "$mode $cluster $MOVED" != "$MODE $CLUSTER " ]; then
    bad_usage "The lab is already up with another ${MOVED:-mode or Redis layout}. Run 'tools/lab down' first."
  fi
  MODE=$mode CLUSTER=$cluster SHOP=$shop
  find_mode
}

# With no settings saved, the lab may still have been started by hand with `docker compose`.
find_mode() {
  if [ -z "$MODE" ]; then
    if docker_answers; then MODE=docker; else MODE=native; fi
  fi
}

# Made once, and readable only by the user.
password() {
  [ -s "$STATE/password" ] || (umask 077 && od -An -N16 -tx1 /dev/urandom | tr -d ' \n' >"$STATE/password")
  cat "$STATE/password"
}
