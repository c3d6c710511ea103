# For when Loom is gone and cannot end a program itself: ends the group $job and all that carry the variable $mark.
abandon() {
  trap '' HUP
  if [ -r /proc/self/environ ]; then
    find_all() {
      { grep -l "$mark=" /proc/[0-9]*/environ; grep -lE "\) [^Z] [0-9]+ [0-9]+ $$ " /proc/[0-9]*/stat; } |
        sed 's/environ$/stat/' | xargs grep -LE "\) . [0-9]+ $$ " | cut -d/ -f3
    }
  else
    find_all() { ps -axww -E -o pid= -o command= | awk -v mark="$mark" 'index($0, mark "=1") { print $1 }'; }
  fi
  for signal in TERM KILL KILL; do
    for pid in $(find_all) "-$job"; do [ "$pid" = $$ ] || kill -s $signal -- "$pid"; done
    sleep 0.2
  done
  kill -s KILL 0
}
