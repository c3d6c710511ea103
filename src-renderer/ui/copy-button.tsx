import { Check, Copy } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { Button } from './button'
import { copyText } from './clipboard'
import './copy-button.css'

const CONFIRMATION_MS = 2000

interface CopyButtonProps {
  /** Its name, which says what it copies: "Copy the path". */
  label: string
  text: string
}

export function CopyButton({ label, text }: CopyButtonProps): ReactNode {
  const [copies, setCopies] = useState(0)
  const isCopied = copies > 0

  useEffect(() => {
    if (copies === 0) return
    const timer = setTimeout(() => setCopies(0), CONFIRMATION_MS)
    return () => clearTimeout(timer)
  }, [copies])

  async function copy(): Promise<void> {
    if (await copyText(text)) setCopies((count) => count + 1)
  }

  return (
    <Button
      look="quiet"
      className="icon-only copy-button"
      icon={isCopied ? Check : Copy}
      aria-label={isCopied ? `Copied. ${label}` : label}
      title={label}
      data-copied={isCopied}
      onClick={copy}
    >
      {isCopied && 'Copied'}
    </Button>
  )
}
