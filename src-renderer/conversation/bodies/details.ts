import type { ToolDetails } from '@shared/tool-details'

export type Details<Type extends ToolDetails['type']> = Extract<ToolDetails, { type: Type }>
