import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron'

export type MenuTarget = Pick<
  ContextMenuParams,
  'isEditable' | 'selectionText' | 'linkURL' | 'hasImageContents'
> & { editFlags: Partial<ContextMenuParams['editFlags']> }

interface Clipboard {
  copyText(text: string): void
  copyImage(): void
}

/** Empty where there is nothing to cut, copy or paste. */
export function contextMenu(target: MenuTarget, { copyText, copyImage }: Clipboard): Item[] {
  const { isEditable, selectionText, linkURL, hasImageContents, editFlags: can } = target
  const groups: (Item[] | false)[] = [
    /^(https?|mailto):/i.test(linkURL) && [{ label: 'Copy Link', click: () => copyText(linkURL) }],
    hasImageContents && [{ label: 'Copy Image', click: () => copyImage() }],
    !isEditable && selectionText !== '' && [{ role: 'copy' }],
    isEditable && [
      { role: 'undo', enabled: can.canUndo },
      { role: 'redo', enabled: can.canRedo },
    ],
    isEditable && [
      { role: 'cut', enabled: can.canCut },
      { role: 'copy', enabled: can.canCopy },
      { role: 'paste', enabled: can.canPaste },
      { role: 'selectAll', enabled: can.canSelectAll },
    ],
  ]
  return groups.flatMap((group): Item[] => (group ? [{ type: 'separator' }, ...group] : [])).slice(1)
}
