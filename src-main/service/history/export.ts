import type { Output, ParsedInput } from '@shared/contract'
import { allItems } from '@shared/page'
import type { Session } from '@shared/sessions'
import { PAGE_SIZE, readBranch } from '../../agent/transcript'
import { hideKeys, hideKeysIn } from '../../known-keys'
import { headOf } from '../../workspace/lines'
import { Pacer } from '../../workspace/pacer'
import type { Engine } from '../engine'
import { markdownOf, type Transcribed } from './markdown'

const NAME_CHARS = 50

export async function exportSession(
  engine: Engine,
  { session_id: id, format }: ParsedInput<'sessions.export'>,
): Promise<Output<'sessions.export'>> {
  // An earlier Loom stored keys as they came. A broken config is no reason to withhold an export.
  await Promise.allSettled([engine.configs.load().then(({ config }) => engine.models.learnKeys(config))])
  const session = hideKeysIn(engine.hub.withStatus(await engine.store.sessions.get(id)))
  return format === 'json'
    ? { file_name: `${fileNameOf(session)}.json`, text: await asJson(engine, session) }
    : { file_name: `${fileNameOf(session)}.md`, text: await asMarkdown(engine, session) }
}

/** Only letters, digits and dashes. The first word keeps it from being a name that Windows reserves. */
function fileNameOf({ title, id }: Session): string {
  const words = headOf(title, NAME_CHARS).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []
  return ['loom', ...words, id].join('-').toLowerCase()
}

/** Each session below this one, followed by those below it. */
async function transcriptsBelow(engine: Engine, id: string): Promise<Transcribed[]> {
  const { store, hub } = engine
  const transcripts: Transcribed[] = []
  for (const child of await allItems((query) => store.sessions.children(id, query))) {
    const own = { session: hideKeysIn(hub.withStatus(child)), messages: await readBranch(store, child.id) }
    transcripts.push(own, ...(await transcriptsBelow(engine, child.id)))
  }
  return transcripts
}

async function asMarkdown(engine: Engine, session: Session): Promise<string> {
  const { store, changelog } = engine
  const messages = await readBranch(store, session.id)
  const changes = await allItems((query) => changelog.list(session.id, query))
  return paced(markdownOf({ session, messages }, changes, await transcriptsBelow(engine, session.id)))
}

async function asJson(engine: Engine, session: Session): Promise<string> {
  const { store, changelog } = engine
  const { id } = session
  // The head is read first, so that it is among the messages also while a turn runs.
  const { head } = await store.messages.tip(id)
  const fields = {
    version: 1,
    id,
    session,
    head,
    system: (await store.sessions.briefing(id))?.system ?? null,
  }
  const lists = {
    branches: await allItems((query) => store.branches.list(id, query)),
    messages: await allItems((query) => store.messages.everyBranch(id, { ...query, limit: PAGE_SIZE })),
    inbox: await store.messages.inbox(id),
    todos: await store.sessions.todos(id),
    changes: await allItems((query) => changelog.list(id, query)),
    children: await transcriptsBelow(engine, id),
  }
  return paced(jsonOf(fields, lists))
}

/** One object, with each item of a list on a line of its own. */
function* jsonOf(fields: object, lists: Record<string, readonly object[]>): Generator<string> {
  yield JSON.stringify(fields).slice(0, -1)
  for (const [name, items] of Object.entries(lists)) {
    yield `,\n${JSON.stringify(name)}:[`
    for (const [index, item] of items.entries()) yield `${index > 0 ? ',' : ''}\n${JSON.stringify(item)}`
    yield ']'
  }
  yield '}\n'
}

async function paced(pieces: Iterable<string>): Promise<string> {
  const pacer = new Pacer()
  let text = ''
  for (const piece of pieces) {
    text += hideKeys(piece)
    if (pacer.due) await pacer.rest()
  }
  return text
}
