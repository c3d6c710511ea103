import initial from './001-initial.sql?raw'
import watches from './002-watches.sql?raw'
import history from './003-history.sql?raw'
import permissions from './004-permissions.sql?raw'
import context from './005-context.sql?raw'
import tasks from './006-tasks.sql?raw'
import processes from './007-processes.sql?raw'
import integration from './008-integration.sql?raw'
import desktop from './009-desktop.sql?raw'

/** Migration N takes a database from version N - 1 to N. Add to the end; never edit a released one. */
export const MIGRATIONS: readonly string[] = [
  initial,
  watches,
  history,
  permissions,
  context,
  tasks,
  processes,
  integration,
  desktop,
]
