# Leads the terminal of one command, and outlives the command, because node-pty can lose the last output of a
# terminal that closes. Runs in bash 3.2 and in dash, after abandon.sh.
shell=$1 mark=$2 command=$LOOM_COMMAND launcher=$LOOM_LAUNCHER script=$LOOM_SUPERVISOR input=$LOOM_INPUT
unset LOOM_SUPERVISOR LOOM_COMMAND LOOM_LAUNCHER LOOM_INPUT LOOM_KEEPER $LOOM_KEEPER
job=
exec 3>&2 2>/dev/null

# The terminal keeps its order, so all earlier output has arrived when Loom sees this.
report() {
  printf '\033]%s;%s\007' "$mark" "$1" >/dev/tty
}

# With TTOU ignored, the command may change the terminal's modes from the background. The subshell that calls this
# ignores no stop signal, so it stops whenever the system stops any process of the job.
lead_job() {
  trap : HUP INT QUIT TERM
  (
    trap '' TTOU
    export "$mark=1" LOOM_COMMAND="$command" PATH="$user_path"
    exec "$shell" -c 'loom_command=$LOOM_COMMAND; unset LOOM_COMMAND; eval "$loom_command"' "${shell##*/}" 2>&3 3>&-
  )
  exit $?
}

# As a background job, the command is stopped when it reads the terminal, which shows Loom that it wants input.
start_command() {
  set -m
  (lead_job) </dev/null &
  job=$!
  set +m
}

# In the foreground, it reads what the user types. Bash hands the terminal over through its standard error, and
# with the trap says no more there than "Killed".
run_in_foreground() {
  trap : KILL
  exec 2>&3
  set -m
  (
    exec 2>/dev/null
    if [ "$input" = stdin ]; then exec <&1; else exec </dev/null; fi
    lead_job
  )
  code=$?
  set +m
  exec 2>/dev/null
  report $code
}

# The sandbox's own processes stay in this process group, so they are no part of the command, and end last.
start_sandbox() {
  (
    trap - INT QUIT
    export LOOM_SUPERVISOR="$script" LOOM_COMMAND="$command" LOOM_INPUT="$input" PATH="$user_path"
    set -- "$shell" -c 'eval "$LOOM_SUPERVISOR"' loom "$shell" "$mark" inside
    exec 2>&3 3>&-
    eval "$launcher"
  ) </dev/null &
  job=$!
}

# A job that stopped before job control was off again ends the wait at once, though it has not exited.
report_exit() {
  while wait $job; code=$?; [ $code -gt 128 ] && kill -0 $job; do sleep 0.1; done
  report $code
}

user_path=$PATH
PATH=/usr/bin:/bin:$PATH

# This copy runs in the sandbox, which would take all that the command left running with it if it ended.
if [ "$3" = inside ]; then
  if [ "$input" = none ]; then start_command; report_exit; else run_in_foreground; fi
  while :; do sleep 3600; done
fi

trap abandon HUP
trap 'report drained' USR1
[ "$input" != none ] || stty -echo
if [ -n "$launcher" ]; then start_sandbox; elif [ "$input" = none ]; then start_command; fi

# No hang-up comes while another of Loom's children holds the terminal open, so watch Loom as well.
(
  while kill -0 $PPID; do sleep 1; done
  # A trap would wait for a job in the foreground.
  if [ -n "$job" ]; then kill -s HUP $$; else abandon; fi
) &
watcher=$!

if [ -n "$job" ]; then report_exit; else run_in_foreground; fi
while kill -0 $watcher; do wait $watcher; done
abandon
