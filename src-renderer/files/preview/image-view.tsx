import { dataUrl } from '@shared/messages'
import { sizeInWords } from '@shared/words'
import { ImageOff } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Placeholder } from '../../ui/feedback'

interface Encoded {
  media_type: string
  data: string
}

export function ImageView({ path, image, size }: { path: string; image: Encoded; size: number }): ReactNode {
  const [pixels, setPixels] = useState<string>()
  const [isDamaged, setDamaged] = useState(false)
  const isVector = image.media_type.includes('svg')
  if (isDamaged)
    return (
      <Placeholder icon={ImageOff} title="The image cannot be drawn">
        It is damaged or incomplete. Get a new copy.
      </Placeholder>
    )
  return (
    <figure className="image-view">
      <img
        src={dataUrl(image)}
        alt={path}
        data-vector={isVector}
        onLoad={({ currentTarget: img }) => setPixels(`${img.naturalWidth} × ${img.naturalHeight}`)}
        onError={() => setDamaged(true)}
      />
      <figcaption className="hint">
        {[!isVector && pixels, sizeInWords(size)].filter(Boolean).join(' · ')}
      </figcaption>
    </figure>
  )
}
