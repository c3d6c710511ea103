import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seeded } from '../testing/seeded'
import { tempFolder } from '../testing/temp'
import { treeOf } from '../testing/tree'
import { Driver, startLoom } from './testing/driver'
import { call } from './testing/fixture'

const FOLDERS = ['d', 'd/e', 'ü n']
const LEAVES = ['a', 'b', '.ignored', 'd/a', 'd/b', 'd/e/f', 'ü n/g']
const anyPath = fc.constantFrom(...FOLDERS, ...LEAVES, 'new', 'a/x', 'n/m/o', 'link', 'link/a')
const anyLeaf = fc.constantFrom(...LEAVES)
const twoPaths = fc.tuple(anyPath, anyPath)

/** The model edits the first line and the user the last. The middle one shows that it is still the same file. */
const textOf = (path: string) => `top\r\nthis is ${path}\r\nuser 0\r\n`

/** A later turn may have put a link or a file in place of a folder. */
const unlessInTheWay = (error: Error) => expect(error.message).toMatch(/is now a link|ENOTDIR|ELOOP/)

/** A path that is there again already keeps its mode, which may be the user's. */
const contentsOf = (root: string) =>
  Object.entries(treeOf(root)).map(([path, entry]) => [path, entry.replace(/^\d+/, '')])

const anyTree = fc.dictionary(
  anyLeaf,
  fc.constantFrom('text', 'text', 'text', 'script', 'binary', 'link', 'folder'),
  {
    minKeys: 4,
  },
)

function plant(tree: Record<string, string>): string {
  const root = tempFolder()
  symlinkSync('d', join(root, 'link'))
  for (const [path, kind] of Object.entries(tree)) {
    const at = join(root, path)
    mkdirSync(dirname(at), { recursive: true, mode: 0o750 })
    if (kind === 'folder') mkdirSync(at, 0o700)
    else if (kind === 'link') symlinkSync('nowhere', at)
    else if (kind === 'binary') writeFileSync(at, Buffer.from([0, 255, 0, path.length]))
    else writeFileSync(at, textOf(path), { mode: kind === 'script' ? 0o755 : 0o644 })
  }
  return root
}

const anyCommand = fc.oneof(
  anyPath.map((at) => `rm -rf '${at}'`),
  anyPath.map((at) => `mkdir -p -m 711 '${at}'`),
  anyPath.map((at) => `head -c 9 /dev/zero > '${at}'`),
  anyPath.map((at) => `chmod g+w '${at}'`),
  anyLeaf.map((at) => `perl -pi -e 's/^top/pot/' '${at}'`),
  twoPaths.map(([from, to]) => `mv -f '${from}' '${to}'`),
  twoPaths.map(([from, to]) => `cp -RP '${from}' '${to}'`),
  twoPaths.map(([target, at]) => `rm -rf '${at}'; ln -s '${target}' '${at}'`),
)
const anyCall = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.array(anyCommand, { minLength: 1, maxLength: 3 }).map((all) => call.shell(all.join('; '))),
  },
  fc.tuple(anyPath, fc.stringMatching(/^[ab\n]{0,8}$/)).map(([at, text]) => call.write(at, text)),
  anyLeaf.map((at) => call.edit(at, 'top', 'first\nsecond')),
  twoPaths.map(([from, to]) => call.move(from, to)),
  anyPath.map(call.delete),
)
const anyUserEdit = fc.tuple(fc.constantFrom('edit', 'edit', 'chmod', 'create', 'delete'), anyLeaf)
const anyTurn = fc.tuple(
  fc.array(anyCall, { minLength: 1, maxLength: 2 }),
  fc.array(anyUserEdit, { maxLength: 3 }),
)

/** Makes the user's edits in the workspace, and in a twin of it that the model never touches. */
class User {
  edits = 0
  private readonly roots: string[]
  private readonly loom: Driver

  constructor(loom: Driver, twin: string) {
    this.loom = loom
    this.roots = [loom.fixture.workspace, twin]
  }

  /** Skips an edit that would rightly be a conflict. */
  async act(kind: string, path: string): Promise<void> {
    const changes = await this.loom.changes()
    const own = changes.filter((change) => change.path === path)
    if (changes.some((change) => path.startsWith(`${change.path}/`))) return
    const [real = {}, twin = {}] = this.roots.map((root) => treeOf(root))
    const mark = Buffer.from(`this is ${path}\r`).toString('latin1')
    if (![real, twin].every((tree) => tree[path]?.includes(mark))) return
    for (const { id } of own) {
      const { after } = await this.loom.service.call('changes.view', { session_id: this.loom.id, id })
      if (kind === 'delete' || after.type !== 'text' || !after.text.includes(`this is ${path}\r`)) return
    }

    const count = ++this.edits
    for (const [index, at] of this.roots.map((root) => join(root, path)).entries()) {
      const mode = parseInt([real, twin][index]![path]!, 8)
      if (kind === 'edit')
        writeFileSync(at, readFileSync(at, 'utf8').replace(/user \d/, `user ${count % 10}`))
      else if (kind === 'chmod') chmodSync(at, mode ^ 0o004)
      else if (kind === 'create') writeFileSync(`${at}-mine-${count}`, 'mine')
      else rmSync(at)
    }
  }
}

test(
  "undoing all gives the first tree with the user's edits, and redo gives the last",
  { timeout: 1_800_000 },
  async () => {
    const { fixture } = await startLoom()
    let userEdits = 0
    const property = fc.asyncProperty(
      anyTree,
      fc.array(anyTurn, { minLength: 2, maxLength: 5 }),
      async (tree, turns) => {
        const [workspace, twin] = [plant(tree), plant(tree)]
        const loom = await Driver.open({ ...fixture, workspace }, { mode: 'auto' })
        const user = new User(loom, twin)
        for (const [calls, edits] of turns) {
          await loom.turn(calls)
          for (const [kind, path] of edits) await user.act(kind, path)
        }
        const last = treeOf(workspace)
        for (const _ of [1, 2]) {
          expect((await loom.undo()).conflicts).toEqual([])
          expect(treeOf(workspace)).toEqual(treeOf(twin))
          expect((await loom.redo()).conflicts).toEqual([])
          expect(treeOf(workspace)).toEqual(last)
        }
        for (let turn = turns.length; turn > 0; turn--) await loom.undo({ turn })
        expect(treeOf(workspace)).toEqual(treeOf(twin))
        // In another order, an undo may rightly wait for a later one.
        for (let turn = 1; turn <= turns.length; turn++) await loom.redo({ turn })
        for (let turn = 1; turn <= turns.length; turn++) await loom.undo({ turn }).catch(unlessInTheWay)
        if ((await loom.undo()).conflicts.length === 0)
          expect(contentsOf(workspace)).toEqual(contentsOf(twin))
        userEdits += user.edits
        await loom.service.close()
      },
    )
    await fc.assert(property, seeded(30, 300))
    expect(userEdits).toBeGreaterThan(10)
  },
)
