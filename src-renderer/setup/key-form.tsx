import type { Input } from '@shared/contract'
import type { Source } from '@shared/setup'
import { recipientOfVendor, VendorId, VENDORS } from '@shared/vendors'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { useKeyPlace } from '../settings/use-key-place'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { ChoiceField, Field } from '../ui/fields'
import { Link } from '../ui/link'
import { useRequest } from '../ui/use-request'
import { ModelSearch } from './model-rows'
import { RecipientNote } from './recipient'

const CHOICES = VendorId.options.map((value) => ({ value, label: VENDORS[value].label }))

type OnChoose = (choice: Input<'setup.use'>) => void

export function KeyForm({ first, onChoose }: { first: VendorId; onChoose: OnChoose }): ReactNode {
  const [vendor, setVendor] = useState(first)
  return (
    <>
      <ChoiceField label="Provider" options={CHOICES} chosen={vendor} onChoose={setVendor} />
      {/* A key that was pasted for one vendor must not go to the next. */}
      <VendorKey key={vendor} vendor={vendor} onChoose={onChoose} />
    </>
  )
}

function VendorKey({ vendor, onChoose }: { vendor: VendorId; onChoose: OnChoose }): ReactNode {
  const [key, setKey] = useState('')
  const check = useRequest<Source>()
  const keyPlace = useKeyPlace()
  const { label, keysUrl } = VENDORS[vendor]
  const problem = check.error ?? (check.pending ? null : check.value?.problem)
  const source = check.value?.problem === null ? check.value : undefined
  const submit = (
    <Button type="submit" look={source ? 'plain' : 'primary'} disabled={key.trim() === ''}>
      {check.pending ? 'Checking…' : 'Show models'}
    </Button>
  )
  return (
    <>
      <form
        className="field"
        onSubmit={(event) => {
          event.preventDefault()
          check.run(() => call('setup.check_key', { vendor, api_key: key }))
        }}
      >
        <Field
          label="API key"
          type="password"
          placeholder={`Paste your ${label} key`}
          value={key}
          action={submit}
          onChange={(text) => {
            check.reset()
            setKey(text)
          }}
        />
        <p className="hint">
          <Link href={keysUrl}>Make a key at {new URL(keysUrl).host}</Link>. {keyPlace}
        </p>
      </form>
      {problem && <Callout tone="bad">{problem}</Callout>}
      <RecipientNote recipient={recipientOfVendor(vendor)} />
      {source && (
        <ModelSearch source={source} onPick={(model) => onChoose({ source: vendor, model, api_key: key })} />
      )}
    </>
  )
}
