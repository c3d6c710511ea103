import type { PackageOrigin } from '@shared/processes'
import type { ReactNode } from 'react'
import { useShortPath } from '../../workspaces/store'
import { Fact } from './section'

export function OriginFacts({ origin }: { origin: PackageOrigin }): ReactNode {
  const shortPath = useShortPath()
  return (
    <>
      <Fact name={origin.kind === 'upload' ? 'Uploaded' : 'From'} text={shortPath(origin.source)} mono />
      <Fact name="Ref" text={origin.ref} mono />
      <Fact name="Subfolder" text={origin.subfolder} mono />
      <Fact name="Commit" text={origin.commit} mono />
    </>
  )
}
