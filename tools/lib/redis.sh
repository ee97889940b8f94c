# The native Redis: one node, or six in a cluster.

redis_numbers() {
  if [ "$CLUSTER" = yes ]; then seq 1 6; else echo 1; fi
}

redis_port() {
  echo $((REDIS_PORT + $1 - 1))
}

# redis_url USER
redis_url() {
  local n urls=""
  for n in $(redis_numbers); do urls="$urls,redis://$1:$(password)@127.0.0.1:$(redis_port "$n")"; done
  echo "${urls#,}"
}

native_redis_cli() {
  local follow=""
  is_up || fail "The lab is not up. Run: tools/lab up"
  [ "$CLUSTER" = no ] || follow=-c
  REDISCLI_AUTH=$(password) redis-cli $follow -h 127.0.0.1 -p "$REDIS_PORT" "$@"
}

# redis_says NUMBER TEXT COMMAND...
redis_says() {
  [[ $(native_redis_cli -p "$(redis_port "$1")" "${@:3}" 2>&1) == *"$2"* ]]
}

start_redis() {
  local n nodes=()
  for n in $(redis_numbers); do
    is_running "redis$n" || start_redis_node "$n"
    nodes+=("127.0.0.1:$(redis_port "$n")")
  done
  for n in $(redis_numbers); do wait_until "redis$n" redis_says "$n" PONG ping; done
  [ "$CLUSTER" = yes ] || return 0
  if redis_says 1 cluster_slots_assigned:0 cluster info; then
    native_redis_cli --cluster create "${nodes[@]}" --cluster-replicas 1 --cluster-yes >>"$STATE/redis1.log"
  fi
  for n in $(redis_numbers); do wait_until "redis$n" redis_says "$n" cluster_state:ok cluster info; done
}

start_redis_node() {
  local n home=$STATE/redis$1
  mkdir -p "$home"
  # In a file, because any user can read a command line.
  (
    umask 077
    {
      cat "$ROOT/tools/redis/redis.conf"
      printf 'bind 127.0.0.1\nport %s\ncluster-enabled %s\n' "$(redis_port "$1")" "$CLUSTER"
      printf 'requirepass %s\nmasterauth %s\n' "$(password)" "$(password)"
      for n in $(replica_numbers); do echo "user app$n on >$(password) ~* &* +@all"; done
    } >"$home/redis.conf"
  )
  start "redis$1" redis-server "$home/redis.conf" --dir "$home"
}
