# Starts the sandbox's ways out, and then "$@".
socat=$1 folder=$2 proxy_port=$3 loopback=$4 ports=$5 linked=$6
shift 6
unset LOOM_RELAYS

listen() {
  "$socat" -t 60 "TCP4-LISTEN:$1,bind=127.0.0.1,fork,reuseaddr,backlog=256,nodelay" "$2" >/dev/null 2>&1 &
  relays+=($!)
}

# A port of the host's loopback, by way of the proxy.
relay() {
  listen "$1" "PROXY:127.0.0.1:$loopback:$1,proxyport=$proxy_port"
}

listen "$proxy_port" "UNIX-CONNECT:$folder/proxy"
for port in $ports; do relay "$port"; done

if [ -n "$linked" ]; then
  "$socat" -u "UNIX-CONNECT:$folder/orders" - | while read -r order port target; do
    case $order in
      relay) relay "$port" ;;
      serve) "$socat" -t 60 "UNIX-CONNECT:$folder/port-$port" "$target:$port,nodelay" & ;;
    esac
  done &
fi >/dev/null 2>&1

# Until all of them listen, or one has failed.
while kill -0 "${relays[0]}" 2>/dev/null && ((SECONDS < 5)); do
  while read -r kind _ count _; do
    [ "$kind" = TCP: ] && break
  done </proc/net/sockstat
  ((count >= ${#relays[@]})) && break
done

exec "$@"
