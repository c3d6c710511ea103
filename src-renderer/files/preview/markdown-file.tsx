import { type ComponentProps, createContext, type ReactNode, use } from 'react'
import { dataUrl } from '@shared/messages'
import { Markdown } from '../../ui/markdown/markdown'
import { NamedImage } from '../../ui/markdown/named-image'
import { isImageName } from '../file-icon'
import { TextFolder } from '../path-link'
import { folderOf, pictureAt } from '../place'
import { usePreview } from './use-preview'

const FRONT_MATTER = /^---\n([\w-]+:.*\n(?:.*\n){0,200}?)---(?:\n|$)/
const COMPONENTS = { img: Picture }

const Workspace = createContext('')

export function MarkdownFile({
  workspace,
  path,
  text,
}: {
  workspace: string
  path: string
  text: string
}): ReactNode {
  return (
    <Workspace value={workspace}>
      <TextFolder value={folderOf(path)}>
        <Markdown text={text.replace(FRONT_MATTER, '````yaml\n$1````\n')} components={COMPONENTS} />
      </TextFolder>
    </Workspace>
  )
}

/** Only the workspace's own are shown. Any other is named, and never fetched. */
function Picture({ alt = '', src = '' }: ComponentProps<'img'>): ReactNode {
  const path = pictureAt(src, use(TextFolder) ?? '')
  const named = <NamedImage alt={alt} src={src} />
  return path !== undefined && isImageName(path) ? <OwnPicture path={path} alt={alt} named={named} /> : named
}

function OwnPicture({ path, alt, named }: { path: string; alt: string; named: ReactNode }): ReactNode {
  const { content } = usePreview(use(Workspace), path, 'formatted')
  return content?.type === 'image' ? <img src={dataUrl(content)} alt={alt} /> : named
}
