import type { Output } from '@shared/contract'
import { File, Folder } from 'lucide-react'
import { useEffect, useState } from 'react'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { Matched } from '../files/matched'
import { completeMention, type MentionQuery } from './mention-query'
import type { Suggestion, Suggestions } from './suggestion'

const MAX_SHOWN = 30

type Found = Output<'files.find'>['items'][number]

interface Answer {
  query: string
  items: Found[]
  error?: string
}

export function useFileSuggestions(
  workspace: string,
  text: string,
  mention: MentionQuery | undefined,
): Suggestions | undefined {
  const [answer, setAnswer] = useState<Answer>()
  const query = mention?.query
  useEffect(() => {
    if (query === undefined) return undefined
    let isWanted = true
    call('files.find', { workspace, query }).then(
      ({ items }) => isWanted && setAnswer({ query, items: items.slice(0, MAX_SHOWN) }),
      (error) => isWanted && setAnswer({ query, items: [], error: messageOf(error) }),
    )
    return () => void (isWanted = false)
  }, [workspace, query])
  if (!mention && answer) setAnswer(undefined)
  if (!mention) return undefined

  const { items = [], error } = answer ?? {}
  return {
    name: 'Files',
    start: mention.start,
    options: items.map((item) => suggestionOf(item, text, mention)),
    remarks: answer && !error && items.length === 0 ? ['No file or folder matches.'] : [],
    problems: error ? [`The files did not load. ${error}`] : [],
    isWhole: items.some((item) => pathOf(item) === query),
    isStale: answer?.query !== query,
  }
}

function pathOf({ path, type }: Found): string {
  return type === 'folder' ? `${path}/` : path
}

function suggestionOf(item: Found, text: string, mention: MentionQuery): Suggestion {
  const path = pathOf(item)
  const isFolder = item.type === 'folder'
  const nameAt = item.path.lastIndexOf('/') + 1
  return {
    id: path,
    icon: isFolder ? Folder : File,
    label: <Matched text={path.slice(nameAt)} indexes={item.matched.map((index) => index - nameAt)} />,
    detail: <Matched text={path.slice(0, nameAt)} indexes={item.matched} />,
    title: path,
    completion: (key) => completeMention(text, mention, path, isFolder && key === 'Tab'),
  }
}
