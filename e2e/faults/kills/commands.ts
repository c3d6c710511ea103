import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { scriptedServer } from '../../../src-main/mcp/testing/servers'
import { call } from '../../../src-main/service/testing/fixture'
import { tempFolder } from '../../../src-main/testing/temp'
import { inDatabase } from '../checks'
import { asLeft, type Way } from './aftermath'
import { until } from './aim'
import { configure, digestOf, numbered, type Scene, setScene } from './scene'
import { play, untouched } from './turns'
import { Victim } from './victim'

const FILES = 120

/** Children that do what they can to outlive their parent. The last has lost every variable that Loom gave it. */
const STUBBORN = `
setsid sleep 600 >/dev/null 2>&1 &
(setsid sleep 600 >/dev/null 2>&1 &)
nohup sleep 600 >/dev/null 2>&1 &
setsid env -i "$(env | grep ^KILLED_)" sleep 600 >/dev/null 2>&1 &
trap '' HUP TERM
sleep 600 >/dev/null 2>&1 &
`

/** It goes on changing files until it is ended by force. Each change is whole, as it is one rename. */
const MOVING = `${STUBBORN}
n=0
while [ $n -lt ${FILES} ]; do mv old/$n new/$n; n=$((n + 1)); sleep 0.01; done
sleep 600
`

const WORKSPACE = { 'stubborn.sh': `${STUBBORN}sleep 600\n`, 'moving.sh': MOVING, 'new/keep': '' }

function sceneFor(draw: Scene['draw'], sandbox: string): Promise<Scene> {
  const files = { ...WORKSPACE, ...numbered(FILES, (n) => `old/${n}`) }
  return setScene(draw, { files, permissions: { sandbox } })
}

function versionsOf({ workspace }: Scene) {
  return [digestOf(workspace), digestOf(tempFolder(numbered(FILES, (n) => `new/${n}`)))]
}

function hasMoved({ workspace, draw }: Scene): Promise<void> {
  return until(() => existsSync(join(workspace, `new/${Math.floor(draw.event * 10)}`)))
}

function hasOpenCall({ home }: Scene): boolean {
  const sql = `SELECT 1 FROM watches WHERE state != 'closed'`
  return inDatabase(asLeft(home), (db) => db.prepare(sql).get() !== undefined)
}

/** A later command holds the terminal of an earlier one open, so the earlier one gets no hang-up. */
const COMMANDS = {
  foreground: [call.shell('sh moving.sh')],
  background: [call.background('sleep 0.3; sh moving.sh'), call.shell('sh stubborn.sh')],
}

export function command(sandbox: 'required' | 'off', place: keyof typeof COMMANDS): Way {
  return async (draw) => {
    const scene = await sceneFor(draw, sandbox)
    const versions = versionsOf(scene)
    void play(scene, [{ calls: COMMANDS[place] }])
    const victim = await Victim.inTurn(scene, 'Run').kill(hasMoved(scene), draw.delay * 20)
    return { scene, victim, versions, isInside: hasOpenCall(scene) }
  }
}

/** Between the look before a command and its first work, while its terminal and its sandbox are set up. */
export function commandStart(sandbox: 'required' | 'off'): Way {
  return async (draw) => {
    const scene = await sceneFor(draw, sandbox)
    const versions = versionsOf(scene)
    void play(scene, [{ calls: COMMANDS.foreground }])
    const watched = until(() => existsSync(join(scene.home, 'locks/pulse-1')))
    const victim = await Victim.inTurn(scene, 'Run').kill(
      watched,
      draw.delay * (sandbox === 'off' ? 60 : 300),
    )
    return { scene, victim, versions, isInside: hasOpenCall(scene) }
  }
}

/** A hook at work after a write, beside an MCP server that will not leave. */
export const hookAndServer: Way = async (draw) => {
  const scene = await sceneFor(draw, 'off')
  const versions = [...versionsOf(scene), digestOf(tempFolder({ note: 'note' }))]
  configure(scene, ['hooks'], { after_tool: [{ match: 'write_file', command: 'sh moving.sh' }] })
  configure(scene, ['mcp_servers'], { stubborn: scriptedServer({ stubborn: true }) })
  void play(scene, [{ calls: [call.write('note', 'note')] }])
  const victim = await Victim.inTurn(scene, 'Run').kill(hasMoved(scene), draw.delay * 20)
  configure(scene, ['mcp_servers'], {})
  return { scene, victim, versions, isInside: hasOpenCall(scene) }
}

/** Started outside a terminal, Loom asks the login shell for the user's variables. */
export const hangingProfile: Way = async (draw) => {
  const scene = await setScene(draw)
  const shell = join(tempFolder({ shell: `#!/bin/sh${STUBBORN}touch "$0.begun"; sleep 600` }), 'shell')
  chmodSync(shell, 0o755)
  const same = untouched(scene)
  void play(scene, [{ calls: [call.shell('true')] }])
  const begun = until(() => existsSync(`${shell}.begun`))
  const victim = await Victim.inTurn({ ...scene, env: { SHELL: shell, TERM: '' } }, 'Run').kill(
    begun,
    draw.delay * 20,
  )
  return { ...same, victim, isInside: victim.wasKilled }
}
