# Ends the user's shell $1 once Loom is gone. Linux also tells what else is in its session, such as a job under nohup.
read nothing
session=$1
signal_all() {
  for pid in $(grep -lE "\) [^Z] [0-9]+ [0-9]+ $session " /proc/[0-9]*/stat | cut -d/ -f3); do kill -s "$1" "$pid"; done
}
kill -s HUP "$session"
signal_all HUP
sleep 0.5
signal_all TERM
sleep 0.2
signal_all KILL
