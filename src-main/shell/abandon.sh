# For when Loom is gone and cannot end a program itself: ends the group $job, all that carry the variable $mark, and
# their descendants.
abandon() {
  trap '' HUP
  if [ -r /proc/self/environ ]; then
    find_all() {
      { grep -l "$mark=" /proc/[0-9]*/environ; grep -lE "\) [^Z] [0-9]+ [0-9]+ $$ " /proc/[0-9]*/stat; } |
        sed 's/environ$/stat/' | xargs grep -LE "\) . [0-9]+ $$ " | cut -d/ -f3
    }
    children_of() { grep -lE "\) [^Z] ($1) " /proc/[0-9]*/stat | cut -d/ -f3; }
  else
    find_all() { ps -axww -E -o pid= -o command= | awk -v mark="$mark" 'index($0, mark "=1") { print $1 }'; }
    children_of() { ps -ax -o pid= -o ppid= | awk -v parents="^($1)$" '$2 ~ parents { print $1 }'; }
  fi
  # A child that has dropped the mark is known only while its parent lives, so those found once are kept.
  found=
  for signal in TERM KILL KILL; do
    set -- $(find_all)
    for generation in 1 2 3 4 5 6 7 8; do
      [ $# -gt 0 ] || break
      found="$found $*"
      set -- $(IFS='|'; children_of "$*")
    done
    for pid in $(printf '%s\n' $found | sort -u) "-$job"; do [ "$pid" = $$ ] || kill -s $signal -- "$pid"; done
    sleep 0.2
  done
  kill -s KILL 0
}
