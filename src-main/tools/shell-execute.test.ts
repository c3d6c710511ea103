import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { HIDDEN_KEY, rememberKey } from '../known-keys'
import { stillRunning, STUBBORN_CHILDREN } from '../shell/testing/processes'
import { tempFolder } from '../testing/temp'
import { shellExecuteTool } from './shell-execute'
import { prepareTool, runAction, testContext } from './testing/run-tool'
import type { ToolContext } from './tool'

const NODE = `'${process.execPath}'`
const GIT_REPOSITORY =
  'git init -q && git config user.name t && git config user.email t@example.com && git config commit.gpgsign false'

let sandboxed = false

/** Runs these tests outside the sandbox, and inside. */
function bothWays(name: string, tests: () => void) {
  describe.each(['outside', 'inside'])(`%s the sandbox, ${name}`, (where) => {
    beforeEach(() => {
      sandboxed = where === 'inside'
      return () => (sandboxed = false)
    })
    tests()
  })
}

const execute = async (args: object, context: ToolContext) =>
  runAction(await prepareTool(shellExecuteTool, args, context), context, { sandboxed, unlocked: [] })
const run = (command: string, workspace = tempFolder()) => execute({ command }, testContext(workspace))
const numbers = (count: number) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join('')
const logOf = (text: string) => / in (\S+\.log) /.exec(text)?.[1] ?? ''

/** Presses Stop once the live output matches. */
function runAndStop(command: string, when: RegExp, workspace = tempFolder()) {
  const stop = new AbortController()
  const output = (delta: string) => when.test(delta) && stop.abort()
  return execute({ command }, testContext(workspace, { signal: stop.signal, output }))
}

// As if started from a terminal, so that no profile of the machine takes part.
beforeEach(() => {
  vi.stubEnv('TERM', 'xterm')
  return () => vi.unstubAllEnvs()
})

bothWays('a command', () => {
  test('gives its output and exit code, to the model and to the card', async () => {
    const command = 'echo out; echo err >&2'
    expect(await run(command)).toEqual({
      text: 'out\nerr\n[Exit code 0]',
      summary: `Ran ${command}`,
      outcome: 'ok',
      details: {
        type: 'command',
        command,
        output: 'out\nerr',
        exit_code: 0,
        ended: 'exited',
        duration_ms: expect.any(Number),
      },
    })
  })

  test.each([
    ['exit 3', 3, /^\(no output\)/],
    ['no-such-program', 127, /no-such-program: .*not found/],
    ['echo "open', 2, /unexpected EOF|Unterminated/],
    ['kill -KILL $$', 137, /Exit code 137/],
    ['kill 0', 143, /Exit code 143/],
  ])('that fails is an error: %s', async (command, exit_code, text) => {
    expect(await run(command)).toMatchObject({
      outcome: 'error',
      text: expect.stringMatching(text),
      details: { exit_code },
    })
  })

  test('runs exactly as written', async () => {
    const body = `it's "$HOME" \`x\` \\n !! é😀`
    expect((await run(`cat <<'END'\n${body}\nEND\necho $# # note`)).text).toBe(`${body}\n0\n[Exit code 0]`)
  })

  test('starts in the workspace each time', async () => {
    const workspace = join(tempFolder({ "it's $a ü/sub/file": '' }), "it's $a ü")
    await run('cd sub', workspace)
    expect((await run('pwd', workspace)).text).toBe(`${workspace}\n[Exit code 0]`)
  })

  test('sees no model key', async () => {
    vi.stubEnv('MY_KEY', 'sk-1').stubEnv('OPENAI_API_KEY', 'sk-2').stubEnv('PLAIN', 'seen')
    const context = testContext(tempFolder(), { secretVariables: ['MY_KEY'] })
    const { text } = await execute({ command: 'echo "[$MY_KEY$PLAIN$OPENAI_API_KEY]"' }, context)
    expect(text).toBe('[seen]\n[Exit code 0]')
  })

  test('that the user changed runs in place of the proposed one, and the model is told', async () => {
    const workspace = tempFolder()
    const proposed = await prepareTool(
      shellExecuteTool,
      { command: 'touch proposed' },
      testContext(workspace),
    )
    const amended = await proposed.amend?.('echo mine')
    expect(amended?.preview).toEqual({ type: 'command', command: 'echo mine', cwd: workspace })
    expect((await amended?.run({ sandboxed: false, unlocked: [] }))?.text).toMatch(
      /user changed the command.*\necho mine\n[^]*\nmine\n/,
    )
    expect(existsSync(join(workspace, 'proposed'))).toBe(false)
  })

  test.each([
    [{ command: ' ', background: true }, /empty/],
    [{ command: ' ' }, /empty/],
    [{ command: 'echo \0' }, /NUL/],
    [{ command: `echo ${'x'.repeat(200_000)}` }, /Write it to a file/],
  ])('that cannot run is refused before approval (%#)', async (args, message) => {
    await expect(prepareTool(shellExecuteTool, args, testContext(tempFolder()))).rejects.toThrow(message)
  })

  test.each([{ timeout: 5 }, { timeout: 0 }, { background: false }])('runs with %j', async (args) => {
    const { text } = await execute({ command: 'echo hi', ...args }, testContext(tempFolder()))
    expect(text).toBe('hi\n[Exit code 0]')
  })

  test('passes its wish to leave the sandbox on to policy', () => {
    const args = shellExecuteTool.parameters.parse({ command: 'ls', unsandboxed: true })
    expect(shellExecuteTool.access?.(args)).toEqual({ command: 'ls', unsandboxed: true })
  })

  test('in a deleted workspace says so', async () => {
    const workspace = tempFolder()
    rmSync(workspace, { recursive: true })
    await expect(run('ls', workspace)).rejects.toThrow(`The workspace ${workspace} is gone`)
  })
})

describe('output', () => {
  test('shows while the command runs, the unfinished line included', async () => {
    const workspace = tempFolder()
    const shown = { lines: '', partial: '' }
    const output = (delta: string, partial: string) =>
      Object.assign(shown, { lines: shown.lines + delta, partial })
    const command = `printf '\\033[32mone\\033[0m\\n10%%\\r50%%'; until [ -e go ]; do sleep 0.05; done; printf '\\r100%%'`
    const result = execute({ command }, testContext(workspace, { output }))
    await vi.waitFor(() => expect(shown).toEqual({ lines: 'one\n', partial: '50%' }))
    await run('touch go', workspace)
    expect((await result).text).toBe('one\n100%\n[Exit code 0]')
  })

  test('past 30 KB is cut in the middle, and saved whole in a private log', async () => {
    const { text } = await run('seq 100000')
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(30_000)
    expect(text).toMatch(/^1\n2\n[^]*\d\n\[… \d+ bytes left out[^]*\n100000\n\[Exit code 0\]$/)
    expect(readFileSync(logOf(text), 'utf8')).toBe(numbers(100_000))
    expect(statSync(logOf(text)).mode & 0o777).toBe(0o600)
  })

  test('is saved without the keys of models, also where a long line comes in pieces', async () => {
    rememberKey('sk-0123456789abcdefghijk')
    const { text } = await run('seq 10000; printf sk-0123456789abcdefghijk%.0s $(seq 5000)')
    expect(readFileSync(logOf(text), 'utf8')).toBe(numbers(10_000) + HIDDEN_KEY.repeat(5000))
  })

  test('keeps characters that are split between reads', async () => {
    const { text } = await run(`${NODE} -e 'console.log("é漢😀".repeat(20000))'`)
    expect(readFileSync(logOf(text), 'utf8')).toBe(`${'é漢😀'.repeat(20_000)}\n`)
  })

  test('is whole when commands print a lot and exit at once, while Loom is busy', async () => {
    const stall = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40), 1)
    onTestFinished(() => clearInterval(stall))
    const results = await Promise.all(Array.from({ length: 12 }, () => run('seq 5000')))
    expect(new Set(results.map(({ text }) => text))).toEqual(new Set([`${numbers(5000)}[Exit code 0]`]))
  })

  test('without end can be stopped', async () => {
    const { text, outcome } = await runAndStop('yes', /too fast to show/)
    expect(outcome).toBe('interrupted')
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(30_000)
  })
})

bothWays('the whole process tree ends', () => {
  test('when the shell exits, and the result says so', async () => {
    const workspace = tempFolder()
    const result = await run(`${STUBBORN_CHILDREN} echo done`, workspace)
    expect(result).toMatchObject({
      outcome: 'ok',
      text: expect.stringMatching(/^done\n.*\n.*left running.*: sleep/),
    })
    expect(stillRunning(workspace)).toEqual([])
  })

  test('on Stop, and the output so far is kept', async () => {
    const workspace = tempFolder()
    const result = await runAndStop(`${STUBBORN_CHILDREN} echo ready; sleep 600 | cat`, /ready/, workspace)
    expect(result).toMatchObject({
      outcome: 'interrupted',
      details: { output: 'ready', ended: 'stopped', exit_code: null },
    })
    expect(stillRunning(workspace)).toEqual([])
  })

  test('with a chance to clean up first', async () => {
    const workspace = tempFolder({ lock: '' })
    await runAndStop('trap "rm lock" TERM; echo ready; sleep 600 & wait', /ready/, workspace)
    expect(existsSync(join(workspace, 'lock'))).toBe(false)
  })

  test('before it starts, if Stop came first', async () => {
    const workspace = tempFolder()
    const context = testContext(workspace, { signal: AbortSignal.abort() })
    expect((await execute({ command: 'touch ran' }, context)).outcome).toBe('interrupted')
    expect(existsSync(join(workspace, 'ran'))).toBe(false)
  })

  test("and another command's does not", async () => {
    const workspace = tempFolder()
    const other = run('until [ -e go ]; do sleep 0.05; done', workspace)
    await runAndStop('echo ready; sleep 600', /ready/)
    await run('touch go', workspace)
    expect((await other).outcome).toBe('ok')
  })
})

test('the whole process tree ends on a timeout, and the output so far is kept', async () => {
  const workspace = tempFolder()
  const args = { command: `${STUBBORN_CHILDREN} echo ready; wait`, timeout: 4 }
  const result = await execute(args, testContext(workspace))
  expect(result).toMatchObject({ outcome: 'error', details: { output: 'ready', ended: 'timed_out' } })
  expect(stillRunning(workspace)).toEqual([])
})

bothWays('nothing waits for a person', () => {
  test.each([
    ['read answer || echo no input', /^no input/],
    ['cat; echo done', /^done/],
    [`${GIT_REPOSITORY} && git commit --allow-empty`, /empty commit message/],
    [
      `${GIT_REPOSITORY} && seq 200 | git commit -q --allow-empty -F - && git -c core.pager=less log`,
      /200\n/,
    ],
    [`${NODE} -p 'process.stdin.isTTY ? "watch mode" : "single run"'`, /^single run/],
  ])('%s ends by itself', async (command, text) => {
    expect(await run(command)).toMatchObject({
      text: expect.stringMatching(text),
      details: { ended: 'exited' },
    })
  })

  test.each([
    ['a password prompt', 'printf "Password: "; read -s secret </dev/tty'],
    ['a prompt that polls', `${NODE} -e 'new tty.ReadStream(fs.openSync("/dev/tty")).resume()'`],
    ['a prompt that prints nothing', 'head -1 /dev/tty | cat'],
    ['a prompt in a process group of its own', '(set -m; cat /dev/tty & set +m; sleep 600)'],
    [
      'a program that polls for a key',
      `${NODE} -e 'new tty.ReadStream(fs.openSync("/dev/tty")).setRawMode(true).resume()'`,
    ],
  ])('%s is ended, and never answered', async (_name, command) => {
    const workspace = tempFolder()
    const result = await run(`${command}; touch answered`, workspace)
    expect(result).toMatchObject({ outcome: 'error', details: { ended: 'needs_input' } })
    expect(existsSync(join(workspace, 'answered'))).toBe(false)
  })

  test('a prompt that comes before the supervisor is ready is not taken for an exit', async () => {
    // As on a busy machine: the supervisor stands still, with job control on, until the command has stopped.
    const workspace = tempFolder()
    const stall = `[ "$BASH_COMMAND" != "set +m" ] || until [ -n "$(jobs -s)" ]; do :; done`
    writeFileSync(join(workspace, 'stall.sh'), `set -T; trap '${stall}' DEBUG`)
    vi.stubEnv('BASH_ENV', join(workspace, 'stall.sh'))
    expect(await run('read secret </dev/tty', workspace)).toMatchObject({ details: { ended: 'needs_input' } })
  })
})

test.each([
  ['looks like a prompt', 'printf "Building...\\nStep 1: "; sleep 2'],
  ["changes the terminal's modes", 'stty -icanon </dev/tty; sleep 2'],
  ['signals its own group', 'trap "" TERM; kill 0; sleep 1'],
  ['pauses its own child', 'sleep 1 & kill -STOP $!; sleep 2; kill -CONT $!; wait'],
])('a quiet command that %s is left to finish', async (_name, command) => {
  expect((await run(command)).outcome).toBe('ok')
})
